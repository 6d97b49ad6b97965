"""A simulated league in the input layout, with all that a sheet can hold: everything but the rounds."""

import numpy as np
import pandas as pd

from sabr.league import BOX_SCORE, League

HEADING = ["match_id", "date", "event", "event_region", "stage", "best_of"]


def as_sheet(league: League) -> pd.DataFrame:
    """A row for each player and map, then one for each fixture."""
    players, first = league.player_maps, league.player_maps["side"] == 0
    maps = league.maps.take(players["game"]).reset_index(drop=True)
    series = league.series.assign(veto=_vetoes(league)).take(maps["series"]).reset_index(drop=True)
    sides = {}
    for table, suffix in ((series, "id"), (maps, "rounds")):
        own, other = table[f"team_{suffix}"], table[f"opponent_{suffix}"]
        sides[f"team_{suffix}"] = own.where(first, other)
        sides[f"opponent_{suffix}"] = other.where(first, own)
    picker = series["team_id"].where(maps["pick"] > 0, series["opponent_id"]).mask(maps["pick"] == 0)
    played = pd.concat(
        [
            series[[*HEADING, "patch", "veto"]],
            maps[["map_number", "map"]].assign(
                picked_by=picker.map(league.team_names),
                **sides,
                player=players["player_id"].map(league.player_names),
                country=players["player_id"].map(league.player_countries),
            ),
            players[["player_id", "agent", *BOX_SCORE]].join(league.details.set_index("row")),
        ],
        axis="columns",
    )
    rows = pd.concat([played, league.fixtures[[*HEADING, "team_id", "opponent_id"]]], ignore_index=True)
    for place, side in enumerate(("team", "opponent")):
        rows.insert(2 + place, side, rows[f"{side}_id"].map(league.team_names).fillna("TBD"))
        rows[f"{side}_country"] = rows[f"{side}_id"].map(league.team_countries)
    return rows.astype({"map_number": "Int64"}).assign(simulated=True)


def _vetoes(league: League) -> pd.Series:
    """Each series' veto as vlr.gg writes it: "OWL ban Haven; KIT pick Bind; Ascent remains"."""
    steps = league.vetoes
    team = league.series[["team_id", "opponent_id"]].to_numpy()[steps["series"], np.maximum(steps["side"], 0)]
    text = league.team_tags[team].to_numpy() + " " + steps["action"] + " " + steps["map"]
    return text.mask(steps["side"] < 0, steps["map"] + " remains").groupby(steps["series"]).agg("; ".join)
