"""SABR: ratings of professional Valorant players and teams.

The names below are the public Python API. Each is loaded on first use, so that `sabr --help` starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sabr.errors import SabrError as SabrError

if TYPE_CHECKING:
    from sabr.api.accuracy import backtest, check_nuts, study
    from sabr.api.data import (
        import_files,
        imports,
        mark_scrims,
        merge_players,
        merge_teams,
        preview,
        redo,
        rename_team,
        template,
        undo,
        update,
    )
    from sabr.api.events import bracket
    from sabr.api.matchups import odds, regions
    from sabr.api.ratings import build, export
    from sabr.api.stats import stats

__all__ = [
    "SabrError", "backtest", "bracket", "build", "check_nuts", "export", "import_files", "imports",
    "mark_scrims", "merge_players", "merge_teams", "odds", "preview", "redo", "regions", "rename_team",
    "stats", "study", "template", "undo", "update",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module in ("ratings", "data", "matchups", "events", "stats", "accuracy") if name in __all__ else ():
        if found := getattr(import_module(f"sabr.api.{module}"), name, None):
            return found
    raise AttributeError(f"module 'sabr' has no attribute {name!r}")
