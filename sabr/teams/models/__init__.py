"""One team model a file. Each has a TITLE and a `rate` function, and is found by its file name."""
