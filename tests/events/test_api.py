import io

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import sabr
from sabr.api import previews
from sabr.api.ratings import load_ratings
from sabr.cli import app
from sabr.evaluation.event_forecasts import title_options, veto_options

CUP, LAST_CUP = "Sim 2026 World Cup", "Sim 2025 World Cup"


@pytest.fixture(scope="module")
def demo_home(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(autouse=True)
def home(demo_home, monkeypatch):
    monkeypatch.setenv("SABR_HOME", str(demo_home))


@pytest.fixture
def teams():
    return sabr.export("teams")["team"].head(8).tolist()


def test_the_command_repeats_the_functions_numbers(teams):
    result = CliRunner().invoke(app, ["bracket", *teams, "--format", "swiss"])
    written = pd.read_csv(io.StringIO(result.stdout))
    np.testing.assert_allclose(written["first"], sabr.bracket(teams, "swiss")["first"])
    assert set(written["team"]) == set(teams)
    assert written["simulated"].all()


@pytest.mark.parametrize(("best_of", "length"), [(1, 1), (3, 3), (None, 5)])
def test_a_final_between_two_teams_has_their_odds(teams, best_of, length):
    found = sabr.bracket([teams[0], teams[7]], "single", best_of).set_index("team")["first"]
    odds = sabr.odds(teams[0], teams[7]).set_index("best_of")["win_probability"]
    assert found[teams[0]] == pytest.approx(odds[length], abs=0.01)


def test_fixtures_have_the_odds_of_their_teams():
    fixture = sabr.export("fixtures").iloc[0]
    odds = sabr.odds(fixture["team"], fixture["opponent"]).set_index("best_of")["win_probability"]
    assert fixture["win_probability"] == pytest.approx(odds[fixture["best_of"]])


def test_a_fixed_win_lifts_the_winner():
    winner, loser = sabr.export("fixtures").iloc[0][["team", "opponent"]]
    before, after = (
        sabr.bracket(event=CUP, winners=fixed).set_index("team")["first"] for fixed in ([], [(winner, loser)])
    )
    assert after[winner] > before[winner] and after[loser] < before[loser]


def test_a_stored_event_keeps_its_format_and_says_so():
    table = sabr.bracket(event=CUP, format="single")
    assert table.equals(sabr.bracket(event=CUP))
    assert "its own format" in table.attrs["assumed"][-1]


def test_a_date_rewinds_an_event():
    final = load_ratings().rows("series", event=LAST_CUP).iloc[-1]
    champion = final["team"] if final["team_maps"] > final["opponent_maps"] else final["opponent"]
    eve = (final["date"] - pd.Timedelta(days=1)).date()
    assert sabr.bracket(event=LAST_CUP).iloc[0][["team", "first"]].tolist() == [champion, 1]
    assert sabr.export("events").set_index("event").at[LAST_CUP, "champion"] == champion
    assert 0 < sabr.bracket(event=LAST_CUP, as_of=eve).set_index("team").at[champion, "first"] < 1
    assert sabr.export("events", as_of=eve).set_index("event").at[LAST_CUP, "champion"] == ""
    assert CUP not in set(sabr.export("fixtures", as_of=eve)["event"])


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda teams: sabr.bracket(), "either"),
        (lambda teams: sabr.bracket(teams[:1]), "2 to 64"),
        (lambda teams: sabr.bracket([*teams, teams[0]]), "named once"),
        (lambda teams: sabr.bracket([*teams, "Nobody"]), "Nobody"),
        (lambda teams: sabr.bracket(teams, "ladder"), "round-robin"),
        (lambda teams: sabr.bracket(teams, best_of=4), "1, 3, 5 or 7"),
        (lambda teams: sabr.bracket(teams, winners=[teams[:2]]), "certain to meet"),
        (lambda teams: sabr.bracket(event="2026 world cup"), f"Did you mean '{CUP}'"),
    ],
)
def test_bad_requests_say_why(teams, call, reason):
    with pytest.raises(sabr.SabrError, match=reason):
        call(teams)


@pytest.mark.parametrize(
    ("options", "bins"), [(title_options, [0.05, 0.1, 0.2, 0.35]), (veto_options, [0.1, 0.3, 0.5, 0.7])]
)
def test_forecasts_are_calibrated_in_a_simulated_league(options, bins):
    rows = options(load_ratings().run, pd.Timestamp("2024-07-01"))
    assert rows["case"].nunique() > 40
    for _, group in rows.groupby(np.searchsorted(bins, rows["SABR"])):
        chance = group["SABR"]
        standard_error = np.sqrt((chance * (1 - chance)).sum()) / len(group)
        assert group["chosen"].mean() == pytest.approx(chance.mean(), abs=3 * standard_error)
    came_true = rows[rows["chosen"]]
    assert np.log(came_true["SABR"] / came_true["Uniform"]).mean() > 0


def test_recent_records_agree_with_the_rounds():
    ratings = load_ratings()
    ids, day = ratings.table("teams")["team_id"][:2].tolist(), ratings.run.day
    found = previews.recent_records(ratings, ids, day).set_index("team_id").loc[ids[0]].sum(numeric_only=True)
    maps = ratings.rows("team_maps", team_id=ids[0])
    maps = maps[maps["date"] >= day - previews.RECENT]
    rounds = sabr.export("rounds").merge(maps[["match_id", "map_number"]])
    won, by_attack = rounds["winner_id"] == ids[0], rounds["winner_side"] == "attack"
    assert found["maps_won"] == (maps["team_rounds"] > maps["opponent_rounds"]).sum()
    assert (found["attack_won"], found["attack"]) == ((won & by_attack).sum(), (won == by_attack).sum())
    assert found["attack_won"] + found["defence_won"] == won.sum()
    assert found["pistol_won"] == won[rounds["round"].isin([1, 13])].sum()
