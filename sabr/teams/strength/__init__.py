"""The parts of the line-up model: strength = region + team + the five starters."""
