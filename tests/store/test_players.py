import pytest

from sabr.api import data
from sabr.errors import SabrError
from tests.fixtures.matches import league, load, player_maps
from tests.store.sheets import five, maps_played, match, sizes, together, with_ids

PRO = with_ids(match(1, ours=["Otto", *five("Owls")[1:]]))


def ottos(match_id, team="Herons", opponent="Wrens", day=40, mates=None, **more):
    return match(match_id, team, opponent, day, ours=["otto", *(mates or five(team)[1:])], **more)


@pytest.mark.parametrize(
    "amateur",
    [
        ottos(2, "Owls", mates=five("Juniors")[1:]),
        ottos(2, mates=["owls1", *five("Herons")[2:]]),
        ottos(2, opponent="Kites"),
    ],
    ids=["team", "team-mate", "opponents"],
)
def test_a_name_joins_a_known_player_through_a_tie_and_does_not_rename_them(tmp_path, amateur):
    together(tmp_path, amateur, PRO)
    assert maps_played("Otto") == [4]


def test_a_stranger_stays_apart_until_the_suggested_merge(tmp_path):
    load(tmp_path / "league.csv", PRO)
    report = load(tmp_path / "club.csv", ottos(2))
    assert sizes() == (2, 40, 4, 20)
    [suggested] = data.suggestions()
    assert report.suggestions == (suggested,)
    assert f"sabr merge --players otto {PRO['player_id'][0]}" in report.summary()
    data.merge_players(suggested.id, suggested.into_id)
    assert (maps_played("Otto"), data.suggestions()) == ([4], [])


def test_borrowed_handles_do_not_vouch_for_each_other_while_the_pros_are_playing(tmp_path):
    later = with_ids(match(3, day=90, ours=["Otto", *five("Owls")[1:]]))
    together(tmp_path, [PRO, later], ottos(2, mates=["kites0", *five("Herons")[2:]]))
    assert (maps_played("Otto"), maps_played("kites0")) == ([4], [2, 4])


def test_a_whole_career_follows_its_one_tie(tmp_path):
    together(tmp_path, [ottos(2, day=-300), ottos(3, "Emus", "Kites", day=-100)], PRO)
    assert maps_played("Otto") == [6]


def test_namesakes_on_one_map_are_two_and_keep_their_team_mates(tmp_path):
    meeting = ottos(1, "Owls", "Kites", day=1, theirs=["otto", *five("Kites")[1:]])
    load(
        tmp_path / "a.csv",
        meeting,
        ottos(2, "Owls", day=5, maps=3),
        ottos(3, "Emus", "Rooks", mates=five("Kites")[1:]),
    )
    assert maps_played("otto") == [4, 5]


def test_a_name_that_starts_for_two_teams_at_once_is_two_players(tmp_path):
    load(
        tmp_path / "a.csv",
        ottos(1, date="2025-03-01 18:00"),
        ottos(2, "Owls", "Kites", date="2025-03-01 18:00"),
    )
    assert maps_played("otto") == [2, 2]


def test_a_row_without_an_id_goes_to_the_namesake_of_its_team(tmp_path):
    other = with_ids(ottos(2)).replace({"otto": "Otto"})
    other.loc[other["player"] == "Otto", "player_id"] = 7
    together(tmp_path, [PRO, other], [ottos(3, day=50, maps=3), ottos(4, "Owls", "Emus", day=60, maps=1)])
    assert maps_played("Otto") == [3, 5]


@pytest.mark.parametrize("order", [1, -1])
def test_tagged_names_on_a_scoreboard_are_the_known_players(tmp_path, order):
    scoreboard = match(1, ours=["Otto", *five("Owls")[1:]]).query("team == 'Owls'")
    together(tmp_path, *[PRO, scoreboard.assign(player="OWL " + scoreboard["player"])][::order])
    assert sorted(league().player_names) == sorted(PRO["player"].unique())


def test_correcting_who_played_fuses_nobody(tmp_path):
    season = [match(1), match(2, day=9, ours=["sub", *five("Owls")[1:]])]
    together(tmp_path, season, season[0].replace({"owls0": "sub"}))
    assert (maps_played("owls0"), maps_played("sub")) == ([], [4])


def test_the_odd_changed_handle_is_a_rename(tmp_path):
    together(tmp_path, player_maps(2, date="2025-06-20").replace({"owls0": "hoot"}), player_maps(1))
    assert league().player_names["10"] == "hoot"


def test_a_files_own_ids_are_refused_or_kept_apart(tmp_path):
    load(tmp_path / "pros.csv", player_maps(1))
    ours = player_maps(2, date="2025-06-20").assign(player=lambda rows: "amateur " + rows["player"])
    with pytest.raises(data.ForeignIdsError, match="10 of the 10 player ids"):
        load(tmp_path / "ours.csv", ours)
    assert load(tmp_path / "ours.csv", ours, separate_ids=True).added == 1
    assert league().player_names[["10", "own-10"]].tolist() == ["owls0", "amateur owls0"]
    with pytest.raises(SabrError, match="in the same match"):
        data.merge_players("owls0", "kites0")
