"""Layer 4: residuals and the anchor in, map and series ratings out."""
