"""The parts of the career model: all stats together, with skill that moves over time."""
