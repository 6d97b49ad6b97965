"""The career model of teams: strength = form + the five starters. See docs/career-teams.md."""
