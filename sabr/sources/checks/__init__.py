"""From typed rows to series, maps and player rows that can be trusted. batch.py runs these in order."""
