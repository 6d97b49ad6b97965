"""Which claims count. A claim is one file's account of one series."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.sources.riot.rows import MATCH_ID
from sabr.store.ledger import Ledger

_COMPARED = (
    *("match_id", "date", "team", "opponent", "team_id", "opponent_id", "team_country", "opponent_country"),
    *("team_maps", "opponent_maps", "team_rounds", "opponent_rounds"),
    *("kind", "grain", "zeroed", "maps", "player_rows", "box"),
)


def live_claims(ledger: Ledger) -> pd.DataFrame:
    """The claims that are not undone, replaced or dropped, oldest first, with what they say of the series."""
    claims = claims_of(ledger, ledger.in_force("files"))
    order = np.arange(len(claims))
    fresh_start = pd.Series(np.where(claims["effect"] == "amend", -1, order))
    standing = order >= fresh_start.groupby(claims["entry"].to_numpy()).transform("max")
    claims = claims[standing & (claims["effect"] != "drop")].drop_duplicates(["entry", "digest"], keep="last")
    return _with_scrims_marked(ledger, with_series(ledger, claims))


def claims_of(ledger: Ledger, files: pd.DataFrame) -> pd.DataFrame:
    return ledger.read("claims").merge(files[["file", "import_id", "source", "legacy"]], on="file")


def with_series(ledger: Ledger, claims: pd.DataFrame) -> pd.DataFrame:
    series = ledger.said("said_series", claims["digest"], *_COMPARED)
    return pd.concat([claims.reset_index(drop=True), series.drop(columns=["claim", "row"])], axis="columns")


def scrim_sources(ledger: Ledger) -> tuple[pd.Series, pd.Series]:
    """The sources that were imported as scrims, and those that were marked as scrims afterwards."""
    files, edits, live = ledger.read("files"), ledger.in_force("edits"), ledger.in_force("files")
    marked = edits.loc[edits["action"] == "scrims", "id"].astype(int)
    return live.loc[live["scrims"], "source"], files.loc[files["import_id"].isin(marked), "source"]


def is_from_riot(claims: pd.DataFrame) -> Flags:
    """Riot's ids are unique, so two of them are always two maps."""
    return claims["match_id"].str.contains(MATCH_ID, regex=False).to_numpy(bool)


def described(claims: pd.DataFrame) -> list[str]:
    listed = zip(*(claims[name] for name in ("match_id", "team", "opponent", "date")), strict=True)
    return [f"{match_id} ({team} v {opponent}, {date:%Y-%m-%d})" for match_id, team, opponent, date in listed]


def _with_scrims_marked(ledger: Ledger, claims: pd.DataFrame) -> pd.DataFrame:
    imported, marked = (claims["source"].isin(sources) for sources in scrim_sources(ledger))
    if not (imported | marked).any():
        return claims
    return claims.assign(kind=claims["kind"].mask(marked | imported & (claims["kind"] == ""), "scrim"))
