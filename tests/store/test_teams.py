import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot
from tests.fixtures.matches import league, load, results
from tests.store.sheets import five, match, result, sizes, together

SEASON = [result(1), result(2, "Owls", "Wrens", day=8)]
AS_BARN_BIRDS = [rows.replace({"Owls": "Barn Birds"}) for rows in SEASON]


def teams_of(stored):
    return {row.match_id: {row.team_id, row.opponent_id} for row in stored.series.itertuples()}


def test_a_name_joins_the_id_that_carries_it_and_does_not_rename_it(tmp_path):
    together(tmp_path, result(2, "OWLS", day=90), result(3, team_id=1, opponent_id=2))
    assert league().team_names.to_dict() == {"1": "Owls", "2": "Kites"}


def test_a_files_own_team_ids_are_refused(tmp_path):
    with pytest.raises(data.ForeignIdsError, match="2 of the 2 team ids"):
        together(
            tmp_path,
            result(1, team_id=1, opponent_id=2),
            result(2, "Herons", "Wrens", team_id=1, opponent_id=2),
        )


@pytest.mark.parametrize("order", [1, -1])
def test_shared_matches_show_a_rename_and_outrank_an_equal_name(tmp_path, order):
    old = [*AS_BARN_BIRDS, result(3, "Barn Birds", "Emus", day=-400), result(4, "Owls", "Emus", day=-300)]
    report = together(tmp_path, *[SEASON, old][::order])
    teams = teams_of(league())
    assert len(teams) == 4
    assert teams["1"] & teams["2"] & teams["3"]
    assert not teams["1"] & teams["4"]
    assert "is taken to be" in report.summary()


def test_one_shared_match_is_no_rename_but_a_suggestion(tmp_path):
    again = match(1, "Barn Birds", ours=five("Owls"))
    report = together(tmp_path, [match(1), match(2, "Owls", "Wrens", day=8)], again)
    assert sizes() == (2, 40, 4, 15)
    assert [(it.kind, it.id, it.into_id) for it in report.suggestions] == [("team", "barn-birds", "owls")]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ([], [result(3, "Barn Birds", "Owls", day=20)]),
        ([result(3, "Owls", "Emus", day=20)], [result(4, "Barn Birds", "Rooks", day=20)]),
    ],
    ids=["each other", "at the same time"],
)
def test_teams_that_played_each_other_or_at_the_same_time_are_no_rename(tmp_path, ours, theirs):
    together(tmp_path, [*SEASON, result(9, day=30), *ours], [*AS_BARN_BIRDS, *theirs])
    assert {"Owls", "Barn Birds"} <= set(league().team_names)


def test_a_name_that_two_teams_have_had_means_the_one_that_was_active_then(tmp_path):
    known = [
        result(n, day=day, team_id=team_id, opponent_id=9) for n, day, team_id in [(1, -900, 1), (2, 0, 2)]
    ]
    together(tmp_path, known, [result(3, "Owls", "Wrens", day=-850), result(4, "Owls", "Wrens", day=30)])
    teams = teams_of(league())
    assert (teams["3"], teams["4"]) == ({"1", "wrens"}, {"2", "wrens"})


def test_a_sponsors_name_is_no_second_team_but_a_branch_is(tmp_path):
    load(
        tmp_path / "a.csv", result(1), result(2, "Bank Owls (Owls)", day=5), result(3, "Owls (Brazil)", day=9)
    )
    assert sorted(league().team_names) == ["Kites", "Owls", "Owls (Brazil)"]


def test_a_merge_joins_shared_matches_outlasts_a_change_of_id_and_is_undone(tmp_path):
    together(tmp_path, result(1, "Barn Birds"), [result("x"), result(2, day=90)])
    merge = data.merge_teams("barn birds", "Owls")
    assert data.imports()["source"].iloc[-1] == "Merge of team Barn Birds into Owls"
    load(tmp_path / "b.csv", result(2, day=90, team_id=1, opponent_id=2))
    assert (len(results()), league().team_names.to_dict()) == (2, {"1": "Owls", "2": "Kites"})
    data.undo(merge)
    assert sizes() == (3, 0, 3, 0)


def test_a_new_name_holds_for_later_files_under_either_name(tmp_path):
    load(tmp_path / "a.csv", result(1))
    rename = data.rename_team("owls", "Night Owls")
    together(tmp_path, result(2, day=9), result(3, "Night Owls", day=19))
    assert sorted(league().team_names) == ["Kites", "Night Owls"]
    data.undo(rename)
    assert sorted(data.names("team")["name"]) == ["Kites", "Night Owls", "Owls"]


def test_an_edit_that_cannot_be_is_refused(tmp_path):
    load(tmp_path / "a.csv", result(1))
    snapshot = current_snapshot()
    for other, message in [("Kites", "in the same match"), ("OWLS", "already the same"), ("Emus", "no team")]:
        with pytest.raises(SabrError, match=message):
            data.merge_teams("Owls", other)
    for name, message in [("kites", "merge them"), (" ", "1 to 100"), ("x" * 101, "1 to 100")]:
        with pytest.raises(SabrError, match=message):
            data.rename_team("Owls", name)
    assert current_snapshot() == snapshot


def test_another_spelling_of_a_name_is_suggested_as_a_merge(tmp_path):
    load(tmp_path / "a.csv", result(1, "Águilas FC"))
    report = load(tmp_path / "b.csv", result(7, "Aguilas F.C.", day=30))
    assert [(one.name, one.into_name) for one in report.suggestions] == [("Aguilas F.C.", "Águilas FC")]
