import subprocess
import sys

from typer.testing import CliRunner

from sabr.cli import app
from tests.fixtures.matches import league, save, series


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_import_list_merge_and_undo(tmp_path):
    path = save(tmp_path / "a.csv", series(1, date="03/04/2025"), series(2, "Wrens"), series(3, score=(0, 0)))
    assert "nothing was written" in run("import", path, "--day-first", "--preview").stderr
    imported = run("import", path, "--day-first", "--id-prefix", "club")
    assert imported.stdout == ""
    assert "2 series added" in imported.stderr
    assert "forfeit (1)" in imported.stderr
    assert league().series["match_id"].tolist() == ["club-2", "club-1"]
    run("merge", "Wrens", "Owls")
    assert len(league().team_names) == 2
    assert "Merge of team Wrens into Owls" in run("imports").stdout
    run("undo", 2)
    assert len(league().team_names) == 3


def test_template_goes_to_standard_output():
    assert run("template", "series").stdout.startswith("match_id,date,team,opponent,team_maps,opponent_maps")


def test_a_mistake_is_one_line_and_a_failure():
    command = [sys.executable, "-c", "from sabr.cli import main; main()", "import", "absent.csv"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (1, "sabr: There is no file or folder absent.csv.\n")
