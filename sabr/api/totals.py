"""Box scores added up, for any grouping of any selection.

A rate is per player and round, over the maps that have its stat. A map counts once for each group that played
it, however many of the group's players were there; for an agent, each pick counts.
"""

from collections.abc import Mapping, Sequence

import pandas as pd

from sabr.api.selection import Selection, ask
from sabr.pipeline.ratings import Ratings

KEYS = {"player": "player_id", "team": "team_id"} | {key: key for key in ("agent", "map", "event", "season")}
MULTI_KILLS = ("two_kills", "three_kills", "four_kills", "five_kills")
CLUTCHES = tuple(f"clutches_1v{opponents}" for opponents in range(1, 6))


def _ratio(top: str, bottom: str) -> str:
    """Of two sums, over the rows that have both: `0 * x` is null where x is."""
    return f"sum({top} + 0 * ({bottom})) / nullif(sum({bottom} + 0 * {top}), 0)"


def _sums(*counts: str) -> dict[str, str]:
    return {count: f"sum({count})::BIGINT" for count in counts}


def _means(*rates: str) -> dict[str, str]:
    return {rate: _ratio(f"{rate} * rounds", "rounds") for rate in rates}


BOX_SCORE = {
    **_sums("kills", "deaths", "assists"),
    "kd": _ratio("kills", "deaths"),
    "kpr": _ratio("kills", "rounds"),
    "apr": _ratio("assists", "rounds"),
    "fkpr": _ratio("first_kills", "rounds"),
    "fdpr": _ratio("first_deaths", "rounds"),
    **_means("adr", "acs", "kast", "performance"),
}
# Few sources have these, so each group comes with the number of maps that it rests on.
DETAILS = {
    "headshot_maps": _means("headshot_share"),
    "multi_kill_maps": _sums(*MULTI_KILLS),
    "clutch_maps": _sums(*CLUTCHES),
}
PLAYED = {"maps": "count(*)", "rounds": "round(sum(rounds))::BIGINT"}
WON = {
    "win_rate": "avg((team_rounds > opponent_rounds)::INT)",
    "round_win_rate": _ratio("team_rounds", "team_rounds + opponent_rounds"),
}
# The share of the rows that have each of the stats that sources often lack.
COVERAGE = {
    f"with_{stat}": f"count({stat}) / count(*)" for stat in ("adr", "kast", "first_kills", "team_rounds")
}
LATEST_TEAM = {"team_id": "arg_max(team_id, date)", "team": "arg_max(team, date)"}


def box_scores(ratings: Ratings, by: Sequence[str], selection: Selection, min_maps: int = 1) -> pd.DataFrame:
    """One row for each group of `by`, which holds KEYS, or one in all. A player has their latest team."""
    names = {key: f"any_value({key})" for key in by if key != KEYS[key]}
    team = LATEST_TEAM if "player" in by and "team" not in by else {}
    source = "lines"
    if "player" in by and len(by) > 1 and min_maps > 1:
        # Most such groups are small, and counting them costs a tenth of adding them up.
        keys = ", ".join(KEYS[key] for key in by)
        large = f"SELECT {keys} FROM lines GROUP BY ALL HAVING count(*) >= {min_maps:d}"
        source = f"(FROM lines SEMI JOIN ({large}) USING ({keys}))"
    rows = _added_up(ratings, by, selection, names | team | BOX_SCORE | COVERAGE, source)
    return rows[rows["maps"] >= min_maps]


def with_details(
    ratings: Ratings, by: Sequence[str], selection: Selection, rows: pd.DataFrame
) -> pd.DataFrame:
    """`rows` of `box_scores`, and those of DETAILS that some selected map has."""
    keys = [KEYS[key] for key in by]
    for maps, measures in DETAILS.items():
        if selection.side and maps != "headshot_maps":  # No source splits the others by side.
            continue
        having = f"(FROM lines WHERE coalesce({', '.join(measures)}) IS NOT NULL)"
        found = _added_up(ratings, by, selection, measures, having, details=True)
        if len(found):
            found = found.rename(columns={"maps": maps})[[*keys, maps, *measures]]
            rows = _joined(rows, found, keys).fillna({maps: 0}).astype({maps: int})
    return rows


def period(ratings: Ratings, selection: Selection) -> list[pd.Timestamp]:
    """The first and last selected map's dates, or nothing."""
    return ask(ratings, selection, "SELECT min(date), max(date) FROM lines").iloc[0].dropna().tolist()


def listed(measures: Mapping[str, str]) -> str:
    return ", ".join(f"{sql} AS {name}" for name, sql in measures.items())


def _added_up(
    ratings: Ratings,
    by: Sequence[str],
    selection: Selection,
    measures: Mapping[str, str],
    rows: str,
    details: bool = False,
) -> pd.DataFrame:
    """`measures` beside PLAYED and WON. `rows` is SQL for `lines`, or some of them."""
    keys = [KEYS[key] for key in by]

    def grouped(source: str, columns: Mapping[str, str]) -> pd.DataFrame:
        sql = f"SELECT {', '.join([*keys, listed(columns)])} FROM {source} GROUP BY ALL HAVING count(*) > 0"
        return ask(ratings, selection, sql, details=details)

    won = WON | {"win_rate": "NULL::DOUBLE"} if selection.side else WON
    if {"player", "agent"} & set(by) or selection.player_id or selection.agent:
        return grouped(rows, {**PLAYED, **won, **measures})
    # A group holds several rows of one map, which must count once.
    once = "match_id, map_number, rounds"
    if "team" in by or selection.team_id or selection.opponent_id or selection.side:
        once += ", team_id, team_rounds, opponent_rounds"
    else:  # Both teams are in the group, so it neither won nor lost.
        won = dict.fromkeys(WON, "NULL::DOUBLE")
    counts = PLAYED | {"maps": "count(DISTINCT (match_id, map_number))"} | won
    played = grouped(f"(SELECT DISTINCT {', '.join([once, *keys])} FROM {rows})", counts)
    return _joined(played, grouped(rows, measures), keys)


def _joined(rows: pd.DataFrame, more: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return rows.merge(more, on=keys, how="left") if keys else rows.join(more)
