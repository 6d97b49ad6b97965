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
    with_scrims = files["import_id"][
        files["source"].isin(_sources_with_scrims(ledger, files)) | files["scrims"]
    ]
    # An edit may name those who played only scrims, and nothing is known of what format 1 has undone.
    telling_edits = edits["import_id"][(edits["action"] == "scrims") | (len(with_scrims) > 0)]
    forgotten = log["undone"] & ~log["id"].isin([*files["import_id"], *edits["import_id"]])
    scrims = log["id"].isin([*with_scrims, *telling_edits]) | forgotten
    return log.assign(scrims=scrims, can_redo=log["undone"] & ~forgotten)


def _sources_with_scrims(ledger: Ledger, files: pd.DataFrame) -> pd.Series:
    """Those that say so, those that the user marked, and those that list another source's scrim."""
    claims, series = claims_of(ledger, files), ledger.read("said_series", "digest", "kind")
    stated = claims["source"][claims["digest"].isin(series["digest"][series["kind"] == "scrim"])]
    accounts, scrim = ledger.read("accounts", "series", "source"), ledger.read("matches", "scrim")["scrim"]
    return pd.concat(
        [stated, *scrim_sources(ledger), accounts["source"][scrim.to_numpy()[accounts["series"]]]]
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
