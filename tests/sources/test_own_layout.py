"""However a sheet is laid out or saved, it says the same."""

import numpy as np
import pandas as pd
import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import league, load, maps, player_maps, read, save, season, series

SHORT_NAMES = {"kills": "K", "assists": "A", "first_kills": "FK", "kast": "KAST%", "match_id": " Match ID"}
SCORES = ["team_rounds", "opponent_rounds"]
STATS = ["kills", "deaths", "assists", "adr", "kast", "first_kills"]
JETT = "ADD6443A-41bd-e414-f6ad-e58d267f4e95"


def with_dates(rows, spelling, hours=0):
    return rows.assign(date=(pd.to_datetime(rows["date"]) + pd.Timedelta(hours=hours)).dt.strftime(spelling))


def csv(rows, **options):
    return rows.to_csv(index=False, **options)


def joined(rows, names, separator, header):
    return rows.drop(columns=names).assign(**{header: rows[names].astype(str).agg(separator.join, axis=1)})


def with_row(rows, **cells):
    return pd.concat([rows, rows[:1].assign(player_id="", **cells)])


def winner_first(rows):
    won = rows["team_rounds"] > rows["opponent_rounds"]
    ordered = rows.assign(team_rounds=rows[SCORES].max(axis=1), opponent_rounds=rows[SCORES].min(axis=1))
    return joined(ordered, SCORES, ":", "Score").assign(Result=np.where(won, "W", "L"))


def home_and_away(rows):
    home = rows["team"] > rows["opponent"]
    return rows.drop(columns=["opponent", *SCORES]).assign(
        team1=rows["team"].where(home, rows["opponent"]),
        team2=rows["opponent"].where(home, rows["team"]),
        team1_score=rows["team_rounds"].where(home, rows["opponent_rounds"]),
        team2_score=rows["opponent_rounds"].where(home, rows["team_rounds"]),
    )


def written_once(rows):
    rows = rows.sort_values(["match_id", "map_number", "team"]).astype(str)
    for names in (["team", "opponent", *SCORES], ["map_number", "map"], ["match_id", "date"]):
        keys = ["match_id", *(["map_number"] if "date" not in names else []), names[0]]
        rows.loc[rows.duplicated(keys), names] = ""
    return rows


RESAVED = {
    "semicolons and decimal commas": lambda rows: csv(rows, sep=";", decimal=","),
    "tabs, BOM and CRLF": lambda rows: "\ufeff" + csv(rows, sep="\t", lineterminator="\r\n"),
    "short headers": lambda rows: csv(rows.rename(columns=SHORT_NAMES).rename(columns=str.upper)),
    "percent signs": lambda rows: csv(rows.assign(kast=rows["kast"].astype(str) + "%")),
    "shares": lambda rows: csv(rows.assign(kast=rows["kast"] / 100)),
    "ids as floats": lambda rows: csv(rows.astype({"match_id": float, "player_id": float})),
    "ids guarded as text": lambda rows: csv(rows.assign(match_id=rows["match_id"].map('="{}"'.format))),
    "title, blank and footer rows": lambda rows: f'"Spring\nreport"\n\n{csv(rows)}\n,,,\nTotal,,,,140\n',
    "group names above the header": lambda rows: f"Match,,,,Map,,,,Player\n{csv(rows)}",
    "team totals": lambda rows: csv(with_row(rows, player="Team Average")),
    "a benched player": lambda rows: csv(with_row(rows, player="sub", **dict.fromkeys(STATS, 0))),
    "agents with their role": lambda rows: csv(rows.assign(agent=rows["agent"] + " (flex)")),
    "a dot in the time": lambda rows: csv(with_dates(rows, "%d.%m.%Y %H.%M")),
    "repeated header": lambda rows: csv(rows[:20]) + csv(rows[20:]),
    "series totals": lambda rows: csv(
        pd.concat([rows, rows.assign(map="All Maps", map_number="", kills=170)])
    ),
    "agent spellings": lambda rows: csv(rows.assign(agent=rows["agent"].str.lower().str.replace("/", ""))),
    "Riot's codes": lambda rows: csv(rows.replace({"Jett": JETT, "Haven": "/Game/Maps/Triad/Triad"})),
    "copied from vlr.gg": lambda rows: csv(
        rows.replace({"Ascent": "AscentPICK", "Bind": "2 Bind PICK 48:56"})
    ),
    "day first": lambda rows: csv(with_dates(rows, "%d/%m/%Y %H:%M")),
    "month first": lambda rows: csv(with_dates(rows, "%m/%d/%y %I:%M %p")),
    "year first": lambda rows: csv(with_dates(rows, "%y/%m/%d %H:%M")),
    "zone in the header": lambda rows: csv(
        with_dates(rows, "%F %R", 9).rename(columns={"date": "Date (KST)"})
    ),
    "time apart": lambda rows: csv(with_dates(rows, "%F").assign(Time=with_dates(rows, "%I:%M %p")["date"])),
    "a map's length as time": lambda rows: csv(rows.assign(Time="48:56")),
    "score in one cell": lambda rows: csv(joined(rows, SCORES, " – ", "Score")),
    "winner's score first": lambda rows: csv(winner_first(rows)),
    "K/D/A in one cell": lambda rows: csv(joined(rows, ["kills", "deaths", "assists"], " / ", "K/D/A")),
    "KDA as a ratio": lambda rows: csv(rows.assign(KDA=1.5)),
    "team 1 and team 2": lambda rows: csv(home_and_away(rows)),
    "no opponent": lambda rows: csv(rows.drop(columns="opponent")),
    "no opponent's score": lambda rows: csv(rows.drop(columns="opponent_rounds")),
    "maps counted from 0": lambda rows: csv(rows.assign(map_number=rows["map_number"] - 1)),
    "the series' winner": lambda rows: csv(home_and_away(rows).assign(winner="Kites")),
    "no map numbers": lambda rows: csv(rows.drop(columns="map_number")),
    "match and map written once": lambda rows: csv(written_once(rows)),
    "starting sides": lambda rows: csv(rows.assign(side=np.where(rows["team"] < "L", "ATK", "DEF"))),
    "an id for each map": lambda rows: csv(
        rows.assign(series_id=rows["match_id"], match_id=rows["match_id"].astype(str) + rows["map"])
    ),
    "an id for the event": lambda rows: csv(rows.assign(series_id=1)),
    "invisible characters": lambda rows: csv(rows.replace({"Owls": "\u200bOwls\u00a0"})),
    "a slip of case": lambda rows: csv(rows.assign(team=rows["team"].mask(rows.index == 0, "oWLS"))),
    "a sponsor's name on one side": lambda rows: csv(
        rows.assign(team=rows["team"].mask(rows.index == 3, "Tidewater Owls (Owls)"))
    ),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_resaved_file_says_the_same(file, clean, form):
    file.write_bytes(RESAVED[form](season()).encode())
    assert set(read(file).series["digest"]) == clean


def test_parquet_says_the_same(tmp_path, clean):
    rows = season()
    in_seoul = pd.to_datetime(rows["date"]).dt.tz_localize("UTC").dt.tz_convert("Asia/Seoul")
    rows.assign(date=in_seoul, agent=[[agent] for agent in rows["agent"]]).to_parquet(tmp_path / "a.parquet")
    assert set(read(tmp_path / "a.parquet").series["digest"]) == clean


@pytest.mark.parametrize(
    ("encoding", "team", "named"),
    [
        ("cp1252", "Leões São João", "1252"),
        ("utf-16", "Leões 一二", "UTF-16"),
        ("cp1251", "Красные Совы", "1251"),
        ("cp1254", "Beşiktaş Doğan", "1254"),
        ("cp949", "서울 올빼미", "949"),
    ],
)
def test_what_excel_saves_on_windows(file, encoding, team, named):
    file.write_bytes(csv(series(team=team), sep="\t").encode(encoding))
    batch = read(file)
    assert set(batch.series.loc[0, ["team", "opponent"]]) == {team, "Kites"}
    assert named in batch.notes[0]


@pytest.mark.parametrize(("encoding", "name"), [("cp949", "철수"), ("cp932", "さくら"), ("utf-8", "Säwä")])
def test_one_name_among_many_numbers_decides_the_encoding(file, encoding, name):
    file.write_bytes(csv(season().replace({"wrens4": name})).encode(encoding))
    assert name in set(read(file).players["player"])


def halves(rows):
    attack = rows.assign(side="Attack", kills=5, deaths=4, assists=1, first_kills=0, adr=rows["adr"] + 10)
    rest = {name: rows[name] - attack[name] for name in ("kills", "deaths", "assists", "first_kills")}
    return attack, rows.assign(side="defend", adr=rows["adr"] - 12, **rest)


def test_attack_and_defence_rows_become_details(file):
    rows = player_maps(scores=((13, 9),))
    batch = read(file, *halves(rows), rows.assign(side="both"))
    assert batch.players["kills"].tolist() == rows["kills"].tolist()
    assert batch.details.loc[0, ["kills_attack", "kills_defence", "adr_attack"]].tolist() == [5, 8, 120.5]


def test_halves_alone_are_added_up(file):
    rows = player_maps(scores=((13, 9),)).query("team == 'Owls'")
    attack, defence = halves(rows)
    scored = attack.assign(team_rounds=7, opponent_rounds=5), defence.assign(team_rounds=6, opponent_rounds=4)
    batch = read(file, *scored)
    assert batch.maps.loc[0, SCORES].tolist() == [9, 13]
    # 12 rounds at 10 above the map's ADR balance 10 rounds at 12 below it.
    assert batch.players[["kills", "adr"]].to_numpy().tolist() == rows[["kills", "adr"]].to_numpy().tolist()
    assert read(file, attack, defence).maps.loc[0, SCORES].tolist() == [9, 13]


def test_a_map_column_may_hold_numbers(file):
    rows = maps(scores=((13, 9), (13, 9))).drop(columns="map_number").assign(map=["Map 2", "Map 1"])
    assert read(file, rows).maps[["map_number", "map"]].to_numpy().tolist() == [[2, ""], [1, ""]]


def test_a_coachs_log(file):
    file.write_text(
        "Match #,Date,Team,Opponent,Map,Score,W/L,Type,Side\n"
        "1,3/14/2026,Owls,Kites,Ascent,15-9,W,Scrim,\n"
        ",,,,Bind,14-12 (OT),L,,\n"
        "2,3/15/2026,Owls,Kites,Lotus,6-6,,League,ATK\n"
        "2,3/15/2026,Owls,Kites,Lotus,6-6,,League,DEF\n"
        "2,3/15/2026,Owls,Kites,Lotus,2-0,,League,OT\n"
    )
    batch = read(file, strict=True)
    assert batch.series["kind"].tolist() == ["scrim", "official"]
    assert batch.maps[["opponent_rounds", "team_rounds"]].to_numpy().tolist() == [[15, 9], [12, 14], [14, 12]]


@pytest.mark.parametrize(
    "text",
    [
        "match_id,date,Winner,Loser,Score\n1,2025-03-14,Owls,Kites,2:1",
        "match_id,date,Home,Away,Result\n1,2025-03-14,Kites,Owls,1 - 2",
        "match_id,date,team1,team2,score1,score2,map,team1_rounds,team2_rounds\n1,2025-03-14,Owls,Kites,2,1,Bind,13,4",
    ],
)
def test_other_names_for_teams_and_scores(file, text):
    file.write_text(text)
    batch = read(file, strict=True)
    assert batch.series.loc[0, ["team", "team_maps", "opponent_maps"]].tolist() == ["Kites", 1, 2]
    assert len(batch.maps) == ("Bind" in text)


def test_absent_columns_cost_only_what_they_hold(file):
    batch = read(file, player_maps().drop(columns=["adr", "kast", "agent", *SCORES]).assign(Dmg=1))
    assert len(batch.players) == 30
    assert all(
        words in batch.notes[0]
        for words in ("Without scores", "ADR, KAST", "Without agents", "not read: Dmg")
    )
    with pytest.raises(SabrError, match=r"no column match_id\b.*not read: game"):
        read(file, maps().rename(columns={"match_id": "game"}))


def test_details_vetoes_and_countries_in_a_sheet(file):
    more = {
        "HS%": 0.25,
        "3K": 1,
        "1v2": 0,
        "Country": "KR",
        "Patch": "Patch 9.1",
        "Link": "https://a.example/1",
    }
    batch = read(file, player_maps(veto="OWL ban Split; Note: late; KIT picks Bind; Haven remains", **more))
    assert batch.details.loc[0, ["headshot_share", "three_kills", "clutches_1v2"]].tolist() == [25, 1, 0]
    assert batch.series.loc[0, ["patch", "url"]].tolist() == ["9.10", "https://a.example/1"]
    assert set(batch.players["country"]) == {"kr"}
    assert batch.vetoes[["step", "tag", "action", "map"]].to_numpy().tolist() == [
        [1, "OWL", "ban", "Split"],
        [2, "KIT", "pick", "Bind"],
        [3, "", "remains", "Haven"],
    ]


def test_vetoes_that_cannot_be_read_are_reported(file):
    assert "no veto was read" in read(file, series(veto="Haven, Bind, Ascent")).notes[0]


def test_gaps_and_unknown_agents_are_kept_and_named(file):
    rows = player_maps(scores=((13, 9),), map="Glacier", kast="", event_region="emea").iloc[1:]
    batch = read(file, rows.assign(agent=["N.O.V.A", "nova", "", *["Kayo"] * 6]))
    assert batch.players["agent"].value_counts().to_dict() == {"KAY/O": 6, "Nova": 2, "": 1}
    assert np.isnan(batch.players["kast"]).all()
    assert (batch.maps["map"][0], batch.series["event_region"][0]) == ("Glacier", "EMEA")
    assert [note.rpartition(": ")[2] for note in batch.notes] == ["Nova.", "Glacier."]


def test_odd_names_stay_as_typed(file):
    names = ["+22", "H$POPPER$", "<b>x</b>", "NA", "007", "null", "一二三", "S*ONE"]
    load(file, *(series(n, name) for n, name in enumerate(names)))
    stored = league().team_names
    assert sorted(stored) == sorted([*names, "Kites"])
    assert stored.index.str.fullmatch(r"[a-z0-9_~-]+").all()


@pytest.mark.parametrize("grain", data.GRAINS)
def test_a_template_imports(file, grain):
    file.write_text(data.template(grain), encoding="utf-8")
    batch = read(file, strict=True)
    assert (len(batch.series), len(batch.vetoes), batch.notes) == (1, 3, ())


def test_a_preview_reports_but_writes_nothing(file, home):
    report = data.preview(save(file, season()))
    assert (report.added, report.maps, report.player_rows, report.import_id) == (3, 7, 70, None)
    assert report.first_rows["player"].iloc[0] == "owls0"
    assert current_snapshot() is None
    assert not home.exists()
