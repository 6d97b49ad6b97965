"""What the store can tell of its imports."""

from functools import lru_cache

import pandas as pd

from sabr.errors import SabrError
from sabr.store.claims import claims_of, scrim_sources
from sabr.store.facts import latest_snapshot
from sabr.store.files import Snapshot
from sabr.store.ledger import Ledger, open_ledger


def import_log(*, scrims: bool) -> pd.DataFrame:
    log = _log(latest_snapshot())
    return log.copy() if scrims else log[~log["scrims"]].reset_index(drop=True)


def stored(name: str) -> pd.DataFrame:
    """One table of the current store."""
    return _stored(latest_snapshot(), name).copy()


def read_log(ledger: Ledger) -> pd.DataFrame:
    """The table `log`, with `scrims` (whether its line could tell of any) and `can_redo`."""
    log, files, edits = ledger.read("log"), ledger.read("files"), ledger.read("edits")
    claims, series = claims_of(ledger, files), ledger.read("said_series", "digest", "kind")
    matches, accounts = ledger.read("matches", "scrim"), ledger.read("accounts", "series", "digest")
    secret = [
        series["digest"][series["kind"] == "scrim"],
        accounts["digest"][matches["scrim"].array.take(accounts["series"]).astype(bool)],
    ]
    sources = [claims["source"][claims["digest"].isin(pd.concat(secret))], *scrim_sources(ledger)]
    private = files["import_id"][files["source"].isin(pd.concat(sources)) | files["scrims"]]
    kept = log["id"].isin(pd.concat([files["import_id"], edits["import_id"]]))
    # An edit may name those who played only scrims, and nothing is known of what format 1 has undone.
    edit = log["id"].isin(edits["import_id"]) & (len(private) > 0 or (edits["action"] == "scrims").any())
    return log.assign(
        scrims=log["id"].isin(private) | edit | ~kept & log["undone"], can_redo=log["undone"] & kept
    )


def entry_of(log: pd.DataFrame, import_id: int) -> pd.Series:
    if import_id not in log["id"].to_numpy():
        raise SabrError(f"There is no import {import_id}. `sabr imports` lists them.")
    return log.set_index("id").loc[import_id]


@lru_cache(maxsize=2)
def _log(snapshot: Snapshot | None) -> pd.DataFrame:
    with open_ledger(snapshot) as ledger:
        return read_log(ledger)


@lru_cache(maxsize=8)
def _stored(snapshot: Snapshot | None, name: str) -> pd.DataFrame:
    with open_ledger(snapshot) as ledger:
        return ledger.read(name)
