"""Backtests and validation tables."""
