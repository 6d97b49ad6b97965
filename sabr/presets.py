"""The two models, as the settings in which each differs from the published method."""

from typing import Any

DEFAULT_MODEL = "career"
MODEL_TITLES = {"career": "Career", "window": "3-month window"}
PRESETS: dict[str, dict[str, Any]] = {
    "window": {},
    "career": {"team_layer": "career", "player_layer": "career", "own_team_control": False},
}
