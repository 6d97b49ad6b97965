"""Files, event folders, VCT Reference and the simulated league, read into checked tables."""
