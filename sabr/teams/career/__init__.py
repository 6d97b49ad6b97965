"""The parts of the line-up model: strength = region + form + the five starters."""
