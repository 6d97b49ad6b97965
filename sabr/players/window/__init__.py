"""The published layer 2: SIDO, its fast engine and NUTS."""
