"""One player model a file, found by its file name."""
