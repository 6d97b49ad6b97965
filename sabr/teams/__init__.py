"""Layer 1: a stream of series in, pre-match team ratings out."""
