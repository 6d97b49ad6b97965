"""The published layer 1, and what its variants share."""
