"""The match preview: the odds, the line-ups, the likely veto, each map, and past meetings."""

from functools import partial
from typing import Any

import streamlit as st

from sabr.api import events, matchups, previews
from sabr.errors import SabrError
from sabr.ui import markup, search, url, words
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import fixtures, matchup, veto
from sabr.ui.sections.series import series_list
from sabr.ui.takeaway import report_button

MEETINGS, MEETINGS_IN_REPORT = 10, 3

view = open_page()
sides = {side: url.one(side) for side in ("team", "opponent")}
coming = fixtures.unplayed(view)
# A side that the address leaves open goes to the best team that is free.
free = (team_id for team_id in view.career.table("teams")["team_id"][:3] if team_id not in sides.values())
sides = {
    side: search.known_team(view, team_id or next(free, ""), side).team_id for side, team_id in sides.items()
}
ids = list(sides.values())
teams = events.field_of(view.career, ids)
fixture = next(coming[coming["team_id"].isin(ids) & coming["opponent_id"].isin(ids)].itertuples(), None)
lengths = {str(length): length for length in events.SERIES_LENGTHS}
best_of = lengths.get(url.one("best_of") or str(fixture.best_of if fixture else 3), 3)


def starting_afresh(**chosen: Any) -> str:
    return view.href("matchup", **sides | {"best_of": best_of} | chosen)


def replacing(side: str, team: Any) -> str:
    return starting_afresh(**{side: team.team_id})


title = " vs ".join(teams["team"])
about = [view.event(fixture.event), fixture.stage, fixtures.local_time(fixture.date)] if fixture else []
links = [
    (f"Best of {length}", view.changed(best_of=length, **dict.fromkeys(veto.STEPS))) for length in lengths
]
links = [link for link, length in zip(links, lengths.values(), strict=True) if length != best_of]
links.append(("Swap sides", view.changed(team=ids[1], opponent=ids[0], **dict.fromkeys(veto.STEPS))))
show(markup.hero(title, [f"Best of {best_of}", *about], links, "Match preview"))
*pickers, corner = st.columns([3, 3, 1], vertical_alignment="center")
for side, prompt, column in zip(
    sides, ("Change the first team", "Change the second team"), pickers, strict=True
):
    with column:
        search.pick_team(view, prompt, partial(replacing, side))

try:
    odds = unchanged = (
        matchups.odds_between(view.career, *ids, {}).set_index("best_of", drop=False).loc[best_of]
    )
except SabrError as error:
    stop(str(error))
starters = {
    row.player_id: row.player for team_id in ids for row in matchups.seats(view.career, team_id).itertuples()
}
out, sub = url.one("out"), url.one("sub")
people = matchups.impacts(view.career)["player"]
swaps = {out: sub} if out in starters and sub in people else {}
notes = [markup.apart(teams)]
if swaps:
    odds = matchups.odds_between(view.career, *ids, swaps).set_index("best_of", drop=False).loc[best_of]
    moved = words.number(100 * (odds.win_probability - unchanged.win_probability), "+.1f")
    swapped = f"With {people[sub]} in place of {starters[out]}: {moved} points for {teams['team'][0]}."
    notes.append(markup.note(f"{swapped} {odds.note}"))

scores = previews.score_chances(odds.win_probability, best_of)
likely_veto = previews.veto(view.career, *ids, scores, veto.set_steps())
lineups = [
    matchup.lineup(view, team, swaps, colour)
    for team, colour in zip(teams.itertuples(), SERIES_COLOURS, strict=False)
]
head = markup.join([*notes, matchup.versus(view, teams, odds, scores), markup.grid(*lineups)])
show(head)
if starters:
    left, right, _ = st.columns([3, 3, 1], vertical_alignment="center")
    with left:
        labels = {
            "format_func": starters.get,
            "placeholder": "What if a starter is out?",
            "label_visibility": "collapsed",
        }
        url.choice(st.selectbox, "Who goes out", list(starters), "out", index=None, **labels)
    with right:
        search.pick_player(view, "Who comes in", lambda row: view.changed(sub=row.player_id))
    if sub in people and not swaps:
        show(markup.note(f"Choose who makes way for {people[sub]}."))

meetings = view.ratings.rows("series", team_id=ids, opponent_id=ids)[::-1]


def past_meetings(limit: int) -> str:
    won = meetings["team_id"].where(
        meetings["team_maps"] > meetings["opponent_maps"], meetings["opponent_id"]
    )
    won = won[meetings["team_maps"] != meetings["opponent_maps"]]
    tally = ", ".join(f"{team.team} won {(won == team.team_id).sum()}" for team in teams.itertuples())
    return markup.heading("Past meetings", f"{tally}." * bool(len(won))) + series_list(
        view, meetings.head(limit), "These teams have not met."
    )


steps, maps = veto.veto_table(view, teams, likely_veto), veto.map_notes(view, teams, likely_veto)
show(steps, maps, past_meetings(MEETINGS))
with corner:
    subtitle = markup.element("p", markup.join([f"Best of {best_of}", *about], " · "), kind="muted")
    report_button(
        view, title, subtitle, head, lambda: markup.grid(steps, past_meetings(MEETINGS_IN_REPORT)), maps
    )
