"""Drawing the conclusions from all live claims: the matches, their order, and who played in them."""

import hashlib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.frames import digests
from sabr.sources.riot.rows import LINEUP_ID, MATCH_ID
from sabr.store.claims import live_claims
from sabr.store.cores import with_core_teams
from sabr.store.fixtures import open_fixtures
from sabr.store.format1.pins import format1_pins
from sabr.store.identity.edits import edited, face_each_other
from sabr.store.identity.matches import Matches, same_matches
from sabr.store.identity.players import identify_players
from sabr.store.identity.rosters import Rosters
from sabr.store.identity.teams import identify_teams
from sabr.store.ledger import Ledger, Tables
from sabr.store.names import name_table, pairs_of
from sabr.store.order import accounts_and_matches, playing_order


@dataclass(frozen=True)
class Settled:
    """The tables of CONCLUSIONS, and the live claims with their `series`."""

    tables: Tables
    claims: pd.DataFrame
    renames: pd.DataFrame  # source, name, into_name
    failed_merges: list[str]

    @property
    def version(self) -> str:
        """A hash of all that a league is made from."""
        names = self.tables["names"]
        content = [
            self.tables["matches"],
            self.tables["accounts"].drop(columns="source"),
            self.tables["stints"].drop(columns="source").drop_duplicates(),
            names[names["current"]],
            self.tables["fixtures"],
        ]
        hashes = [np.sort(digests(table.reset_index(drop=True))) for table in content]
        return hashlib.sha256(np.concatenate(hashes).tobytes()).hexdigest()[:16]


def settle(ledger: Ledger) -> Settled:
    claims, aliases = _with_riot_teams(ledger, live_claims(ledger))
    team_pins, player_pins = format1_pins(ledger, claims)
    edits = ledger.in_force("edits")
    edits = edits.assign(
        **{name: edits[name].map(lambda id: aliases.get(id, id)) for name in ("id", "into_id")}
    )

    def find_teams(
        matches: Matches,
    ) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, dict[str, str], list[str]]:
        teams = identify_teams(claims, matches, team_pins)
        ids, chosen, failed = edited(teams.sides, edits[edits["kind"] == "team"], face_each_other)
        sides = teams.sides.assign(id=ids)
        return sides, pairs_of(sides, teams.renames), pairs_of(sides, teams.doubts), chosen, failed

    matches = same_matches(ledger, claims)
    sides, renames, team_doubts, chosen, failed = find_teams(matches)
    if claims["source"].nunique() > 1 and (len(renames) or (edits["kind"] == "team").any()):
        # Once two names are known to be one team, more matches may turn out to be one.
        labels = {"team_label": sides["id"].array[::2], "opponent_label": sides["id"].array[1::2]}
        matches = same_matches(ledger, claims.assign(**labels))
    claims = claims.assign(match=matches.match, crossed=matches.crossed)
    claims = playing_order(claims)

    rosters = Rosters(ledger, claims, sides["id"], player_pins)
    players = identify_players(ledger, rosters)

    def share_a_map(flagged: Flags) -> bool:
        rows = flagged[rosters.stint]
        return not pd.MultiIndex.from_arrays([rosters.claim[rows], rosters.map[rows]]).is_unique

    stints = rosters.stints.assign(given=rosters.stints["id"] != "", id=players.ids)
    stints["id"], _, failed_players = edited(stints, edits[edits["kind"] == "player"], share_a_map)

    recency = np.argsort(np.lexsort((claims["strength"], claims["series"])))
    official, legacy = (claims["kind"] != "scrim").to_numpy(), claims["legacy"].to_numpy()
    latest = np.zeros(len(stints), np.int64)
    np.maximum.at(latest, rosters.stint, (recency + len(claims) * official)[rosters.claim])
    sides["given"] &= ~sides["id"].str.contains(LINEUP_ID)
    team_names = name_table("team", sides.assign(recency=recency.repeat(2)), chosen)
    old = stints["source"].isin(claims["source"][legacy])
    player_names = name_table("player", stints.assign(recency=latest, legacy=old), {})

    accounts, table = accounts_and_matches(claims, sides, team_names)
    fixtures, newcomers = open_fixtures(ledger, table, sides.assign(recency=recency.repeat(2)), team_names)
    doubts = [team_doubts.assign(kind="team"), pairs_of(stints, players.doubts).assign(kind="player")]
    tables = {
        "matches": table,
        "accounts": accounts,
        "stints": stints[["source", "stint"]].assign(player_id=stints["id"]),
        "names": pd.concat([team_names, newcomers, player_names], ignore_index=True),
        "fixtures": fixtures,
        "suggestions": pd.concat(doubts).query("id != into_id").drop_duplicates(["kind", "id", "into_id"]),
    }
    return Settled(tables, claims, renames, failed + failed_players)


def save(ledger: Ledger, settled: Settled) -> None:
    for name, table in settled.tables.items():
        ledger.replace(name, table)
    state = "simulated" if is_simulated(ledger) else "real"
    ledger.save(state if len(settled.claims) else "empty", settled.version)


def is_simulated(ledger: Ledger) -> bool:
    log = ledger.read("log", "simulated", "undone")
    return bool((log["simulated"] & ~log["undone"]).any())


def _with_riot_teams(ledger: Ledger, claims: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    digests = claims.loc[claims["match_id"].str.contains(MATCH_ID), "digest"].drop_duplicates()
    if digests.empty:
        return claims, {}
    rows = ledger.said("said_players", digests, "digest", "side", "stint")
    return with_core_teams(claims, rows.merge(ledger.read("said_stints", "stint", "player_id")))
