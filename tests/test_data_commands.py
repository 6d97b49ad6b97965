import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from sabr.cli import app
from sabr.errors import SabrError
from tests.fixtures.matches import league, player_maps, save, series


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_import_list_edit_undo_and_redo(tmp_path):
    path = save(tmp_path / "a.csv", series(1, date="03/04/2025"), series(2, "Wrens"), series(3, score=(0, 0)))
    with pytest.raises(SabrError, match="--day-first or --month-first"):
        run("import", path)
    assert "nothing was written" in run("import", path, "--day-first", "--preview").stderr
    imported = run("import", path, "--day-first", "--id-prefix", "club")
    assert imported.stdout == ""
    assert "2 series added" in imported.stderr
    assert "forfeit (1)" in imported.stderr
    assert league().series["match_id"].tolist() == ["club-2", "club-1"]
    run("merge", "Wrens", "Owls")
    run("rename", "Kites", "Red Kites")
    run("mark-scrims", 1)
    assert "Merge of team Wrens into Owls" in run("imports").stdout
    run("undo", 2)
    assert len(league(scrims=True).team_names) == 3
    run("redo", 2)
    assert league(scrims=True).team_names.tolist() == ["Red Kites", "Owls"]
    assert league().series.empty


def test_what_was_set_aside_is_reported_and_listed_unless_strict_refuses_it(tmp_path):
    rows = player_maps()
    rows.loc[4, "kills"] = -3
    path = save(tmp_path / "a.csv", rows)
    with pytest.raises(SabrError, match="row 6"):
        run("import", path, "--strict")
    assert "Set aside: 1 value; `sabr imports 1` lists" in run("import", path).stderr
    header, line = run("imports", 1).stdout.lstrip("\ufeff").splitlines()
    assert header == "file,row,column,value,reason"
    assert re.match("a.csv,6,kills,'?-3,", line)


def test_template_goes_to_standard_output():
    assert run("template", "series").stdout.startswith("match_id,date,team,opponent,team_maps,opponent_maps")


def test_a_mistake_is_one_line_and_a_failure():
    command = [sys.executable, "-c", "from sabr.cli import main; main()", "import", "absent.csv"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (1, "sabr: There is no file or folder absent.csv.\n")
