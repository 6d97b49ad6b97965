"""Drawing the conclusions from all live claims: the matches, their order, and who played in them."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sabr.sources.frames import digests
from sabr.sources.riot.rows import LINEUP_ID
from sabr.store.claims import is_from_riot, live_claims
from sabr.store.cores import with_core_teams
from sabr.store.fixtures import open_fixtures
from sabr.store.format1.pins import format1_pins
from sabr.store.identity.edits import edited, face_each_other
from sabr.store.identity.matches import same_matches
from sabr.store.identity.players import identify_players
from sabr.store.identity.rosters import Rosters
from sabr.store.identity.teams import identify_teams
from sabr.store.ledger import Ledger, Tables
from sabr.store.names import name_table
from sabr.store.order import accounts_and_matches, playing_order


@dataclass(frozen=True)
class Settled:
    """The tables of CONCLUSIONS, and the live claims with their `series`."""

    tables: Tables
    claims: pd.DataFrame
    renames: pd.DataFrame  # source, name, into_name
    failed_merges: list[str]

    @cached_property
    def version(self) -> str:
        """A hash of all that a league is made from."""
        names = self.tables["names"]
        content = [
            self.tables["matches"],
            self.tables["accounts"].drop(columns="source"),
            self.tables["stints"].drop(columns="source"),
            names.loc[names["current"], ["id", "name", "country"]],
            self.tables["fixtures"],
        ]
        hashes = [np.unique(digests(table)) for table in content if len(table)]
        return hashlib.sha256(b"".join(part.tobytes() for part in hashes)).hexdigest()[:16]


def settle(ledger: Ledger) -> Settled:
    claims, aliases = _with_riot_teams(ledger, live_claims(ledger))
    pins = format1_pins(ledger, claims)
    claims["pinned"] = pins.held
    edits = ledger.in_force("edits").replace({"id": aliases, "into_id": aliases} if aliases else {})

    matches = same_matches(ledger, claims)
    teams = edited(
        identify_teams(claims, matches, pins.teams), edits[edits["kind"] == "team"], face_each_other
    )
    ids = teams.mentions["id"].array
    if claims["source"].nunique() > 1 and (teams.renames or (edits["kind"] == "team").any()):
        # Once two names are known to be one team, more matches may turn out to be one.
        matches = same_matches(ledger, claims.assign(team_label=ids[::2], opponent_label=ids[1::2]))
    claims = playing_order(claims.assign(match=matches.match, crossed=matches.crossed))
    rosters = Rosters(ledger, claims, teams.mentions["id"], pins.players)
    players = edited(identify_players(ledger, rosters), edits[edits["kind"] == "player"], rosters.share_a_map)

    sides = teams.mentions.assign(recency=claims["recency"].to_numpy().repeat(2))
    # The names of Riot's teams are made up, so any other outranks them.
    sides["given"] &= ~sides["id"].str.contains(LINEUP_ID, regex=False)
    team_names = name_table("team", sides, teams.chosen_names)
    accounts, table = accounts_and_matches(claims, sides, team_names)
    fixtures, newcomers = open_fixtures(ledger, table, sides, team_names)
    doubts = [
        teams.pairs(teams.doubts).assign(kind="team"),
        players.pairs(players.doubts).assign(kind="player"),
    ]
    suggestions = pd.concat(doubts).drop_duplicates(["kind", "id", "into_id"])
    tables = {
        "matches": table,
        "accounts": accounts,
        "stints": players.mentions[["source", "stint"]].assign(player_id=players.mentions["id"]),
        "names": pd.concat([team_names, newcomers, name_table("player", players.mentions, {})]),
        "fixtures": fixtures,
        "suggestions": suggestions[suggestions["id"] != suggestions["into_id"]],
    }
    return Settled(tables, claims, teams.pairs(teams.renames), teams.failed_merges + players.failed_merges)


def save(ledger: Ledger, settled: Settled) -> None:
    with ledger.saving() as publish:
        publish(settled.tables, state_of(ledger, settled), settled.version)


def state_of(ledger: Ledger, settled: Settled) -> str:
    return "empty" if settled.claims.empty else "simulated" if is_simulated(ledger) else "real"


def is_simulated(ledger: Ledger) -> bool:
    log = ledger.read("log", "simulated", "undone")
    return bool((log["simulated"] & ~log["undone"]).any())


def _with_riot_teams(ledger: Ledger, claims: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    digests = claims.loc[is_from_riot(claims), "digest"].drop_duplicates()
    if digests.empty:
        return claims, {}
    rows = ledger.said("said_players", digests, "digest", "side", "stint")
    return with_core_teams(claims, rows.merge(ledger.read("said_stints", "stint", "player_id")))
