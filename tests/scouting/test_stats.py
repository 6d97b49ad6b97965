"""The stat finder against the same sums done in pandas, on the rows that were imported."""

import io
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import sabr
from sabr import stats
from sabr.cli import main
from sabr.sources.simulated import simulate
from tests.fixtures import matches

IDS = {"player": "player_id", "team": "team_id", "agent": "agent", "map": "map", "event": "event"}
GAME = ["match_id", "map_number"]
HOLED = ["deaths", "adr", "kast", "first_kills", "acs", "two_kills"]


@pytest.fixture(scope="module")
def imported(small_league, tmp_path_factory):
    """A store and its rows: a tenth of some stats are missing, and so are some players."""
    random, folder = np.random.default_rng(1), tmp_path_factory.mktemp("stats")
    rows = small_league.rows.dropna(subset="player").sample(frac=0.98, random_state=1).sort_index()
    rows = rows.drop(
        columns=[*rows.filter(regex="_attack$|_defence$"), "three_kills", "four_kills", "five_kills"]
    )
    rows[HOLED] = rows[HOLED].mask(random.random((len(rows), len(HOLED))) < 0.1)
    rows.to_parquet(folder / "rows.parquet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(folder))
        sabr.import_files(folder / "rows.parquet")
    return folder, rows.assign(rounds=rows["team_rounds"] + rows["opponent_rounds"])


@pytest.fixture
def rows(imported, monkeypatch):
    monkeypatch.setenv("SABR_HOME", str(imported[0]))
    return imported[1]


def by_hand(rows, by, picks):
    """`picks` says that a map counts once for each row, as it does for an agent."""
    keys = [IDS[key] for key in by]

    def total(values, among=rows):
        return values.groupby([among[key] for key in keys]).sum(min_count=1)

    def ratio(top, bottom):
        both = top.notna() & bottom.notna()
        return total(top.where(both)) / total(bottom.where(both)).replace(0, np.nan)

    played = rows if picks else rows.drop_duplicates([*keys, *GAME])
    return pd.DataFrame(
        {
            "maps": played.groupby(keys).size(),
            "rounds": total(played["rounds"], played),
            **{count: total(rows[count]) for count in ("kills", "deaths", "assists")},
            "kd": ratio(rows["kills"], rows["deaths"]),
            "kpr": ratio(rows["kills"], rows["rounds"]),
            "apr": ratio(rows["assists"], rows["rounds"]),
            "fkpr": ratio(rows["first_kills"], rows["rounds"]),
            **{rate: ratio(rows[rate] * rows["rounds"], rows["rounds"]) for rate in ("adr", "acs", "kast")},
        }
    )


def assert_same(found, expected):
    found = found.set_index(expected.index.names)[expected.columns].sort_index()
    assert found.index.tolist() == expected.index.tolist()
    np.testing.assert_allclose(found.astype(float), expected.astype(float), rtol=1e-9)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    by=st.lists(st.sampled_from(list(IDS)), min_size=1, max_size=3, unique=True),
    filters=st.sets(
        st.sampled_from(["event", "team", "opponent", "player", "agent", "map", "patch"]), max_size=3
    ),
    days=st.tuples(st.none() | st.integers(0, 300), st.none() | st.integers(0, 300)),
    place=st.integers(0, 9000),
    min_maps=st.integers(1, 4),
)
def test_any_query_agrees_with_pandas(rows, by, filters, days, place, min_maps):
    example, day = rows.iloc[place], rows["date"].dt.normalize()
    asked = {name: example[name] for name in filters}
    kept = (rows[list(asked)] == pd.Series(asked)).all(axis=1)
    if days[0] is not None:
        asked["since"] = day.iloc[place] - pd.Timedelta(days=days[0])
        kept &= day >= asked["since"]
    if days[1] is not None:
        asked["until"] = day.iloc[place] + pd.Timedelta(days=days[1])
        kept &= day <= asked["until"]
    expected = by_hand(rows[kept], by, picks="agent" in {*by, *filters})
    assert_same(stats(by, min_maps=min_maps, **asked), expected[expected["maps"] >= min_maps])


def test_performance_is_weighted_by_rounds(rows):
    rated = (
        sabr.export("player-maps").merge(rows[[*GAME, "player_id", "rounds"]]).dropna(subset="performance")
    )
    sums = rated.assign(top=rated["performance"] * rated["rounds"]).groupby("agent")[["top", "rounds"]].sum()
    assert_same(stats("agent"), (sums["top"] / sums["rounds"]).to_frame("performance"))


def test_multi_kills_come_with_the_maps_that_have_them(rows):
    expected = rows.groupby("player_id")["two_kills"].agg(multi_kill_maps="count", two_kills="sum")
    assert_same(stats("player", min_maps=5), expected[rows.groupby("player_id").size() >= 5])


def test_a_region_is_that_of_the_teams_but_international_means_the_events(rows):
    home = rows[rows["event_region"] == "EMEA"]
    assert set(stats("team", region="emea")["team_id"]) == set(home["team_id"])
    abroad = rows[rows["event_region"] == "International"]
    assert_same(stats("team", region="International"), by_hand(abroad, ["team"], picks=False))


def test_as_of_leaves_out_later_matches(rows):
    day = rows["date"].iloc[3000].normalize()
    assert_same(stats("team", as_of=day), by_hand(rows[rows["date"].dt.normalize() <= day], ["team"], False))


def test_the_command_takes_several_keys_and_loose_spellings(rows, monkeypatch, capsysbinary):
    monkeypatch.setattr(sys, "argv", "sabr stats --by team map --agent kayo --min-maps 2".split())
    with pytest.raises(SystemExit, match="0"):
        main()
    found = pd.read_csv(io.BytesIO(capsysbinary.readouterr().out), dtype={"team_id": str})
    expected = by_hand(rows[rows["agent"] == "KAY/O"], ["team", "map"], picks=True)
    assert_same(found, expected[expected["maps"] >= 2])
    assert found["simulated"].all()


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"by": "weapon"}, "Cannot group by weapon"),
        ({"team": "'; DROP TABLE teams; --"}, "No team is called"),
        ({"map": "Dust"}, "no map 'Dust'"),
        ({"event": "Sim"}, "More than one event"),
        ({"side": "left"}, "attack; defence"),
        ({"since": "2025-02-01", "until": "2025-01-01"}, "is after the last"),
    ],
)
def test_a_filter_that_cannot_be_meant_is_refused(rows, asked, message):
    with pytest.raises(sabr.SabrError, match=message):
        stats(**asked)


def test_without_rounds_a_sides_length_is_estimated(tmp_path):
    # A 13-3 map: twelve rounds of attack and four of defence, with as much fighting in each round.
    sheet = matches.player_maps(scores=[(13, 3)]).query("team == 'Owls'")
    attack = sheet.assign(side="attack", kills=9, deaths=3, adr=160)
    matches.load(tmp_path / "sides.csv", attack, sheet.assign(side="defence", kills=1, deaths=3, adr=80))
    figures = ["maps", "rounds", "kills", "kpr", "adr"]
    assert stats("team", side="attack")[figures].to_numpy().tolist() == [[1, 12, 45, 0.75, 160]]
    assert stats("team", side="defense")[figures].to_numpy().tolist() == [[1, 4, 5, 0.25, 80]]


def test_with_rounds_a_side_is_counted_exactly():
    league = simulate(0).league  # The demo, which an empty store shows.
    rounds, details = league.rounds, league.details
    played_on = league.maps["map"].to_numpy()
    by_round = (rounds["winner_side"] == "attack").groupby(played_on[rounds["game"]])
    by_row = details["kills_attack"].groupby(played_on[league.player_maps["game"].to_numpy()[details["row"]]])
    expected = pd.DataFrame(
        {"rounds": by_round.size(), "round_win_rate": by_round.mean(), "kills": by_row.sum()}
    )
    expected["kpr"] = expected["kills"] / (5 * expected["rounds"])
    assert_same(stats("map", side="attack"), expected.rename_axis("map"))
