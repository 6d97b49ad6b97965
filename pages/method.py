"""How the ratings work, with the report's figures redrawn from this data."""

import streamlit as st

from sabr.api.accuracy import study_of
from sabr.ui import markup, url
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections.method import FIGURES, TEXTS, draw_figure

view = open_page()
show(
    markup.heading(
        "Method",
        "Four layers, each built on the one before. Every figure and caption is worked out from this data.",
        level=1,
    )
)

part = url.tab(list(TEXTS))
st.markdown(TEXTS[part], width=860)
if topics := FIGURES.get(part):
    topic = url.choice(st.pills, "Figures", list(topics), "topic", next(iter(topics)), required=True)
    for figure, column in zip(topics[topic], st.columns(2, gap="large"), strict=False):
        with column:
            with st.spinner("Working this out from the data"):
                rows = study_of(view.ratings, figure.study)
            draw_figure(figure, rows)
