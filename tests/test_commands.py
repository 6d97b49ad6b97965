import io
import os
import subprocess
import sys

import pandas as pd
import pytest

import sabr
from sabr.api.accuracy import STUDIES
from sabr.cli import main
from sabr.pipeline.catalog import EXPORTS
from sabr.settings import Settings, choose_settings
from tests.fixtures import matches
from tests.fixtures.runs import needs_nuts

PLAYER = (
    "as_of player_id player team region role maps rank quality quality_low quality_high utility utility_low "
    "utility_high adr_effect adr_effect_sd kast_effect kast_effect_sd kpr_effect kpr_effect_sd fkpr_effect "
    "fkpr_effect_sd apr_effect apr_effect_sd"
)
PROMISED = {
    "players": PLAYER + " impact impact_low impact_high country pool",
    "trajectories": PLAYER + " hindsight hindsight_low hindsight_high",
    "teams": "as_of team region rank rating_raw rating rating_sd score tag pool",
    "player-maps": "match_id map_number player_id player team team_rating opponent_rating overall "
    "baseline_maps pmr pmr_raw pmr_sd shrinkage performance kills deaths assists adr kast first_kills "
    "first_deaths acs",
    "player-series": "match_id player_id player maps pmr pmr_sd performance",
    "team-maps": "match_id map_number team result_rating performance_rating",
    "forecasts": "match_id date team opponent win_probability",
    "seasons": "season player_id player region events raw_score regional_mean weight shrunk_score "
    "confidence final_score tier",
}


@pytest.fixture
def run(monkeypatch, capfd):
    """Runs `sabr` and gives its exit status or message, and its standard output."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["sabr", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        sys.stdout.flush()
        return stop.value.code, capfd.readouterr().out

    return command


def test_every_export_has_its_promised_columns_and_says_that_it_is_simulated(small_store, run):
    for table, columns in PROMISED.items():
        status, output = run("export", table)
        rows = pd.read_csv(io.StringIO(output))
        assert status == 0
        assert set(columns.split()) <= set(rows)
        assert len(rows)
        assert rows["simulated"].all()


def test_dates_repeat_and_files_take_their_format_from_their_name(small_store, run, tmp_path):
    for name, read in {"a.csv": pd.read_csv, "a.parquet": pd.read_parquet, "a.JSON": pd.read_json}.items():
        run(
            "export",
            "players",
            "--model=window",
            "--as-of",
            "2024-05-31",
            "--as-of",
            "2025-01-20",
            "--all",
            "-o",
            tmp_path / name,
        )
        rows = read(tmp_path / name)
        assert rows.groupby(rows["as_of"].astype(str).str[:10])["provisional"].all().to_dict() == {
            "2024-05-31": False,
            "2025-01-20": True,
        }


def test_real_data_replaces_the_demo_league(tmp_path):
    assert len(sabr.export("teams")) == 72
    matches.load(tmp_path / "a.csv", matches.series())
    assert len(teams := sabr.export("teams")) == 2
    assert "simulated" not in teams


def test_a_csv_keeps_odd_names_but_cannot_run_a_formula(tmp_path, run):
    names = ["+22", "-19RR", "=1+1", "+cmd|' /C calc'!A0"]
    matches.load(tmp_path / "a.csv", matches.series(1, *names[:2]), matches.series(2, *names[2:]))
    assert set(sabr.export("teams")["team"]) == set(names)
    written = pd.read_csv(io.StringIO(run("export", "teams")[1]), dtype=str)
    assert set(written["team"]) == {"+22", "-19RR", "'=1+1", "'+cmd|' /C calc'!A0"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export playerz", "no table called 'playerz'"),
        ("export players --model best", "no model called 'best'"),
        ("export players --as-of 03/04/2025", "like 2026-04-30"),
        ("export players --as-of 2001-01-01", "the first match is on 2024-01-15"),
        ("export players -o out.xls", ".csv, .parquet, .json"),
        ("export players -o nowhere/out.csv", "no folder"),
        ("export teams --drift", "only to the table `trajectories`"),
        ("build --engine slow", "'fast' or 'nuts'"),
        ("build --engine nuts", "--model window"),
        ("build --settings missing.toml", "Cannot read the settings"),
        ("backtest --since 2099-01-01", "nothing to score"),
        ("study luck", "no study called 'luck'"),
        ("check-nuts --stat aces", "no stat called 'aces'"),
        ("simulate --scale 1000", "up to 50"),
    ],
)
def test_a_mistake_gets_one_clear_message(run, arguments, cause):
    assert cause in run(*arguments.split())[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("betta = 1", "no such setting"),
        ("beta = 3", "'beta'"),
        ("team_layer = 'elo'", "glicko2"),
        ("anchor = 2030-01-01", "later than"),
        ("beta: 1", "Cannot read"),
    ],
)
def test_a_mistake_in_a_settings_file_is_named(run, tmp_path, line, cause):
    (tmp_path / "s.toml").write_text(line, encoding="utf-8")
    assert cause in run("export", "players", "--settings", tmp_path / "s.toml")[0]


def test_settings_survive_their_toml_file(tmp_path):
    settings = Settings(beta="fitted", anchor="2025-05-31", team_layer="glicko2", sampler={"draws": 50})
    (tmp_path / "s.toml").write_text(settings.to_toml(), encoding="utf-8")
    assert choose_settings("career", tmp_path / "s.toml") == settings


@needs_nuts
def test_the_nuts_engine_stores_its_diagnostics(small_league, tmp_path, run):
    small_league.rows.query("date < '2024-01-24'").to_parquet(tmp_path / "rows.parquet")
    sabr.import_files(tmp_path / "rows.parquet")
    (tmp_path / "s.toml").write_text(
        "[sampler]\nchains = 2\ntune = 400\ntarget_accept = 0.9", encoding="utf-8"
    )
    assert run("build", "--model", "window", "--engine", "nuts", "--settings", tmp_path / "s.toml")[0] == 0
    sampled = {"model": "window", "engine": "nuts", "settings": tmp_path / "s.toml", "include_unranked": True}
    assert sabr.export("diagnostics", **sampled).eval("r_hat < 1.05 and ess > 100").tolist() == [True] * 5
    both = sabr.export("players", **sampled).merge(
        sabr.export("players", "window", include_unranked=True), on="player_id"
    )
    assert both["kpr_effect_x"].corr(both["kpr_effect_y"]) > 0.99


def test_without_pymc_the_nuts_engine_says_how_to_get_it(run, monkeypatch, tmp_path):
    matches.load(tmp_path / "a.csv", matches.player_maps())
    monkeypatch.delitem(sys.modules, "sabr.players.window.nuts", raising=False)
    for package in ("arviz", "nutpie", "pymc"):
        monkeypatch.setitem(sys.modules, package, None)
    for command in ("build --model window --engine nuts", "check-nuts"):
        assert 'pip install ".[nuts]"' in run(*command.split())[0]


def test_the_career_team_layer_still_answers_to_lineup():
    assert choose_settings("window", team_layer="lineup").team_layer == "career"


def test_output_is_utf_8_whatever_the_locale(tmp_path):
    matches.load(tmp_path / "경기.csv", matches.series(team="올빼미"))
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for command, text in {"imports": "경기", "export teams": "올빼미"}.items():
        output = subprocess.check_output([sys.executable, "-m", "sabr", *command.split()], env=environment)
        assert text in output.decode("utf-8")


def test_help_names_every_table_and_study(run):
    for command, names in {"export": EXPORTS, "study": STUDIES}.items():
        text = "".join(run(command, "--help")[1].split())
        assert all(name in text for name in names)


def test_help_imports_no_numerical_library():
    timing = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sabr", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in timing.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "scipy", "duckdb", "pyarrow", "streamlit"}
