"""Stored events and made-up brackets, with each team's chance of each place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

import pandas as pd

from sabr.api.matchups import Strengths, strengths, win_chance
from sabr.api.names import id_of
from sabr.api.ratings import Day, load_ratings, marked
from sabr.api.search import find_events
from sabr.arrays import ONE_DAY
from sabr.errors import SabrError
from sabr.events import title_odds
from sabr.events.drawing import Round, lanes
from sabr.events.formats import FORMATS
from sabr.events.outlook import rewound
from sabr.events.phases import LIVES, Phase, find_phases, grouped, read_series
from sabr.events.placings import place_names, placings, standings
from sabr.events.title_odds import QUICK_RUNS, TitleOdds, new_tournament, place_chances, runs_for
from sabr.events.tournament import BYE, Series
from sabr.game import SERIES_LENGTHS
from sabr.pipeline.event_tables import strengths_before, with_newcomers
from sabr.pipeline.ratings import Ratings
from sabr.presets import DEFAULT_MODEL

__all__ = [
    "BYE", "FORMATS", "LIVES", "Phase", "Round", "Series", "TitleOdds", "grouped", "lanes", "place_names",
    "standings",
]  # fmt: skip

MAX_TEAMS = 64
UNKNOWN_ENTRANTS = "(teams not yet known)"
HISTORY_POINTS = 30
REMEMBERED = 64

# Results that are taken as given: the winner's id and the loser's.
Fixed = tuple[tuple[str, str], ...]


def bracket(
    teams: Sequence[str] = (),
    format: str | None = None,
    best_of: int | None = None,
    as_of: Day | None = None,
    *,
    event: str | None = None,
    final_best_of: int | None = None,
    winners: Iterable[tuple[str, str]] = (),
    model: str = DEFAULT_MODEL,
    **changes: Any,
) -> pd.DataFrame:
    """Each team's chance of each place: for `teams` in seed order, or for a stored `event` as it stands.

    Series are best of three and finals best of five; `best_of` sets both, and `final_best_of` the finals.
    `winners` fixes results, as pairs of a winner and a loser. `attrs["assumed"]` says what was assumed.
    """
    if isinstance(teams, str) or (len(teams) > 0) == (event is not None):
        raise SabrError("Give either a list of teams or the name of an event.")
    ratings = load_ratings(model, as_of, **changes)
    team_id, notes = partial(id_of, ratings, "team"), []
    fixed = tuple((team_id(winner), team_id(loser)) for winner, loser in winners)
    if event is None:
        ids = tuple(map(team_id, teams))
        usual = (3, 5) if best_of is None else (best_of, best_of)
        lengths = usual if final_best_of is None else (usual[0], final_best_of)
        field, odds = field_of(ratings, ids), simulate(ratings, ids, format or "double", lengths, fixed)
    else:
        stored = stored_event(ratings, _event_called(ratings, event))
        if not (found := stored.odds(fixed)):
            raise SabrError(
                f"The rest of {stored.name} cannot be told from its stages. List its teams instead."
            )
        field, odds = stored.field, found
        if format or best_of or final_best_of:
            notes.append("The event keeps its own format and series lengths, not those given.")
    if len(odds.fixed) < len(fixed):
        raise SabrError("Only an unplayed series whose two teams are certain to meet can be fixed.")
    if field["pool"].nunique() > 1:
        notes.append("No chain of matches connects some of these teams, so their odds are a guess.")
    table = chances_table(field, odds)
    table.attrs["assumed"] = odds.assumed + notes
    return marked(table, ratings)


def simulate(
    ratings: Ratings, team_ids: tuple[str, ...], format: str, lengths: tuple[int, int], fixed: Fixed
) -> TitleOdds:
    """`lengths` are the most maps in a series, and in a final."""
    if format not in FORMATS:
        raise SabrError(f"There is no format called {format!r}. Choose from {', '.join(FORMATS)}.")
    if not 2 <= len(team_ids) <= MAX_TEAMS or len(set(team_ids)) < len(team_ids):
        raise SabrError(f"A bracket takes 2 to {MAX_TEAMS} teams, each named once.")
    if not set(lengths) <= {*SERIES_LENGTHS, 7}:
        raise SabrError("A series is a best of 1, 3, 5 or 7.")
    for team in ratings.rows("teams", team_id=list(team_ids), has_lineup=False)["team"]:
        raise SabrError(f"{team} has no line-up left, so it cannot be in a bracket.")
    return _remembered(ratings, _simulate)(team_ids, format, lengths, fixed)


def stored_event(ratings: Ratings, name: str) -> "Event":
    return _remembered(ratings, Event)(name)


class Event:
    """A stored event as it stood on the ratings' day. Team codes are rows of `field`."""

    def __init__(self, ratings: Ratings, name: str) -> None:
        self.ratings, self.name = ratings, name
        self.summary = ratings.rows("events", event=name).iloc[0]
        parts = [ratings.rows(table, event=name) for table in ("series", "fixtures", "open_fixtures")]
        self.series = pd.concat(parts, ignore_index=True)
        listed, ids = read_series(self.series)
        self.phases = find_phases(listed)
        named = {
            row[f"{side}_id"]: row[side]
            for row in self.series.to_dict("records")
            for side in ("team", "opponent")
        }
        self.field = field_of(ratings, ids).assign(team=ids.map(named))
        self.odds = lru_cache(8)(self._odds)

    @cached_property
    def placings(self) -> list[list[int]]:
        """Empty until there is a champion."""
        if not self.summary["champion_id"]:
            return []
        leaders = pd.Index(self.field["team_id"]).get_indexer(self.summary[["champion_id", "runner_up_id"]])
        return placings(self.phases, leaders.tolist())

    @cached_property
    def history(self) -> pd.DataFrame:
        """Each team's chance of the title on the eve, and after each day's play. A column a team code."""
        played = self.series["date"][: self.summary["series"]]
        days = played.dt.normalize().unique()
        if not len(days) or not (now := self.odds(())):
            return pd.DataFrame()
        ids, chances = pd.Index(self.field["team_id"]), {}
        ledger = self.ratings.rows("team_history", team_id=ids.tolist())
        for day in [days[0] - ONE_DAY, *days[: -1 : len(days) // HISTORY_POINTS + 1]]:
            runs = new_tournament(strengths_before(ledger, ids, day + ONE_DAY).draw, win_chance, QUICK_RUNS)
            then = rewound(self.phases, played.searchsorted(day + ONE_DAY))
            if odds := title_odds.play_stored(runs, self.name, then):
                chances[day] = odds.places["first"]
        return pd.DataFrame(chances | {days[-1]: now.places["first"]}).T.iloc[:, : len(self.field)]

    def _odds(self, fixed: Fixed) -> TitleOdds | None:
        """None if the format is not recognised."""
        if self.placings:
            places = place_chances([list(tier) for tier in self.placings], len(self.field))
            return TitleOdds(places, phases=self.phases)
        teams = field_strengths(self.ratings, self.field)
        runs = new_tournament(teams.draw, win_chance, runs_for(len(self.field)))
        runs.fixed = _coded(fixed, self.field["team_id"])
        return title_odds.play_stored(runs, self.name, self.phases)


def field_of(ratings: Ratings, team_ids: Sequence[str]) -> pd.DataFrame:
    """These teams' rows of `teams`, in this order."""
    teams = ratings.once("teams by id", lambda: ratings.table("teams").set_index("team_id"))
    return teams.reindex(pd.Index(team_ids, name="team_id", dtype="str")).reset_index()


def field_strengths(ratings: Ratings, field: pd.DataFrame) -> Strengths:
    is_rated = field["rating"].notna().to_numpy()
    return with_newcomers(strengths(ratings, field["team_id"][is_rated]), is_rated)


def chances_table(field: pd.DataFrame, odds: TitleOdds) -> pd.DataFrame:
    """The likeliest winner first. Entrants that are not yet known share one row."""
    table = pd.concat([field["team"], odds.places[: len(field)], field["team_id"]], axis=1)
    table = table.sort_values(list(odds.places), ascending=False, kind="stable", ignore_index=True)
    if len(unknown := odds.places[len(field) :]):
        table.loc[len(table)] = {"team": UNKNOWN_ENTRANTS, **unknown.sum(), "team_id": ""}
    return table


def _simulate(
    ratings: Ratings, team_ids: tuple[str, ...], format: str, lengths: tuple[int, int], fixed: Fixed
) -> TitleOdds:
    runs = new_tournament(strengths(ratings, team_ids).draw, win_chance, runs_for(len(team_ids)))
    runs = replace(runs, best_of=lengths[0], final_best_of=lengths[1], fixed=_coded(fixed, team_ids))
    return title_odds.play_new(runs, format)


def _coded(fixed: Fixed, team_ids: Iterable[str]) -> list[tuple[int, int]]:
    code = {team_id: at for at, team_id in enumerate(team_ids)}
    return [(code[winner], code[loser]) for winner, loser in fixed if winner in code and loser in code]


def _remembered(ratings: Ratings, function: Callable) -> Callable:
    """`function` on these ratings, keeping its latest answers for as long as they are open."""
    return ratings.once(function, lambda: lru_cache(REMEMBERED)(partial(function, ratings)))


def _event_called(ratings: Ratings, wanted: str) -> str:
    names = ratings.table("events")["event"]
    for found in (names[names == wanted], names[names.str.casefold() == wanted.strip().casefold()]):
        if len(found):
            return found.iloc[0]
    near = find_events(ratings, wanted)["event"].head(3).tolist()
    when = f" up to {ratings.as_of.date()}" if ratings.as_of else ""
    hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else " `sabr export events` lists them."
    raise SabrError(f"No event{when} is called {wanted!r}.{hint}")
