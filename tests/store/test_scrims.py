import pytest

from sabr.api import data
from sabr.errors import SabrError
from tests.fixtures.matches import assert_same_league, league, load, player_maps
from tests.store.sheets import match, sizes


def test_without_scrims_nothing_shows_of_them(tmp_path):
    load(tmp_path / "league.csv", player_maps(1, team_id=None, vlr_rating=1.0))
    official = league()
    secret = player_maps(2, "Owls", "Wrens", date="2025-06-01", kind="scrim", country="se")
    load(tmp_path / "secret.csv", secret.replace({"owls0": "smurf", "Owls": "OWLS"}))
    data.rename_team("Wrens", "Trial five")
    assert_same_league(league(), official)
    assert (league().player_countries == "").all()
    assert sizes(scrims=True) == (2, 60, 3, 15)
    assert data.imports(scrims=False)["source"].tolist() == ["league.csv"]
    assert (data.credit(), data.credit(scrims=True)) == ("vlr.gg", "the user's own records; vlr.gg")
    with pytest.raises(SabrError, match="no import 2"):
        data.imports(2, scrims=False)


def test_a_file_of_scrims_stays_one_in_its_next_version(tmp_path):
    load(tmp_path / "log.csv", match(1), scrims=True)
    load(tmp_path / "log.csv", match(1), match(2, day=9))
    assert (sizes()[0], sizes(scrims=True)[0]) == (0, 2)


def test_an_import_can_be_marked_as_scrims_afterwards_and_back(tmp_path):
    load(tmp_path / "log.csv", match(1))
    mark = data.mark_scrims(1)
    assert (sizes()[0], len(data.imports(scrims=False))) == (0, 0)
    data.undo(mark)
    assert sizes()[0] == 1
