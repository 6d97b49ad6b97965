import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import league, load, player_maps, results, save, series

LATER = "2025-06-20"


def test_a_name_joins_the_id_that_carries_it(tmp_path):
    load(tmp_path / "a.csv", player_maps(2, date=LATER).drop(columns="player_id"))
    load(tmp_path / "b.csv", series(3, "OWLS", "Kites", team_id=1, opponent_id=2), player_maps(1))
    stored = league()
    assert stored.team_names.to_dict() == {"1": "Owls", "2": "Kites"}
    assert stored.player_names.index.tolist() == [str(team + seat) for team in (10, 20) for seat in range(5)]


def test_namesakes_stay_two_and_a_row_without_id_goes_by_team(tmp_path):
    twins = {"owls0": "Otto", "kites0": "Otto", "herons0": "Otto"}
    load(tmp_path / "a.csv", player_maps(1).replace(twins))
    rows = [player_maps(2, "Owls", "Wrens", date=LATER), player_maps(3, "Herons", "Wrens", date=LATER)]
    report = load(tmp_path / "b.csv", *(frame.replace(twins).drop(columns="player_id") for frame in rows))
    maps_played = league().player_maps["player_id"].value_counts()
    assert maps_played[["10", "20", "otto"]].tolist() == [6, 3, 3]
    assert "2 players are called Otto" in report.summary()


def test_a_files_own_ids_are_refused_or_kept_apart(tmp_path):
    load(tmp_path / "pros.csv", player_maps(1))
    ours = player_maps(1, date=LATER).assign(player=lambda rows: "amateur " + rows["player"])
    with pytest.raises(SabrError, match=r"10 of the 10 player ids .* --separate-ids"):
        load(tmp_path / "ours.csv", ours)
    assert load(tmp_path / "ours.csv", ours, separate_ids=True).added == 1
    assert league().player_names[["10", "own-10"]].tolist() == ["owls0", "amateur owls0"]


def test_a_files_own_team_ids_are_refused(tmp_path):
    load(tmp_path / "pros.csv", series(1, team_id=1, opponent_id=2))
    with pytest.raises(SabrError, match="2 of the 2 team ids"):
        load(tmp_path / "ours.csv", series(2, "Herons", "Wrens", team_id=1, opponent_id=2))


def test_the_odd_changed_handle_is_a_rename(tmp_path):
    load(tmp_path / "new.csv", player_maps(2, date=LATER).replace({"owls0": "hoot"}))
    load(tmp_path / "old.csv", player_maps(1))
    assert league().player_names["10"] == "hoot"


@pytest.mark.parametrize("order", [1, -1])
def test_shared_matches_outrank_an_equal_name(tmp_path, order):
    new = save(tmp_path / "new.csv", series(1), series(2, date=LATER))
    old = save(
        tmp_path / "old.csv",
        series(1, "Red Kites", "Barn Birds", (1, 2), date="2025-03-15"),
        series(3, "Barn Birds", "Wrens", date="2024-01-01"),
        series(4, "Owls", "Wrens", date="2024-02-01"),
    )
    for path in [new, old][::order]:
        data.import_files(path)
    stored = league()
    teams = {row.match_id: {row.team_id, row.opponent_id} for row in stored.series.itertuples()}
    assert (len(teams), len(stored.team_names)) == (4, 4)
    assert teams["1"] == teams["2"]
    assert stored.team_names[list(teams["2"] & teams["3"])].tolist() == ["Owls"]
    assert not teams["2"] & teams["4"]
    assert "2 teams are called Owls" in load(tmp_path / "third.csv", series(5, "Owls", "Wrens")).summary()


def test_ids_do_not_move_when_more_is_imported(tmp_path):
    load(tmp_path / "new.csv", series(1))
    load(tmp_path / "old.csv", series(1, "Barn Birds"), series(2, "Owls", "Wrens", date="2021-01-01"))
    assert league().series[["team_id", "opponent_id"]].to_numpy().tolist() == [
        ["owls~2", "wrens"],
        ["owls", "kites"],
    ]


def test_one_corrected_row_does_not_fuse_two_teams(tmp_path):
    rest = [series(2), series(3, "Owls", "Wrens")]
    load(tmp_path / "a.csv", series(1), *rest)
    load(tmp_path / "a.csv", series(1, "Owls", "Wrens"), *rest)
    assert [{row[1], row[4]} - {"Owls"} for row in results()] == [{"Wrens"}, {"Kites"}, {"Wrens"}]


@pytest.mark.parametrize("other", [series(1, date=LATER), series(1, "Herons", "Wrens", (2, 0))])
def test_a_reused_match_id_overwrites_nothing(tmp_path, other):
    load(tmp_path / "a.csv", series(1))
    report = load(tmp_path / "b.csv", other, series(2))
    assert (report.added, report.replaced) == (1, 0)
    assert "that id belongs to Kites 1-2 Owls on 2025-03-14" in report.conflicts[0]
    assert results() == [("1", "Kites", 1, 2, "Owls"), ("2", "Kites", 1, 2, "Owls")]


def test_a_merge_is_listed_outlasts_a_change_of_id_and_is_undone(tmp_path):
    load(tmp_path / "a.csv", series(1, "Barn Birds"), series(2, date=LATER))
    merge = data.merge_teams("barn birds", "Owls")
    assert data.imports()["source"].iloc[-1] == "Merge of team Barn Birds into Owls"
    load(tmp_path / "b.csv", series(2, date=LATER, team_id=1, opponent_id=2))
    assert league().team_names.to_dict() == {"1": "Owls", "2": "Kites"}
    data.undo(merge)
    assert league().team_names.tolist() == ["Owls", "Kites", "Barn Birds"]


def test_merging_players(tmp_path):
    rows = [player_maps(1), player_maps(2, date=LATER).replace({"owls0": "hoot"})]
    load(tmp_path / "a.csv", *(frame.drop(columns="player_id") for frame in rows))
    data.merge_players("owls0", "hoot")
    assert league().player_maps["player_id"].value_counts()["hoot"] == 6


@pytest.mark.parametrize(
    ("other", "message"), [("Kites", "in the same match"), ("OWLS", "already the same"), ("Emus", "no team")]
)
def test_a_merge_that_cannot_be_is_refused(tmp_path, other, message):
    load(tmp_path / "a.csv", series(1))
    snapshot = current_snapshot()
    with pytest.raises(SabrError, match=message):
        data.merge_teams("Owls", other)
    assert current_snapshot() == snapshot
