"""Runs the four layers through the cache, and lays their results out as the store's tables."""
