import subprocess
import sys

import pandas as pd
import pytest

import sabr
from sabr.api.ratings import load_ratings
from sabr.pipeline.catalog import TABLES
from sabr.schema import conform, number
from tests.fixtures import matches
from tests.fixtures.runs import run_on

ONE_MORE_STAT = """
from sabr.rated_stats import STATS, Stat
STATS["fdpr"] = Stat("first_deaths", "count", "First deaths", "first deaths a round", ".2f", 0.1)

import sabr
for model in ("window", "career"):
    players, maps = sabr.export("players", model), sabr.export("player-maps", model)
    rate = maps.groupby("player_id")["first_deaths"].mean()[players["player_id"]]
    assert players["fdpr_effect"].corr(rate.reset_index(drop=True)) > 0.2
    assert (players["fdpr_next_low"] < players["fdpr_next_high"]).all()
    assert maps["pmr"].notna().all()
    assert sabr.study("loadings", model).set_index("stat").loc["fdpr", "quality"] != 0
"""


@pytest.fixture(scope="module")
def run(small_league):
    return run_on(small_league.league, model="career")


def test_adding_a_stat_is_one_entry(small_store):
    subprocess.run([sys.executable, "-c", ONE_MORE_STAT], check=True)


def test_a_column_must_be_declared():
    with pytest.raises(TypeError, match="luck"):
        conform({"rating": [1.0], "luck": [2.0]}, {"rating": number("Points.")})


def test_rounds_add_up_to_each_maps_score_and_to_its_halves(run):
    keys, maps = ["match_id", "map_number", "team_id"], TABLES["team_maps"](run)
    rounds = TABLES["rounds"](run).rename(columns={"winner_id": "team_id"})
    won = rounds.groupby([*keys, "winner_side"]).size().unstack(fill_value=0)
    maps = maps.join(won, on=keys).fillna({"attack": 0, "defence": 0})
    assert maps["attack"].add(maps["defence"]).tolist() == maps["team_rounds"].tolist()
    assert maps["attack_won"].tolist() == maps["attack"].tolist()
    assert maps.eval("attack_rounds + defence_rounds == team_rounds + opponent_rounds").all()
    assert maps["attack_rounds"][::2].tolist() == maps["defence_rounds"][1::2].tolist()


def test_vetoes_name_the_team_that_picked_each_map(run):
    vetoes, maps = TABLES["vetoes"](run), TABLES["team_maps"](run)
    picks = set(vetoes.query("action == 'pick'")[["match_id", "team", "map"]].itertuples(index=False))
    picked = set(maps.query("picked")[["match_id", "team", "map"]].itertuples(index=False))
    assert picked
    assert picked <= picks
    assert set(vetoes.query("action == 'remains'")["team"]) == {""}


def test_details_tags_and_countries_belong_to_their_owners(run):
    rows = TABLES["player_details"](run).merge(TABLES["player_maps"](run))
    assert len(rows) == len(run.league.details) > 0
    assert rows.eval("kills_attack + kills_defence == kills").all()
    teams, players = TABLES["teams"](run), TABLES["leaderboard"](run)
    assert teams["tag"].tolist() == run.league.team_tags[teams["team_id"]].tolist()
    assert players["country"].tolist() == run.league.player_countries[players["player_id"]].tolist()


def test_form_is_the_window_models_quality(run):
    window = TABLES["leaderboard_on_day"](run_on(run.league)).query("not provisional")
    form = TABLES["leaderboard_on_day"](run).set_index("player_id")["form"].dropna()
    assert len(form)
    assert form.to_dict() == pytest.approx(window.set_index("player_id")["quality"].to_dict())


@pytest.mark.parametrize("scored", [True, False])
def test_a_series_has_an_mvp_only_if_all_its_maps_have_stats(tmp_path, scored):
    whole, partial = matches.player_maps(1), matches.player_maps(2, "Wrens", "Herons")
    rows = pd.concat([whole, partial[(partial["map_number"] < 3) | (partial["team"] == "Wrens")]])
    matches.load(
        tmp_path / "a.csv", rows if scored else rows.drop(columns=["team_rounds", "opponent_rounds"])
    )
    assert sabr.export("player-series").groupby("match_id")["mvp"].sum().tolist() == [1, 0]


def test_the_stats_are_exported_as_stored(tmp_path):
    sheet = matches.player_maps(acs=201, first_deaths=2)
    matches.load(tmp_path / "a.csv", sheet)
    columns = "map_number player kills deaths assists adr kast first_kills first_deaths acs".split()
    exported, written = (
        rows[columns].sort_values(columns, ignore_index=True) for rows in (sabr.export("player-maps"), sheet)
    )
    pd.testing.assert_frame_equal(exported, written, check_dtype=False)


def test_stored_and_computed_tables_give_the_same_answers(small_store):
    stored = sabr.build("window")
    computed = load_ratings("window", stored.table("summary")["last_day"][0])
    assert (stored.results.stored, computed.results.stored) == (True, False)
    for name in TABLES:
        pd.testing.assert_frame_equal(stored.table(name), computed.table(name), obj=name)
    maps = stored.table("player_maps")
    players = maps["player_id"].iloc[[0, -1]].tolist()
    wanted = maps[maps["player_id"].isin(players) & (maps["map_number"] == 2)].reset_index(drop=True)
    sql = "SELECT * FROM player_maps WHERE player_id IN (?, ?) AND map_number = 2 ORDER BY rowid"
    for ratings in (stored, computed):
        pd.testing.assert_frame_equal(ratings.rows("player_maps", player_id=players, map_number=2), wanted)
        pd.testing.assert_frame_equal(ratings.results.query(["player_maps"], sql, players), wanted)
        assert ratings.rows("player_maps", player_id=[]).empty
