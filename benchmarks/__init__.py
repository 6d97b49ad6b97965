"""Timings of SABR through every interface. Run `python -m benchmarks --help`."""
