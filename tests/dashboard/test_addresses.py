"""A server's very first request, and names that Markdown or a spreadsheet would misread."""

import re

import pandas as pd
from playwright.sync_api import expect

from tests.fixtures import matches
from tests.fixtures.browser import follow, serving, settle

ODD_NAMES = ["+22", "H$POPPER$", "S*ONE* :smile:", "<b>x</b>"]


def test_a_deep_link_comes_first_and_odd_names_stay_as_typed(page, home, tmp_path):
    names = dict(zip(matches.TEAM_IDS, ODD_NAMES, strict=True))
    players = dict(zip(["owls0", "owls1", "owls2", "owls3"], ODD_NAMES, strict=True))
    rows = matches.season().replace({"team": names, "opponent": names, "player": players})
    regions = rows["match_id"].map({9: ODD_NAMES[2], 10: "EMEA", 11: "International"})
    matches.load(tmp_path / "a.csv", rows.assign(event=ODD_NAMES[3], event_region=regions))
    with serving(home) as server:
        page.goto(f"{server.url}/player?model=window&player=11")
        expect(page.get_by_role("heading", level=1)).to_have_text(ODD_NAMES[1])
        expect(page.get_by_role("link", name="Matches")).to_be_visible()
        expect(page).to_have_url(re.compile(r"/player\?model=window&player=11"))
        settle(page)

        for address in (
            "",
            "match",
            "match?match=9",
            "compare?player=10&player=11&player=12&player=13",
            "teams",
        ):
            follow(page, address)
            for name in ODD_NAMES:
                expect(page.get_by_role("link", name=name).first).to_be_visible()
        expect(page.get_by_role("radio", name=ODD_NAMES[2])).to_be_visible()
        page.get_by_role("link", name="Plot").click()
        expect(page.locator(".legendtext")).to_have_count(4)
        assert sorted(page.locator(".legendtext").all_text_contents()) == sorted(ODD_NAMES)
        for button, column in {"Download all rows": "team", "Download this table": "Team"}.items():
            settle(page)
            with page.expect_download() as download:
                page.get_by_role("button", name=button).first.click()
            assert set(pd.read_csv(download.value.path())[column]) == {"'+22", *ODD_NAMES[1:]}
