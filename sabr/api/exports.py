"""The public tables: where each is stored, and its columns."""

from sabr.game import STATS
from sabr.pipeline.catalog import DECLARED

_PLAYER = (
    "as_of player_id player team region role maps rank "
    "quality quality_low quality_high utility utility_low utility_high "
    + "".join(f"{stat}_effect {stat}_effect_sd " for stat in STATS)
    + "quality_raw quality_sd utility_raw utility_sd "
)
_PROJECTIONS = "".join(f"{stat}_next_low {stat}_next_mid {stat}_next_high " for stat in STATS)

EXPORTS = {
    "players": (
        "leaderboard",
        _PLAYER + "rank_low rank_high role_percentile role_utility vlr_rating " + _PROJECTIONS,
    ),
    "trajectories": ("trajectories", _PLAYER + "solid"),
    "teams": ("teams", "as_of team region rank rating_raw rating rating_sd score team_id"),
    "player-maps": (
        "player_maps",
        "match_id map_number player_id player team team_rating opponent_rating overall baseline_maps "
        "pmr pmr_raw pmr_sd shrinkage performance date event opponent map agent",
    ),
    "player-series": ("player_series", "match_id player_id player maps pmr pmr_sd performance team mvp date"),
    "team-maps": (
        "team_maps",
        "match_id map_number team result_rating performance_rating quadrant expected_margin "
        "team_rounds opponent_rounds opponent map date",
    ),
    "forecasts": ("series", "match_id date team opponent win_probability best_of team_maps opponent_maps"),
    "seasons": (
        "seasons",
        "season player_id player region events raw_score regional_mean weight shrunk_score confidence "
        "final_score tier",
    ),
    "team-history": (
        "team_history",
        "team_id team match_id date opponent rating_before rating rating_sd result transfer decay others",
    ),
    "diagnostics": ("diagnostics", "as_of stat r_hat ess"),
}
EXPORTS |= {
    table.export: (table.name, " ".join(name for name, column in table.columns.items() if column.exported))
    for table in DECLARED.values()
    if table.export
}
