"""What the store holds, where it came from, and how to change it."""

import pandas as pd
import streamlit as st

from sabr.api import data
from sabr.ui import markup, words
from sabr.ui.frame import open_page, read_only, update_button
from sabr.ui.panel import show
from sabr.ui.sections import data as blocks

view = open_page()
size, log = view.ratings.table("summary").iloc[0], data.imports()
age = (pd.Timestamp.now("UTC").tz_localize(None) - size.last_day).days
show(
    markup.heading("Data", level=1),
    markup.tiles(
        ("Last match", words.day(size.last_day), f"{words.counted(age, 'day')} ago" if age > 0 else ""),
        ("Series", f"{size.series:,}", f"since {words.day(size.first_day)}"),
        ("Maps", f"{size.maps:,}", words.counted(size.player_maps, "player row")),
        ("Teams", f"{size.teams:,}", words.counted(size.players, "player")),
    ),
)

left, right = st.columns(2, gap="large")
with left:
    show(markup.heading("VCT Reference", f"{data.CREDIT} {data.TERMS}"))
    if read_only():
        show(markup.note("This dashboard is read-only. Its owner changes the data from the command line."))
    else:
        update_button("Update from VCT Reference")
        show(markup.heading("Add your own files"))
        blocks.upload()
    show(blocks.sources(log))
    if len(log) and not read_only():
        blocks.undo(log)
        blocks.merge()
with right:
    show(blocks.coverage(view.ratings.table("coverage")))

show(
    markup.small(
        "Match data originates from vlr.gg. SABR is not endorsed by Riot Games, which owns Valorant."
    )
)
