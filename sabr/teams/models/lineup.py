"""The career model, under its earlier name."""

from sabr.teams.models.career import TITLE, rate

__all__ = ["TITLE", "rate"]
