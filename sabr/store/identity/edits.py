"""Merges and renames by the user, laid over what the rules found.

An edit remembers the name beside the id, because a made-up id gives way once a source supplies one.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.errors import SabrError
from sabr.sources.cells import as_text
from sabr.sources.frames import name_keys
from sabr.store.identity.groups import Identified


def find(names: pd.DataFrame, kind: str, wanted: str) -> tuple[str, str]:
    """The id and current name of the one team or player that an id or a name means."""
    names = names[names["kind"] == kind]
    current = names[names["current"]].set_index("id")["name"]
    found = holders(names, as_text(wanted), as_text(wanted))
    if not found:
        raise SabrError(f"The store has no {kind} called {wanted!r}.")
    if len(found) > 1:
        choices = ", ".join(f"{one} ({current[one]})" for one in found)
        raise SabrError(f"{len(found)} {kind}s have been called {wanted!r}. Give one of the ids: {choices}.")
    return found[0], current[found[0]]


def holders(names: pd.DataFrame, wanted_id: str, name: str) -> list[str]:
    """That id if it exists, else those that have carried the name."""
    if (names["id"] == wanted_id).any():
        return [wanted_id]
    key = name_keys(pd.Series([name], dtype="str"))[0]
    return sorted(set(names.loc[name_keys(names["name"]) == key, "id"]))


def edited(found: Identified, edits: pd.DataFrame, meet: Callable[[Flags], bool]) -> Identified:
    """`meet` says whether any two of the flagged mentions are in one match."""
    mentions = found.mentions
    ids, chosen, problems = mentions["id"], dict[str, str](), []
    for edit in edits.itertuples():
        renamed = pd.DataFrame({"id": list(chosen), "name": list(chosen.values())}, dtype="str")
        names = pd.concat([mentions[["name"]].assign(id=ids), renamed])
        meant, others = holders(names, edit.id, edit.name), holders(names, edit.into_id, edit.into_name)
        if len(meant) != 1:
            continue
        [old], others = meant, [other for other in others if other != meant[0]]
        new = others[0] if len(others) == 1 else old
        if edit.action == "rename" and mentions["given"][ids == old].any():
            # A later file may use the new name. It joins, unless it has an id of its own.
            old, new = old if mentions["given"][ids == new].any() else new, old
        if old != new and meet(np.asarray(ids.isin([old, new]))):
            problems.append(f"{edit.name} and {edit.into_name} cannot be one: they are in the same match.")
            new = meant[0]
        elif old != new:
            ids = ids.mask(ids == old, new)
            chosen.pop(old, None)
        if edit.action == "rename":
            chosen[new] = edit.into_name
    return replace(found, mentions=mentions.assign(id=ids), chosen_names=chosen, failed_merges=problems)


def face_each_other(sides: Flags) -> bool:
    """The `meet` of teams, whose mentions are two sides a claim."""
    return bool(sides.reshape(-1, 2).all(axis=1).any())
