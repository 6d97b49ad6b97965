"""Writing a store of format 1 anew, in today's format. The old file is left as it is."""

import numpy as np
import pandas as pd

from sabr.sources.frames import group_codes
from sabr.store.files import Snapshot, reading
from sabr.store.format1.pins import players_apart
from sabr.store.ledger import Ledger, Tables
from sabr.store.said import filled_columns, record
from sabr.store.settle import save, settle

_TABLES = ("log", "merges", "claims", "said_series", "said_maps", "said_players")


def migrate(snapshot: Snapshot) -> None:
    with reading(snapshot.path) as ask:
        old = {name: ask(f"FROM {name}").to_pandas() for name in _TABLES}
    ledger = Ledger(None, None)
    ledger.add("log", old["log"].assign(dropped=0, set_aside=0))
    ledger.add("edits", old["merges"].assign(action="merge"))
    said = {
        "series": old["said_series"].assign(
            team_country="", opponent_country="", patch="", url="", zeroed=False
        ),
        "maps": old["said_maps"],
        "players": old["said_players"].assign(country="", apart=players_apart(old)),
    }
    record(ledger, said)

    files = _files(old, said)
    ledger.add("files", files)
    claims = old["claims"].merge(files[["source", "file", "name"]]).merge(said["series"], on="digest")
    # Format 1 laid every account over the last. A new version of the file replaces all of them.
    entry = group_codes(claims["name"], claims["match_id"], claims["grain"])
    ledger.add("claims", claims.assign(entry=entry, effect="amend", day_order=0))
    save(ledger, settle(ledger))


def _files(old: Tables, said: Tables) -> pd.DataFrame:
    """Format 1 kept only the names of a whole import, joined by commas."""
    files = old["claims"][["import_id", "source"]].drop_duplicates(ignore_index=True)
    described = old["log"].set_index("id")["source"]
    names: list[str] = []
    filled = []
    for import_id, sources in files.groupby("import_id")["source"]:
        listed = [described[import_id]] if len(sources) == 1 else described[import_id].split(", ")
        names += listed if len(listed) == len(sources) else [f"{described[import_id]} {n}" for n in sources]
    for _, digests in old["claims"].groupby("source")["digest"]:
        filled.append(
            filled_columns({name: rows[rows["digest"].isin(digests)] for name, rows in said.items()})
        )
    return files.assign(
        file=np.arange(1, len(files) + 1), name=names, filled=filled, scrims=False, legacy=True
    )
