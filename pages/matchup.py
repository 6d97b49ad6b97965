"""Two teams: the odds, the line-ups, what a swap would change, and past meetings."""

from functools import partial
from typing import Any

import streamlit as st

from sabr.api import matchups
from sabr.ui import markup, search, url
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections.matchup import odds_tiles
from sabr.ui.sections.series import series_list
from sabr.ui.sections.team import lineup

MEETINGS = 10

view = open_page()
names = view.career.table("teams").set_index("team_id")["team"]
asked = [url.one("team"), url.one("opponent")]
# A side that the URL leaves open goes to the best team that is free.
free = iter(team_id for team_id in names.index[:3] if team_id not in asked)
first = asked[0] if asked[0] in names else next(free, "")
second = asked[1] if asked[1] in names and asked[1] != first else next(free, "")
if not (first and second):
    stop("This needs two different teams.")
sides = {"team": first, "opponent": second}


def replacing(side: str, team: Any) -> str:
    return view.changed(**sides | {side: team.team_id})


about = "Odds with the latest line-ups. They always come from the career model."
show(markup.heading(f"{names[first]} vs {names[second]}", about, level=1))
odds = matchups.odds_between(view.career, first, second, {})
show(odds_tiles(names[first], names[second], odds))

starters: dict[str, str] = {}
for (side, team_id), colour, column in zip(
    sides.items(), SERIES_COLOURS, st.columns(2, gap="large"), strict=False
):
    players = matchups.starters(view.career, team_id)
    starters |= dict(zip(players["player_id"], players["player"], strict=True))
    with column:
        prompt = "Change the first team" if side == "team" else "Change the second team"
        search.pick_team(view, prompt, partial(replacing, side))
        title = markup.dot(markup.link(names[team_id], view.href("team", team=team_id), "name"), colour)
        show(
            markup.heading(title, f"Career rating {odds[f'{side}_rating'].iloc[0]:.0f}"),
            lineup(view, players, view.ratings.table("leaderboard")),
        )

if starters:
    show(
        markup.heading(
            "What if a player is swapped?", "The career model moves a team's strength with its players."
        )
    )
    left, right = st.columns(2, gap="large")
    with left:
        labels = {"format_func": starters.get, "placeholder": "Who goes out", "label_visibility": "collapsed"}
        out = url.choice(st.selectbox, "Who goes out", list(starters), "out", index=None, **labels)
    with right:
        search.pick_player(view, "Who comes in", lambda row: view.changed(sub=row.player_id))
    for sub in view.ratings.rows("people", player_id=url.one("sub")).itertuples():
        if not out:
            show(markup.note(f"Choose who makes way for {sub.player}."))
            continue
        swapped = matchups.odds_between(view.career, first, second, {out: sub.player_id})
        show(
            markup.element("p", "With ", view.player(sub), f" in place of {starters[out]}:"),
            odds_tiles(names[first], names[second], swapped, odds),
        )

meetings = view.ratings.rows("series", team_id=[first, second], opponent_id=[first, second])
show(
    markup.heading("Past meetings"),
    series_list(view, meetings[::-1].head(MEETINGS), "These teams have not met."),
)
