"""Teams and players that the user has declared to be one."""

import pandas as pd

from sabr.errors import SabrError
from sabr.sources.cells import as_text
from sabr.sources.frames import name_keys


def find(names: pd.DataFrame, kind: str, wanted: str) -> tuple[str, str]:
    """The id and current name of the one team or player that an id or a name means."""
    names = names[names["kind"] == kind]
    current = names[names["current"]].set_index("id")["name"]
    found = _candidates(names, as_text(wanted), as_text(wanted))
    if not found:
        raise SabrError(f"The store has no {kind} called {wanted!r}.")
    if len(found) > 1:
        choices = ", ".join(f"{one} ({current[one]})" for one in found)
        raise SabrError(f"{len(found)} {kind}s have been called {wanted!r}. Give one of the ids: {choices}.")
    return found[0], current[found[0]]


def merged_ids(rows: pd.DataFrame, merges: pd.DataFrame) -> tuple[pd.Series, list[str]]:
    """The ids of rows of id, name and `meeting` after the merges, and why any merge does not hold.

    A merge is remembered by name as well, because a made-up id gives way once a source supplies one.
    """
    ids, problems = rows["id"], []
    for merge in merges.itertuples():
        names = pd.DataFrame({"id": ids, "name": rows["name"]}).drop_duplicates()
        old, new = (
            _candidates(names, merge.id, merge.name),
            _candidates(names, merge.into_id, merge.into_name),
        )
        if len(old) != 1 or len(new) != 1 or old == new:
            continue
        if rows.loc[ids.isin(old + new), "meeting"].is_unique:
            ids = ids.replace(old[0], new[0])
        else:
            problems.append(f"{merge.name} and {merge.into_name} cannot be one: they are in the same match.")
    return ids, problems


def _candidates(names: pd.DataFrame, wanted_id: str, name: str) -> list[str]:
    if (names["id"] == wanted_id).any():
        return [wanted_id]
    key = name_keys(pd.Series([name], dtype="str"))[0]
    return sorted(set(names.loc[name_keys(names["name"]) == key, "id"]))
