"""The results of layers 2 and 3 about players."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd

from sabr import display
from sabr.arrays import Z90, Floats, group_means, last_rows
from sabr.errors import SabrError
from sabr.game import ROLES
from sabr.pipeline.labels import text_by_id
from sabr.pipeline.odds_tables import impact_by_code
from sabr.pipeline.player_scores import AS_OF, IDENTITY, SCORES, dates, identity, window_columns
from sabr.pipeline.run import Run
from sabr.pipeline.table import COUNTRY, POOL, Values, interval_columns, score_columns, table
from sabr.players.fit import CONTEXTS
from sabr.rankings import standing
from sabr.rankings.anchor import AXES
from sabr.rankings.comparison import SHARED_DIRECTIONS, main_directions
from sabr.rankings.drift import drift_by_window
from sabr.rated_stats import STATS
from sabr.schema import flag, internal, moment, number, whole

PROJECTION_POINTS = {"low": "5% point", "mid": "median", "high": "95% point"}
LAST_PLAYED = moment("When the player's latest series began.")
LEADERBOARD = {
    **AS_OF,
    **IDENTITY,
    **COUNTRY,
    **SCORES,
    "rank_low": whole("The best rank that is likely: the 5% point."),
    "rank_high": whole("The worst: the 95% point."),
    **interval_columns(
        "impact", "Rounds a map added over an average ranked starter in the same role. Career model only."
    ),
    "impact_sd": number("Its sd."),
    "form": number(
        "Quality in the three-month window model, where that ranks the player. Career model only."
    ),
    "role_percentile": number("The percentage of the role's ranked players with a lower quality."),
    "role_utility": number("Utility, where 50 is the role's average."),
    "vlr_rating": number("The mean vlr.gg rating over the window. It is not an input."),
    **{
        f"{name}_next_{point}": number(f"{stat.label} on the next map, in {stat.unit}: the {meaning}.")
        for name, stat in STATS.items()
        for point, meaning in PROJECTION_POINTS.items()
    },
    **internal(
        maps_played=whole("All maps in the window, whether or not they count."),
        last_played=LAST_PLAYED,
        quality_unadjusted=number("Quality from the plain averages."),
        **{f"adjustment_{name}": number(f"The points that adjust for the {name}.") for name in CONTEXTS},
        **{
            f"shared_{place}": number("Two players' errors correlate by the dot product of these.")
            for place in range(SHARED_DIRECTIONS)
        },
    ),
}


@table("ranked player and date", LEADERBOARD, export="players")
def leaderboard(run: Run) -> Values:
    return run.once(_players_at, run.calendar.current)


@table("player of the window that ends on the run's day, full or not", LEADERBOARD)
def leaderboard_on_day(run: Run) -> Values:
    return run.once(_players_at, run.day)


@table(
    "player and window, on the current anchor's scale",
    AS_OF | IDENTITY | SCORES,
    score_columns(
        "hindsight",
        "Quality smoothed with all matches up to the as-of date. The window model repeats quality.",
    ),
    {"solid": flag("Ranked, and played that month.")},
    internal(
        played=flag("Played that month."),
        **{f"{axis}_drift": number("How far the field had drifted from the anchor's.") for axis in AXES},
        **{f"{axis}_drift_sd": number("The sd of that estimate.") for axis in AXES},
    ),
    export="trajectories",
)
def trajectories(run: Run) -> Values:
    drift, error = drift_by_window(run.calendar, [scores.effect for _, scores in run.all_scores()])
    drift, drift_sd, parts = drift @ run.anchor.weights.T, run.anchor.points_sd(error), []
    for number_of_window, (end, scores) in enumerate(run.all_scores()):
        window, points = run.window(end), scores.points
        part = window_columns(run, end) | standing.score("hindsight", points[:, -1], scores.sd[:, -1])
        part["played"] = window.last_row >= window.rows.stop - len(scores.residual)
        # Otherwise maps that drop out of the window would move a player who did not play.
        part["solid"] = window.ranked & part["played"]
        for place, axis in enumerate(AXES):
            part[f"{axis}_drift"] = np.full(len(points), drift[number_of_window, place])
            part[f"{axis}_drift_sd"] = np.full(len(points), drift_sd[number_of_window, place])
        parts.append(part | {"last_row": window.last_row, "role": window.role})
    columns = {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}
    labels = identity(run, columns.pop("last_row"), columns.pop("role"))
    return columns | labels


@table(
    "player who ever played, as last seen",
    IDENTITY | COUNTRY | POOL,
    maps=whole("All the player's maps."),
    last_played=LAST_PLAYED,
)
def people(run: Run) -> Values:
    rows, players = run.timeline.rows, len(run.league.players[1])
    by_role = np.bincount(rows.player * len(ROLES) + rows.role, minlength=players * len(ROLES))
    by_role, last_row = by_role.reshape(players, len(ROLES)), last_rows(rows.player)
    return {
        **identity(run, last_row, by_role.argmax(axis=1)),
        "country": text_by_id(run.league.player_countries, run.league.players[1], np.arange(players)),
        "pool": run.player_pools,
        "maps": by_role.sum(axis=1),
        "last_played": dates(run, last_row),
    }


def _players_at(run: Run, end: pd.Timestamp) -> dict[str, Any]:
    """Everyone who played in one window: the ranked first, pool by pool, and best first."""
    window = run.window(end)
    with ThreadPoolExecutor(1) as beside:
        form = beside.submit(run.once, form_by_code, end)
        fit, columns = run.fit(end), window_columns(run, end)
    yardstick = run.yardstick(end, fit)
    quality, shared, peers = columns["quality_raw"], main_directions(fit.shared), (window.ranked, window.pool)
    low, high = standing.rank_intervals(quality, columns["quality_sd"], shared, *peers).T
    percentile, role_utility = standing.within_role(quality, columns["utility_raw"], window.role, *peers)
    impact, impact_sd = (values[window.player] for values in run.once(impact_by_code)[1:])
    vlr_rating = run.league.player_maps["vlr_rating"].to_numpy(float)[window.rows]
    columns |= {
        **identity(run, window.last_row, window.role),
        "country": text_by_id(run.league.player_countries, run.league.players[1], window.player),
        "rank_low": np.fmin(low, columns["rank"]),
        "rank_high": np.fmax(high, columns["rank"]),
        "impact": impact,
        "impact_low": impact - Z90 * impact_sd,
        "impact_high": impact + Z90 * impact_sd,
        "impact_sd": impact_sd,
        "form": form.result()[window.player],
        "role_percentile": percentile,
        "role_utility": role_utility,
        "maps_played": window.maps_played,
        "last_played": dates(run, window.last_row),
        "vlr_rating": group_means(run.observations.player[window.rows], vlr_rating)[window.player],
        "quality_unadjusted": yardstick.points(fit.raw)[:, 0],
        **{f"shared_{place}": values for place, values in enumerate(shared.T)},
    }
    for place, context in enumerate(CONTEXTS):
        columns[f"adjustment_{context}"] = -fit.context[:, place] @ yardstick.weights[0]
    for place, name in enumerate(STATS):
        for point, values in zip(PROJECTION_POINTS, fit.projection[..., place].T, strict=True):
            columns[f"{name}_next_{point}"] = values
    order = np.lexsort((-quality, window.pool, ~window.ranked))
    return {name: values[order] for name, values in columns.items()}


def form_by_code(run: Run, end: pd.Timestamp) -> Floats:
    """Each player's Quality in the window model, where that ranks them."""
    form = np.full(len(run.league.players[1]), np.nan)
    if (recent := run.window_model) is not run and (window := recent.window(end)).ranked.any():
        try:
            quality = recent.scores(end).points[:, 0]
        except (SabrError, ArithmeticError):  # Data that defeats the window model still has careers.
            return form
        form[window.player[window.ranked]] = display.clip(quality[window.ranked])
    return form
