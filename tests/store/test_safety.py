import errno
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

from sabr.api import data
from sabr.errors import SabrError
from sabr.store.facts import current_snapshot, read_league
from sabr.store.ledger import open_ledger
from tests.fixtures.matches import league, load, player_maps, save, series
from tests.store.sheets import result

# Dies without any clean-up, with some of the new file's tables written.
DIE_IN_MID_WRITE = """
import os, sys
from sabr.api import data
from sabr.store.ledger import Ledger

write = Ledger._write

def fatal(ledger, database, names):
    write(ledger, database, names)
    os._exit(9)

Ledger._write = fatal
data.import_files(sys.argv[1:]) if sys.argv[1:] else data.imports()
"""


def test_a_kill_in_mid_write_leaves_the_last_good_store(tmp_path, home):
    load(tmp_path / "a.csv", player_maps(1))
    snapshot = current_snapshot()
    second = save(tmp_path / "b.csv", player_maps(2))
    assert subprocess.run([sys.executable, "-c", DIE_IN_MID_WRITE, second]).returncode == 9
    assert list(home.glob("data/unfinished*"))
    assert current_snapshot() == snapshot
    assert data.import_files(second).added == 1
    assert len(league().series) == 2
    assert not list(home.glob("data/unfinished*"))


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), duckdb.IOException("No space")])
def test_a_full_disk_leaves_the_last_good_store(tmp_path, monkeypatch, error):
    def fail(*_):
        raise error

    load(tmp_path / "a.csv", series(1))
    monkeypatch.setattr(Path, "rename", fail)
    with pytest.raises(SabrError, match=r"No space.*unchanged"):
        load(tmp_path / "b.csv", series(2))
    assert len(league().series) == 1


def test_imports_at_once_all_land_while_readers_see_whole_leagues(tmp_path):
    load(tmp_path / "0.csv", player_maps(0))
    paths = [save(tmp_path / f"{n}.csv", player_maps(n)) for n in (1, 2)]
    command = [sys.executable, "-c", "from sabr.cli import main; main()", "import"]
    importers = [subprocess.Popen([*command, path], stderr=subprocess.DEVNULL) for path in paths]

    def browse(_):
        sizes = set()
        while not sizes or any(importer.poll() is None for importer in importers):
            stored = league()
            sizes.add((len(stored.series), len(stored.player_maps)))
        return sizes

    with ThreadPoolExecutor(2) as visitors:
        seen = set().union(*visitors.map(browse, range(2)))
    assert [importer.wait() for importer in importers] == [0, 0]
    assert seen <= {(1, 30), (2, 60), (3, 90)}
    assert len(league().series) == 3


def test_a_snapshot_outlives_two_imports_and_old_files_go(tmp_path, home):
    load(tmp_path / "a.csv", series(0))
    early = current_snapshot()
    for n in (1, 2):
        load(tmp_path / "a.csv", result(n, day=9 * n))
    assert len(read_league(early).series) == 1
    load(tmp_path / "a.csv", result(3, day=27))
    assert len(list(home.glob("data/*.duckdb"))) == 3


def test_repeated_rows_are_stored_once(tmp_path):
    for day in (1, 2, 3):
        load(tmp_path / "a.csv", *(player_maps(n) for n in range(day)))
    with open_ledger(current_snapshot()) as ledger:
        assert len(ledger.read("said_players")) == 90


def test_a_recreated_store_with_other_data_has_another_version(tmp_path, home):
    versions = set()
    for rows in (player_maps(), player_maps(kills=20), player_maps().replace({"owls0": "hoot"})):
        load(tmp_path / "a.csv", rows)
        versions.add(current_snapshot().version)
        shutil.rmtree(home)
    assert len(versions) == 3


def test_a_newer_store_is_refused_untouched(tmp_path):
    load(tmp_path / "a.csv", series(1))
    snapshot = current_snapshot()
    with duckdb.connect(snapshot.path) as database:
        database.execute("UPDATE meta SET format = format + 1")
    before = snapshot.path.read_bytes()
    for action in (league, data.imports, lambda: data.undo(1), lambda: load(tmp_path / "b.csv", series(2))):
        with pytest.raises(SabrError, match="newer version"):
            action()
    assert (current_snapshot(), snapshot.path.read_bytes()) == (snapshot, before)


def test_a_locked_store_is_not_called_damaged(tmp_path):
    load(tmp_path / "a.csv", series(1))
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    command = [sys.executable, "-c", hold, current_snapshot().path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(SabrError, match=r"^Another program has .* open"):
            league()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no ? in a name")
def test_the_home_may_have_any_name(tmp_path, monkeypatch):
    monkeypatch.setenv("SABR_HOME", str(tmp_path / "why?a=b #'%20"))
    for day in (1, 9):
        load(tmp_path / "a.csv", result(day, day=day))
    assert len(league().series) == 2


def test_a_damaged_file_is_named_and_the_one_before_it_still_opens(tmp_path):
    load(tmp_path / "a.csv", series(1))
    load(tmp_path / "b.csv", series(2))
    damaged = current_snapshot().path
    damaged.write_bytes(b"garbage")
    with pytest.raises(SabrError, match=damaged.name):
        load(tmp_path / "c.csv", series(3))
    damaged.unlink()
    assert len(league().series) == 1


def test_a_kill_during_the_migration_loses_nothing(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "store-format-1", home / "data")
    assert subprocess.run([sys.executable, "-c", DIE_IN_MID_WRITE]).returncode == 9
    assert len(league(scrims=True).player_maps) == 1060
