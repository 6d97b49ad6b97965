"""What a source says of how a series went: the steps of its veto, and the winner of each round."""

import re

import numpy as np
import pandas as pd

from sabr.sources.checks.grains import Grains
from sabr.sources.codes import map_name
from sabr.sources.frames import is_known, name_keys
from sabr.sources.layout import ROUNDS, SIDES
from sabr.sources.reading import Reading

_STEP = re.compile(
    r"(?i)(?P<tag>.+?):? (?P<action>ban|pick)(?:s|ned|ed)?:? (?P<map>\w+)(?: \(.*\))?"
    r"|(?P<left>\w+) (?:remains|decider|left)|decider:? (?P<decider>\w+)"
)


def veto_steps(series: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """series, step, tag, action and map from text like "LOUD ban Haven; Ascent remains", less any notes."""
    parts = series.loc[is_known(series["veto"]), "veto"].str.split(r"[;,|]", regex=True).explode()
    codes, distinct = pd.factorize(parts)
    steps = pd.DataFrame(
        [_step(text.strip(" .[]'\"")) for text in distinct], columns=["tag", "action", "map"]
    )
    steps = steps.astype("str").take(codes).assign(series=parts.index.to_numpy(np.int64))
    steps = steps[steps["action"] != ""].reset_index(drop=True)
    if steps.empty and len(parts):
        reading.notes.append(
            f'{reading.origin}: no veto was read. Write them as "OWL ban Haven; KIT pick Bind".'
        )
    return steps.assign(step=steps.groupby("series").cumcount() + 1)


def _step(text: str) -> tuple[str, str, str]:
    if not (found := _STEP.fullmatch(text)):
        return "", "", ""
    if found["tag"]:
        return found["tag"], found["action"].lower(), map_name(found["map"])
    return "", "remains", map_name(found["left"] or found["decider"])


def checked_rounds(rounds: pd.DataFrame | None, grains: Grains, reading: Reading) -> pd.DataFrame:
    """game, round, winner (a side), winner_side and outcome, for the maps whose score they fit."""
    types = {"game": "int64", "round": "int64", "winner": "int64", "winner_side": "str", "outcome": "str"}
    if rounds is None or rounds.empty:
        return pd.DataFrame(columns=[*types]).astype(types)
    teams = grains.series[["match_id", *SIDES, "team_id", "opponent_id"]]
    maps = grains.maps[["series", "map_number", *ROUNDS]].join(teams, on="series").reset_index(names="game")
    if "row" not in rounds:
        rounds = rounds.assign(file=reading.origin, row=rounds["round"])
    rounds = rounds.dropna(subset="round").merge(maps, on=["match_id", "map_number"])
    rounds = rounds[is_known(rounds["winner"])].drop_duplicates(["game", "round"])
    won = [
        np.where(
            is_known(ids := rounds[f"{side}_id"]),
            rounds["winner"] == ids,
            name_keys(rounds["winner"]) == name_keys(rounds[side]),
        )
        for side in SIDES
    ]
    game = rounds["game"].to_numpy()
    misfit = won[0] == won[1]
    for flags, name in zip(won, ROUNDS, strict=True):
        misfit |= np.bincount(game, flags)[game] > rounds[name].to_numpy()
    reading.set_aside(rounds, misfit, "round", "is one of a map's rounds that do not add up to its score")
    return rounds.assign(winner=won[1])[~misfit][[*types]].astype(types).sort_values(["game", "round"])
