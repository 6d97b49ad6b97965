"""Layer 2: map rows and team ratings in, player effects out."""
