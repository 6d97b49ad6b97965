"""Reports and cards, as files."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

import sabr
from sabr.api.ratings import load_ratings
from sabr.ui import markup
from sabr.ui.takeaway import canvas
from sabr.ui.takeaway.match_card import match_card
from sabr.ui.takeaway.report import report_html
from sabr.ui.view import View
from tests.fixtures import matches
from tests.fixtures.browser import follow


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    assert "simulated" in started.value.suggested_filename
    return started.value.path().read_bytes()


def addresses():
    players, teams = sabr.export("players")["player_id"], sabr.export("teams")["team_id"]
    return {
        "player": f"player?player={players[0]}",
        "comparison": "compare?" + "&".join(f"player={player}" for player in players[:5]),
        "roster": f"roster?team={teams[0]}",
        "preview": f"matchup?team={teams[0]}&opponent={teams[1]}",
        "match": f"match?match={sabr.export('forecasts')['match_id'].iloc[-1]}",
    }


def has_warning(png):
    return (np.asarray(Image.open(BytesIO(png))) == ImageColor.getrgb(canvas.WARNING)).all(axis=2).any()


def written(text):
    picture = canvas.Canvas()
    picture.text((50, 300), text, 100, canvas.DISPLAY)
    return picture.finish("", "")


@pytest.mark.parametrize("subject", ["player", "comparison", "roster", "preview"])
def test_a_report_stands_alone_and_prints_on_one_page(demo, page, subject):
    follow(demo, addresses()[subject])
    html, requested = download(demo, "Report").decode(), []
    page.on("request", lambda request: requested.append(request.url))
    page.set_content(html)
    assert not [url for url in requested if not url.startswith("data:")]
    assert "<script" not in html
    assert page.get_by_text("Simulated league").is_visible()
    assert page.locator("tbody tr, .roster-seat").count() >= 5
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("subject", ["player", "match"])
def test_a_card_has_the_size_to_post_and_is_marked_as_simulated(demo, subject):
    follow(demo, addresses()[subject])
    png = download(demo, "Card")
    assert Image.open(BytesIO(png)).size == (1200, 675)
    assert has_warning(png)


def test_a_card_shows_no_score_for_a_series_without_one(tmp_path, monkeypatch):
    matches.load(tmp_path / "a.csv", matches.player_maps().drop(columns=["team_rounds", "opponent_rounds"]))
    ratings, texts = load_ratings(), []
    monkeypatch.setattr(canvas.Canvas, "text", lambda self, at, text, *_, **__: texts.append(text) or 0)
    match_card(View(ratings, "career", ratings.run.day), ratings.table("series").iloc[0])
    assert "vs" in texts and "0 : 0" not in texts


def test_names_stay_text_in_a_report(page):
    name, ratings = '<b>x</b> $body href="y"', load_ratings()
    view = View(ratings, "career", ratings.dataset.league().last_day)
    page.set_content(report_html(view, name, [markup.link(name, "player?player=1", "name")]))
    assert page.locator("h1, .name").all_text_contents() == [name, name]
    assert page.locator("[href]").count() == 0


def test_turkish_needs_no_other_font_and_a_missing_letter_shows(monkeypatch):
    monkeypatch.setattr(canvas, "SYSTEM_FONTS", ())
    monkeypatch.setattr(canvas, "_file_with", canvas._file_with.__wrapped__)
    assert not has_warning(written("Şükrü İğdır"))
    assert written("Ş") != written("S")
    assert has_warning(written("정재"))


def test_korean_and_chinese_come_from_an_installed_font():
    if not canvas._file_with("정", "") or not canvas._file_with("康", ""):
        pytest.skip("no Korean and Chinese font is installed")
    pictures = {written(name) for name in ("정재", "재정", "永康", "康永")}
    assert len(pictures) == 4
    assert not any(map(has_warning, pictures))


def test_a_long_name_stays_inside_its_room():
    assert canvas.Canvas().text((0, 100), "W" * 200, 60, room=300) <= 301
