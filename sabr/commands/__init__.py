"""The commands of `sabr`. They import numerical libraries only when they run."""
