import numpy as np
import pandas as pd
import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import league, load, maps, player_maps, results, save, season, series

SHORT_NAMES = {"kills": "K", "assists": "A", "first_kills": "FK", "kast": "KAST%", "match_id": " Match ID"}


def with_dates(rows, spelling):
    return rows.assign(date=pd.to_datetime(rows["date"]).dt.strftime(spelling))


def csv(rows, **options):
    return rows.to_csv(index=False, **options)


RESAVED = {
    "semicolons and decimal commas": lambda rows: csv(rows, sep=";", decimal=","),
    "tabs, BOM and CRLF": lambda rows: "\ufeff" + csv(rows, sep="\t", lineterminator="\r\n"),
    "short headers": lambda rows: csv(rows.rename(columns=SHORT_NAMES).rename(columns=str.upper)),
    "percent signs": lambda rows: csv(rows.assign(kast=rows["kast"].astype(str) + "%")),
    "shares": lambda rows: csv(rows.assign(kast=rows["kast"] / 100)),
    "ids as floats": lambda rows: csv(rows.astype({"match_id": float, "player_id": float})),
    "title, blank and footer rows": lambda rows: f'"Spring\nreport"\n\n{csv(rows)}\n,,,\nTotal,,,,140\n',
    "repeated header": lambda rows: csv(rows[:20]) + csv(rows[20:]),
    "series totals": lambda rows: csv(
        pd.concat([rows, rows.assign(map="All Maps", map_number="", kills=170)])
    ),
    "agent spellings": lambda rows: csv(rows.assign(agent=rows["agent"].str.lower().str.replace("/", ""))),
    "day first": lambda rows: csv(with_dates(rows, "%d/%m/%Y %H:%M")),
    "month first": lambda rows: csv(with_dates(rows, "%m/%d/%y %I:%M %p")),
    "month names": lambda rows: csv(with_dates(rows, "%a, %B %d, %Y %H:%M")),
    "year first": lambda rows: csv(with_dates(rows, "%Y/%m/%d %H:%M")),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_resaved_file_says_the_same(tmp_path, form):
    load(tmp_path / "clean.csv", season())
    (tmp_path / "resaved.csv").write_bytes(RESAVED[form](season()).encode())
    report = data.import_files(tmp_path / "resaved.csv")
    assert (report.unchanged, report.changed, report.import_id) == (3, False, None)


def test_xlsx_and_parquet_say_the_same(tmp_path):
    load(tmp_path / "clean.csv", season())
    typed = season().assign(date=lambda rows: pd.to_datetime(rows["date"]))
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"notes": ["hello"]}).to_excel(book, sheet_name="Notes")
        typed.to_excel(book, sheet_name="Data", startrow=2, startcol=1, index=False)
    typed.assign(date=typed["date"].dt.tz_localize("UTC").dt.tz_convert("Asia/Seoul")).to_parquet(
        tmp_path / "rows.parquet"
    )
    for name in ("book.xlsx", "rows.parquet"):
        report = data.import_files(tmp_path / name)
        assert (report.unchanged, report.import_id) == (3, None)


@pytest.mark.parametrize(
    "text", ["2025-04-03T20:00+02:00", "3 Apr 2025 20:00 GMT+2", "03.04.2025 18:00", "45750.75", "1743703200"]
)
def test_date_spellings(tmp_path, text):
    load(tmp_path / "a.csv", series(date=text))
    assert league().series["date"][0] == pd.Timestamp("2025-04-03 18:00")


def test_an_ambiguous_date_asks_which_comes_first(tmp_path):
    with pytest.raises(SabrError, match="row 2, column date: '03/04/2025' could be day first or month first"):
        load(tmp_path / "a.csv", series(date="03/04/2025"))
    load(tmp_path / "a.csv", series(date="03/04/2025"), day_first=False)
    assert league().series["date"][0] == pd.Timestamp("2025-03-04")


def test_what_was_not_played_is_skipped_by_reason(tmp_path):
    report = load(
        tmp_path / "a.csv",
        series(1, score=(0, 0)),
        series(2, score=("–", "–"), date="TBD"),
        series(3, stage="Main Event Showmatch"),
        series(4, opponent="TBD"),
        series(5, team=""),
        series(6, opponent="Owls"),
        series(7, score=(1, 0), best_of="Bo3"),
        series(8, team="Showrunners"),
    )
    assert report.added == 1
    assert report.skipped == {
        "forfeit": 1,
        "unplayed fixture": 1,
        "showmatch": 1,
        "placeholder team": 2,
        "team playing itself": 1,
        "unfinished score": 1,
    }


def test_series_scores_and_formats(tmp_path):
    scores = [(13, 9), (1, 1), (3, 1), (11, 10), (12, 12)]
    load(tmp_path / "a.csv", *(series(n, "Kites", "Owls", score) for n, score in enumerate(scores)))
    stored = league()
    outcome = stored.series[["team_maps", "opponent_maps", "best_of"]].to_numpy().tolist()
    assert outcome == [[1, 0, 1], [1, 1, 2], [3, 1, 5], [1, 0, 1], [1, 1, 2]]
    assert stored.maps.to_numpy().tolist() == [[0, 1, "", 13, 9, 22, 0], [4, 1, "", 12, 12, 24, 0]]


def test_an_unfinished_map_drops_its_series_unless_that_was_decided(tmp_path):
    report = load(
        tmp_path / "a.csv",
        maps(1, scores=((13, 9), (7, 5))),
        maps(2, scores=((13, 9), (13, 5), (0, 0))),
        maps(3, scores=((13, 9), (13, 5), (3, 1))),
    )
    assert report.skipped == {"unfinished score": 1, "unplayed map": 1, "unfinished map": 1}
    assert results() == [("2", "Kites", 0, 2, "Owls"), ("3", "Kites", 0, 2, "Owls")]


def test_a_map_without_a_score_is_kept_with_rounds_from_kills(tmp_path):
    unscored = {"team_rounds": "", "opponent_rounds": "", "kills": 15}
    stated = player_maps(2, **unscored).query("team == 'Owls'").assign(team_maps=2, opponent_maps=1)
    load(tmp_path / "a.csv", player_maps(1, **unscored), stated)
    assert results() == [("1", "Kites", 0, 0, "Owls"), ("2", "Kites", 1, 2, "Owls")]
    assert league().maps["rounds"].tolist() == pytest.approx([150 / 6.844] * 6)


def test_gaps_and_unknown_agents_are_kept(tmp_path):
    rows = player_maps(scores=((13, 9),), map="Glacier", kast="", event_region="emea").iloc[1:]
    load(tmp_path / "a.csv", rows.assign(agent=["N.O.V.A", "nova", "", *["Kayo"] * 6]))
    stored = league()
    assert stored.player_maps["agent"].value_counts().to_dict() == {"KAY/O": 6, "Nova": 2, "": 1}
    assert np.isnan(stored.player_maps["kast"]).all()
    assert (stored.maps["map"][0], stored.series["event_region"][0]) == ("Glacier", "EMEA")


def test_odd_names_stay_as_typed(tmp_path):
    names = ["+22", "H$POPPER$", "<b>x</b>", "NA", "007", "null", "一二三", "S*ONE"]
    load(tmp_path / "a.csv", *(series(n, name) for n, name in enumerate(names)))
    stored = league().team_names
    assert sorted(stored) == sorted([*names, "Kites"])
    assert stored.index.str.fullmatch(r"[a-z0-9_~-]+").all()


@pytest.mark.parametrize("grain", data.GRAINS)
def test_a_template_imports(tmp_path, grain):
    (tmp_path / "a.csv").write_text(data.template(grain), encoding="utf-8")
    assert data.import_files(tmp_path / "a.csv").added == 1


def test_a_preview_reports_but_writes_nothing(tmp_path, home):
    report = data.preview(save(tmp_path / "a.csv", season()))
    assert (report.added, report.maps, report.player_rows, report.import_id) == (3, 7, 70, None)
    assert report.first_rows["player"].iloc[0] == "owls0"
    assert current_snapshot() is None
    assert not home.exists()
