"""Matches that are yet to be played."""

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY
from sabr.sources.frames import name_keys
from sabr.sources.layout import SIDES
from sabr.store.claims import scrim_sources
from sabr.store.identity.groups import slugs, unique_ids
from sabr.store.ledger import Ledger
from sabr.store.names import without_sponsors
from sabr.store.said import by_side
from sabr.store.tables import CONCLUSIONS

USUAL_FORMAT = 3


def open_fixtures(
    ledger: Ledger, matches: pd.DataFrame, sides: pd.DataFrame, names: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """What each source's latest file lists and nobody has played, and the names of teams new in those."""
    said = ledger.read("said_fixtures")
    if said.empty:
        return said[[*CONCLUSIONS["fixtures"]]], names[:0]
    files = ledger.in_force("files")
    said = said.merge(files[["file", "source"]])
    # A pairing has been public since the first file that had it.
    pairing = said.groupby(["source", "match_id", "team", "opponent"])["known_since"]
    said = said.assign(known_since=pairing.transform("min"))
    latest = said["file"].isin(files.groupby("source")["file"].max())
    said = said[latest & ~said["source"].isin(pd.concat(scrim_sources(ledger)))].reset_index(drop=True)
    teams = _teams(said, sides, names)
    said = said.assign(team_id=teams["id"].array[::2], opponent_id=teams["id"].array[1::2])
    said = said[~_played(said, matches)].assign(pair=_pair)
    # Where several sources list a pairing for one day, the newest counts.
    newest = said.groupby(["pair", said["date"].dt.normalize()])["source"].transform("last")
    said = said[said["source"] == newest].sort_values(["date", "match_id"], ignore_index=True)
    fixtures = said.assign(
        match_id=unique_ids(said["match_id"], matches["match_id"]),
        best_of=said["best_of"].fillna(USUAL_FORMAT).astype(np.int64),
    )
    new = teams[teams["id"].isin(by_side(said, "_id")) & ~teams["id"].isin(names["id"]) & (teams["id"] != "")]
    return fixtures[[*CONCLUSIONS["fixtures"]]], new.drop_duplicates("id").assign(kind="team", current=True)


def _teams(fixtures: pd.DataFrame, sides: pd.DataFrame, names: pd.DataFrame) -> pd.DataFrame:
    """Two rows a fixture. A name without an id means the team that last played under it."""
    name, given = without_sponsors(by_side(fixtures)), by_side(fixtures, "_id")
    sides, key = sides.sort_values("recency"), name_keys(name)
    carried = pd.concat([names.assign(key=name_keys(names["name"])), sides])[["key", "id"]]
    by_name = key.map(carried.drop_duplicates("key", keep="last").set_index("key")["id"])
    by_id = given.map(sides.drop_duplicates("written_id", keep="last").set_index("written_id")["id"])
    ids = by_id.fillna(given).where(given != "", by_name.fillna(slugs(key))).astype("str")
    return pd.DataFrame(
        {"id": ids.where(name != "", ""), "name": name, "country": by_side(fixtures, "_country")}
    )


def _played(fixtures: pd.DataFrame, matches: pd.DataFrame) -> pd.Series:
    """A result replaces the fixture of its id and a team of it, or of its two teams and its day."""
    listed, results = fixtures.assign(pair=_pair).reset_index(names="row"), matches[~matches["scrim"]]
    by_id = listed.merge(results, on="match_id", suffixes=("", "_played"))
    fits = (by_id["team_id"] == "") & (by_id["opponent_id"] == "") & _within_a_day(by_id)
    for ours in SIDES:
        for theirs in SIDES:
            fits |= by_id[f"{ours}_id"] == by_id[f"{theirs}_id_played"]
    fits &= by_id["date_played"] >= by_id["known_since"].clip(upper=by_id["date"]) - ONE_DAY
    results = results[results["date"] >= fixtures["date"].min() - ONE_DAY]
    by_teams = listed.merge(results.assign(pair=_pair), on="pair", suffixes=("", "_played"))
    # A result that was known when the fixture was listed is an earlier meeting.
    later = _within_a_day(by_teams) & (by_teams["date_played"] > by_teams["known_since"])
    later |= by_teams["date_played"] == by_teams["date"]
    return fixtures.index.to_series().isin(np.r_[by_id["row"][fits], by_teams["row"][later]])


def _within_a_day(joined: pd.DataFrame) -> pd.Series:
    return (joined["date"] - joined["date_played"]).abs() <= ONE_DAY


def _pair(rows: pd.DataFrame) -> pd.Series:
    team, opponent = rows["team_id"], rows["opponent_id"]
    return (team + " " + opponent).where(team < opponent, opponent + " " + team)
