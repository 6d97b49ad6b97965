"""What the leaderboard and the trajectories both say about a player in a window."""

from typing import Any

import numpy as np
import pandas as pd

from sabr.arrays import Ints
from sabr.game import ROLES
from sabr.pipeline.labels import player_labels, take, team_labels
from sabr.pipeline.run import Run
from sabr.pipeline.table import PLAYER, POOL, REGION, TEAM, score_columns
from sabr.rankings import standing
from sabr.rankings.anchor import AXES
from sabr.rated_stats import STATS
from sabr.schema import flag, moment, number, text, whole

LINKS = {"count": "log", "average": "log", "share": "logit"}
IDENTITY = PLAYER | TEAM | REGION | {"role": text("The role played on most maps.")}
AS_OF = {"as_of": moment("The window's last day.")}
BUILT_IN_SCALES = {
    "built_in_scales": flag(
        "Too few players are ranked to fit a scale, so it rests on professionals' spread."
    )
}
SCORES = {
    **POOL,
    "maps": whole("Maps in the window that count for a rank."),
    "rank": whole("By `quality_raw`, within the pool."),
    **score_columns("quality", "Overall level: 50 is the average ranked player, and 15 points are one sd."),
    **score_columns("utility", "Style, not level: high for assists and survival, low for first kills."),
    **{
        f"{name}_effect{suffix}": number(meaning)
        for name, stat in STATS.items()
        for suffix, meaning in {
            "": f"{stat.label}: the player's own effect, on the {LINKS[stat.kind]} scale.",
            "_sd": "Its sd.",
        }.items()
    },
    **BUILT_IN_SCALES,
    "provisional": flag("Too few maps for a rank. Only with `--all`."),
}


def identity(run: Run, last_row: Ints, role: Ints) -> dict[str, Any]:
    """Players as they were on the given player-map rows."""
    rows = run.timeline.rows
    return {
        **player_labels(run.league, rows.player[last_row]),
        **team_labels(run.league, rows.team[last_row]),
        "region": take(run.region_names, run.stream.region[rows.series[last_row], rows.side[last_row]]),
        "role": take(pd.Index(ROLES), role),
    }


def window_columns(run: Run, end: pd.Timestamp) -> dict[str, Any]:
    """AS_OF and SCORES, in the order of the window's players."""
    window, scores = run.window(end), run.scores(end)
    points, sd = scores.points, scores.sd
    columns = {
        "as_of": np.full(len(points), end.to_datetime64(), dtype="datetime64[us]"),
        "pool": window.pool,
        "maps": window.maps,
        "rank": standing.ranks(points[:, 0], window.ranked, window.pool),
        "built_in_scales": np.full(len(points), run.anchor.built_in_scales),
        "provisional": ~window.ranked,
    }
    for place, axis in enumerate(AXES):
        columns |= standing.score(axis, points[:, place], sd[:, place])
    for place, name in enumerate(STATS):
        columns[f"{name}_effect"] = scores.effect[:, place]
        columns[f"{name}_effect_sd"] = scores.effect_sd[:, place]
    return columns


def dates(run: Run, rows: Ints) -> Any:
    return take(run.league.series["date"], run.timeline.rows.series[rows])
