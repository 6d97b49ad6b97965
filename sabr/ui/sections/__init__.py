"""The larger blocks that pages are made of."""
