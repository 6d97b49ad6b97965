"""Which player a row without an id belongs to."""

from collections import defaultdict

import pandas as pd

from sabr.arrays import last_rows
from sabr.sources.frames import group_codes, name_keys
from sabr.store.ids import id_from_name


def identify_players(rows: pd.DataFrame) -> tuple[pd.Series, list[tuple[int, str]]]:
    """Our id for each row of player_id, player, team_key, game and import_id, and notes by import id.

    A name joins the one id that has carried it, or else the one that has carried it in that team.
    """
    if (rows["player_id"] != "").all():
        return rows["player_id"], []
    rows = rows.assign(key=name_keys(rows["player"]))
    mention = group_codes(rows["player_id"], rows["key"], rows["team_key"])
    mentions = list(rows.iloc[last_rows(mention)].itertuples())
    teams_of: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in mentions:
        if row.player_id:
            teams_of[row.key][row.player_id].add(row.team_key)
    taken = {row.player_id for row in mentions}

    own_ids, ids, notes = [], [], []
    for row in mentions:
        own_ids.append(row.player_id or id_from_name(row.key, taken))
        namesakes = {} if row.player_id else teams_of[row.key]
        fitting = [
            known for known, teams in namesakes.items() if len(namesakes) == 1 or row.team_key in teams
        ]
        ids.append(fitting[0] if len(fitting) == 1 else own_ids[-1])
        if namesakes and len(fitting) != 1:
            note = f"{len(namesakes)} players are called {row.player}, so this one is kept apart."
            notes.append(
                (row.import_id, f"{note} Add a player_id, or join them with `sabr merge --players`.")
            )

    joined, own = (
        pd.Series(pd.array(values, dtype="str").take(mention), rows.index) for values in (ids, own_ids)
    )
    # Whoever is listed beside a player on one map is somebody else.
    beside = pd.Series(group_codes(rows["game"], joined), rows.index).duplicated(keep=False)
    return joined.mask(beside, own), notes
