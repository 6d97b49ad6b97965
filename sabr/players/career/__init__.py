"""The career model of players: all stats together, moving over time. See docs/career-players.md."""
