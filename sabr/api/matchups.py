"""Odds, swaps and the strength of regions. These always come from the career team model."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from sabr.api.ratings import Day, load_ratings, marked
from sabr.arrays import Z90, end_of
from sabr.errors import SabrError
from sabr.pipeline.labels import player_labels
from sabr.pipeline.ratings import Ratings
from sabr.teams.career.outlook import Outlook, matchup, outlook, region_strengths
from sabr.teams.stream import NOBODY


def odds(
    team: str, opponent: str, as_of: Day | None = None, swaps: Mapping[str, str] | None = None
) -> pd.DataFrame:
    """`team`'s chances with the latest line-ups. `swaps` maps starters to stand-ins, by name or id."""
    ratings = load_ratings("career", as_of)
    league = ratings.run.league
    teams = league.names_by_code["team"].to_series(index=league.teams[1])
    players = league.names_by_code["player"].to_series(index=league.players[1])
    by_id = {_id_of(players, out): _id_of(players, into) for out, into in (swaps or {}).items()}
    return marked(odds_between(ratings, _id_of(teams, team), _id_of(teams, opponent), by_id), ratings)


def regions(as_of: Day | None = None) -> pd.DataFrame:
    """The mean rating of each region's active teams, strongest first."""
    ratings = load_ratings("career", as_of)
    return marked(region_table(ratings), ratings)


def odds_between(ratings: Ratings, team_id: str, opponent_id: str, swaps: Mapping[str, str]) -> pd.DataFrame:
    """One row a format. A stand-in who starts for the other team trades places with the man he replaces."""
    league, state = ratings.run.league, _outlook(ratings)
    teams = league.teams[1].get_loc(team_id), league.teams[1].get_loc(opponent_id)
    lineups = state.lineup[list(teams)]
    for out, into in swaps.items():
        leaving, joining = league.players[1].get_loc(out), league.players[1].get_loc(into)
        if leaving not in lineups:
            raise SabrError(f"{league.player_names[out]} is not a starter of either team.")
        lineups = np.select([lineups == leaving, lineups == joining], [joining, leaving], lineups)
    result = matchup(state, teams, lineups)
    return pd.DataFrame(
        {
            "best_of": [1, 3, 5],
            "win_probability": [result.best_of_1, result.best_of_3, result.best_of_5],
            "team_rating": result.ratings[0],
            "opponent_rating": result.ratings[1],
        }
    )


def starters(ratings: Ratings, team_id: str) -> pd.DataFrame:
    league = ratings.run.league
    lineup = _outlook(ratings).lineup[league.teams[1].get_loc(team_id)]
    return pd.DataFrame(player_labels(league, lineup[lineup != NOBODY]))


def region_table(ratings: Ratings) -> pd.DataFrame:
    found = ratings.once("regions", lambda: region_strengths(_outlook(ratings)))
    table = pd.DataFrame({"region": ratings.run.region_names[found.region], "rating": found.rating})
    table = table.assign(rating_low=found.rating - Z90 * found.sd, rating_high=found.rating + Z90 * found.sd)
    return table.sort_values("rating", ascending=False, ignore_index=True)


def _outlook(ratings: Ratings) -> Outlook:
    run = ratings.run
    return ratings.once("outlook", lambda: run.memo(outlook, run.stream, end_of(run.day), run.memo))


def _id_of(names: pd.Series, wanted: str) -> str:
    found = [wanted] if wanted in names.index else list(names.index[names.str.lower() == wanted.lower()])
    if len(found) != 1:
        raise SabrError(
            f"{wanted!r} could be any of the ids {', '.join(found)}."
            if found
            else f"Nobody is called {wanted!r}."
        )
    return found[0]
