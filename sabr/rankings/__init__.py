"""Layer 3: player effects in, quality and utility out."""
