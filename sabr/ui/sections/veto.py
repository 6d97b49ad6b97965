"""The maps of a coming match: its likely veto, and how each team has played each."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from sabr.api import previews
from sabr.game import MAP_POOL_SIZE, ROLES, role_of
from sabr.ui import gauges, markup, url, words
from sabr.ui.colours import SERIES_COLOURS, colour_of
from sabr.ui.markup import Column, element
from sabr.ui.view import View

STEPS = [f"step{number + 1}" for number in range(previews.MAX_STEPS)]
NO_VETOES = "This data has no vetoes, so none can be forecast. VCT Reference and event folders have them."


def set_steps() -> dict[int, str]:
    """The map that the address gives any step, counted from 0."""
    return {step: name for step, key in enumerate(STEPS) if (name := url.one(key))}


def veto_table(view: View, teams: pd.DataFrame, veto: previews.Veto | None) -> Markup:
    if veto is None:
        return markup.heading("Likely veto") + markup.note(NO_VETOES)
    fixed = {
        step: name for step, name in set_steps().items() if veto.chances.get(name, {}).get(step, 0) > 0.999
    }
    chances, likeliest = veto.chances.to_dict(), veto.chances.idxmax(axis=1)

    def label(row: Any) -> object:
        if row.step == len(veto.actions):
            return "Played"
        if veto.actions[row.step] == "remains":
            return "Remains"
        team = teams.iloc[row.step % 2]
        return markup.dot(f"{team.tag or team.team} {veto.actions[row.step]}", SERIES_COLOURS[row.step % 2])

    def cell(step: int, name: str) -> Markup:
        if step == len(veto.actions):
            return gauges.heat(veto.played[name], tinted=False)
        chance, is_set = chances[name][step], fixed.get(step) == name
        others = {STEPS[other]: None for other, taken in fixed.items() if taken == name}
        href = view.changed(**others | {STEPS[step]: None if is_set else name})
        kind = "set" if is_set else "likeliest" if likeliest[step] == name else ""
        return markup.link(gauges.heat(chance), href, kind)

    layout = [Column("Step", label, "rank")]
    layout += [Column(name, lambda row, name=name: cell(row.step, name), "number", "") for name in chances]  # type: ignore[misc]
    about = "Each active map's chance at each step. " + element(
        "span", "Choose one to set it, and the rest follow.", kind="hint"
    )
    table = markup.table(pd.DataFrame({"step": range(len(veto.actions) + 1)}), layout, kind="veto total")
    clear = markup.chips([("Clear the veto", view.changed(**dict.fromkeys(STEPS)))] * bool(fixed))
    return markup.heading("Likely veto", about) + clear + element("div", table, kind="veto-table")


def map_notes(view: View, teams: pd.DataFrame, veto: previews.Veto | None) -> Markup:
    """Without vetoes to show the pool, the maps that the two have played most of late."""
    ids = teams["team_id"].tolist()
    records = previews.recent_records(view.career, ids, view.day)
    fielded = previews.compositions(view.career, ids, view.day)
    record_of = {(row.team_id, row.map): row for row in records.itertuples()}
    fielded_on: dict[tuple[str, str], list[Any]] = {}
    for row in fielded.itertuples():
        fielded_on.setdefault((row.team_id, row.map), []).append(row)
    played = pd.concat([records.groupby("map")["maps"].sum(), fielded.groupby("map")["times"].sum()])
    order = veto.played if veto else played.groupby(level=0).max().nlargest(MAP_POOL_SIZE)

    def side(team: Any, colour: str, name: str) -> Markup:
        figures = _record(record_of.get((team.team_id, name)), (team.team_id, name) in fielded_on)
        line = element(
            "p", element("span", markup.dot(element("b", team.tag or team.team), colour)), *figures
        )
        return element("div", line, _compositions(fielded_on.get((team.team_id, name), [])))

    notes = [
        element(
            "div",
            element(
                "div",
                element("h3", name),
                markup.small(f"{words.share(chance)} to be played") if veto and chance > 0 else "",
            ),
            *(
                side(team, colour, name)
                for team, colour in zip(teams.itertuples(), SERIES_COLOURS, strict=False)
            ),
            kind="map-note",
        )
        for name, chance in order.sort_values(ascending=False, kind="stable").items()
    ]
    about = (
        f"The last {previews.RECENT.days} days: maps, rounds and the latest agents. "
        "Such records have not foretold who wins a map, so they do not move the odds."
    )
    if len(records) and not records["pistol"].any():
        about += " No rounds are stored for these maps."
    return markup.heading("Map by map", about) + markup.join(
        notes or [markup.note("Neither team has a recent map with a score or agents.")]
    )


def _record(record: Any, was_played: bool) -> list[Markup]:
    if record is None:
        return [element("span", "No scores" if was_played else "Not played", kind="muted")]
    figures = [element("span", f"{record.maps_won}–{record.maps - record.maps_won}")]
    for field, label in (("attack", "Attack"), ("defence", "Defence"), ("pistol", "Pistols")):
        won, played = getattr(record, f"{field}_won"), getattr(record, field)
        if played:
            figures.append(
                element("span", f"{label} {won / played:.0%} ", markup.small(f"{won:.0f}/{played:.0f}"))
            )
    return figures


def _compositions(fielded: list[Any]) -> Markup:
    """The latest in full, and the agents of the one before it."""
    if not fielded:
        return Markup()
    latest, total = fielded[0], sum(row.times for row in fielded)
    picks = sorted(zip(latest.agents, latest.players, strict=True), key=lambda pick: _role_order(pick[0]))
    seats = (
        element("span", agent, element("small", player), style=f"--colour:{colour_of(role_of(agent))}")
        for agent, player in picks
    )
    history = [f"{latest.times} of {words.counted(total, 'map')}, last {latest.date.day} {latest.date:%b}"]
    history += [f"Before: {', '.join(sorted(earlier.agents, key=_role_order))}" for earlier in fielded[1:2]]
    return element("div", *seats, kind="composition") + markup.small(*history)


def _role_order(agent: str) -> int:
    return ROLES.index(role_of(agent))
