"""Tables in our own layout, and the habits of the people who keep them."""
