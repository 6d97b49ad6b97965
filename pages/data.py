"""What the store holds, where it came from, and how to change it."""

import streamlit as st

from sabr.api import data
from sabr.ui import markup, url
from sabr.ui.frame import open_page, read_only
from sabr.ui.panel import show
from sabr.ui.sections import data_coverage, data_imports, data_names, data_upload
from sabr.ui.sections.data_changes import outcome, update_button

view = open_page()
show(markup.heading("Data", level=1), data_coverage.size(view))
coverage = data_coverage.coverage(view.ratings.table("coverage"))
credit = markup.small(f"{data.CREDIT} {data.TERMS}")

if read_only():
    show(
        markup.note("This dashboard is read-only: only its owner can change the data."),
        markup.grid(coverage, data_imports.public_sources(), least="34rem"),
        credit,
    )
else:
    if view.ratings.dataset.share_of_scrims and not view.ratings.settings.scrims:
        show(markup.small("Scrims are not counted above. " + data_imports.SCRIMS_LINK))
    tab = url.tab(["Add data", "Imports", "Names", "Coverage"])
    if tab == "Add data":
        files, reference = st.columns([2, 1], gap="large")
        with files:
            data_upload.upload(view)
        with reference:
            show(markup.heading("VCT Reference", "Every tier-1 match since 2021, and the coming fixtures."))
            update_button("Update from VCT Reference", "update")
            show(outcome("update") or credit)
    elif tab == "Imports":
        data_imports.imports(view)
    elif tab == "Names":
        data_names.names(view)
    else:
        show(coverage)

show(
    markup.small(
        "Most match data originates from vlr.gg. SABR is not endorsed by Riot Games, which owns Valorant."
    )
)
