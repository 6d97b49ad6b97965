"""The match preview: the odds, the line-ups, the likely veto, each map, and past meetings."""

from functools import partial

import streamlit as st

from sabr.api import events, matchups, previews
from sabr.errors import SabrError
from sabr.game import SERIES_LENGTHS
from sabr.ui import markup, search, url
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import fixtures, matchup, veto
from sabr.ui.takeaway import report_button

MEETINGS, MEETINGS_IN_REPORT = 10, 3

view = open_page()
team_id, opponent_id = ids = matchup.chosen_teams(view, fixtures.unplayed(view))
teams, fixture = events.field_of(view.career, ids), fixtures.next_meeting(view, ids)
lengths = {str(length): length for length in SERIES_LENGTHS}
best_of = lengths.get(url.one("best_of") or str(fixture.best_of if fixture else ""), 3)

title, about = " vs ".join(teams["team"]), [f"Best of {best_of}"]
about += [view.event(fixture.event), fixture.stage, fixtures.local_time(fixture.date)] if fixture else []
without_veto = partial(view.changed, **dict.fromkeys(veto.STEPS))
links = [
    (f"Best of {length}", without_veto(best_of=length)) for length in lengths.values() if length != best_of
]
links.append(("Swap sides", without_veto(team=opponent_id, opponent=team_id)))
show(markup.hero(title, about, links, "Match preview"))

headline = st.container()
first, second, corner = st.columns([3, 3, 1], vertical_alignment="center")
keeping = partial(view.href, "matchup", team=team_id, opponent=opponent_id, best_of=url.one("best_of"))
with first:
    search.pick_team(view, "Change the first team", lambda row: keeping(team=row.team_id))
with second:
    search.pick_team(view, "Change the second team", lambda row: keeping(opponent=row.team_id))

seats = st.container()
try:
    usual = matchups.odds_between(view.career, team_id, opponent_id, {})
except SabrError as error:
    stop(str(error))
swaps = matchup.choose_stand_in(view, ids)
odds = matchups.odds_between(view.career, team_id, opponent_id, swaps) if swaps else usual
odds, usual = (formats[formats["best_of"] == best_of].iloc[0] for formats in (odds, usual))
scores = previews.score_chances(odds.win_probability, best_of)
head = markup.apart(teams) + matchup.stand_in_note(view, teams, swaps, odds, usual)
head, lineups = head + matchup.versus(view, teams, odds, scores), matchup.lineups(view, teams, swaps)
with headline:
    show(head)
with seats:
    show(lineups)

likely = previews.veto(view.career, team_id, opponent_id, scores, veto.set_steps())
steps, maps = veto.veto_table(view, teams, likely), veto.map_notes(view, teams, likely)
show(steps, maps, matchup.past_meetings(view, teams, MEETINGS))
with corner:
    report_button(
        view,
        title,
        markup.element("p", markup.join(about, " · "), kind="muted"),
        head,
        lineups,
        lambda: markup.grid(steps, matchup.past_meetings(view, teams, MEETINGS_IN_REPORT)),
        maps,
    )
