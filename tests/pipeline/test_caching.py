import pickle
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import diskcache
import pandas as pd
import pytest

import sabr
from sabr import cache
from sabr.api.ratings import load_ratings
from sabr.pipeline import ratings
from sabr.store import results


@pytest.fixture
def computed(monkeypatch):
    """Counts the calls that missed the cache, by function name."""
    calls, compute = Counter(), cache.ContentCache._compute

    def counting(self, key, function):
        calls[function.func.__name__] += 1
        return compute(self, key, function)

    monkeypatch.setattr(cache.ContentCache, "_compute", counting)
    return calls


def restart():
    """Forget all that a process holds in memory."""
    ratings._open.cache_clear()
    cache._cache_in.cache_clear()


@pytest.mark.parametrize("model", ["window", "career"])
def test_one_more_day_refits_one_window_and_gives_a_cold_builds_results(
    small_league, tmp_path, home, computed, model
):
    rows = small_league.rows
    last_day = rows["date"] >= small_league.league.last_day
    for name, part in {"before": rows[~last_day], "day": rows[last_day]}.items():
        restart()
        computed.clear()
        part.to_parquet(tmp_path / f"{name}.parquet")
        sabr.import_files(tmp_path / f"{name}.parquet")
        sabr.build(model)
    # The career model's two steps, and for its Form the window model's two.
    assert (
        sorted(computed.elements())
        == {"window": ["fit", "walk"], "career": ["adjust", "fit", "walk", "walk"]}[model]
    )
    warm = sabr.export("player-maps", model), sabr.export("players", model)
    restart()
    shutil.rmtree(home / "cache")
    shutil.rmtree(home / "data" / "results")
    pd.testing.assert_frame_equal(sabr.export("player-maps", model), warm[0], check_exact=True)
    pd.testing.assert_frame_equal(sabr.export("players", model), warm[1], check_exact=True)


@pytest.mark.parametrize(
    ("change", "recomputed"),
    [
        ({"beta": 0.5}, {"fit"}),
        ({"team_layer": "glicko2"}, {"walk", "fit"}),
        ({"own_team_control": False}, {"fit"}),
        ({"min_maps": 25}, set()),
        ({"pmr_version": "v1.1"}, set()),
    ],
)
def test_a_setting_recomputes_only_its_layer_and_later_ones_and_only_once(
    small_store, computed, change, recomputed
):
    usual = sabr.export("player-maps", "window")
    computed.clear()
    assert not sabr.export("player-maps", "window", **change).equals(usual)
    assert set(computed) == recomputed
    restart()
    computed.clear()
    sabr.export("player-maps", "window", **change)
    assert not computed
    pd.testing.assert_frame_equal(sabr.export("player-maps", "window"), usual)


def test_visitors_who_want_the_same_missing_result_share_one_computation(small_store, computed):
    with ThreadPoolExecutor(8) as pool:
        boards = list(pool.map(lambda _: sabr.build("window").table("leaderboard"), range(8)))
    run = load_ratings("window").run
    assert computed["walk"] == run.league.series["date"].dt.to_period("Q").nunique()
    assert computed["fit"] == sum(len(run.window(end).player) > 0 for end in run.ends)
    assert all(board.equals(boards[0]) for board in boards)


@pytest.mark.parametrize("damage", ["emptied", "overwritten", "scrambled inside"])
def test_damaged_caches_and_results_only_cost_time(small_store, home, damage):
    sabr.build()
    expected = sabr.export("player-maps")
    restart()
    for file in [*(home / "cache").rglob("*"), *(home / "data" / "results").rglob("*.arrow")]:
        if file.is_file():
            content = file.read_bytes()
            kept = {"emptied": 0, "overwritten": 0, "scrambled inside": len(content) // 3}[damage]
            file.unlink()
            file.write_bytes(b"" if damage == "emptied" else content[:kept].ljust(len(content), b"\x07"))
    pd.testing.assert_frame_equal(sabr.export("player-maps"), expected)
    restart()
    assert sabr.build().results.stored


def test_one_changed_byte_in_a_stored_table_is_noticed_and_a_build_mends_it(small_store, home):
    sabr.build()
    restart()
    (file,) = (home / "data" / "results").rglob("player_maps.*")
    content = file.read_bytes()
    file.unlink()
    file.write_bytes(content[:100_000] + bytes([content[100_000] ^ 1]) + content[100_001:])
    assert sabr.build().results.stored
    assert file.read_bytes() == content


def test_a_planted_pickle_is_never_loaded(small_store, home, monkeypatch):
    expected = sabr.export("teams")
    with diskcache.Cache(home / "cache" / "layers") as planted:
        for key in list(planted):
            planted[key] = {"not": "bytes"}
    restart()
    monkeypatch.setattr(pickle, "load", lambda *_: pytest.fail("unpickled"))
    pd.testing.assert_frame_equal(sabr.export("teams"), expected)


def test_only_a_few_result_files_are_kept(small_store, home, monkeypatch):
    monkeypatch.setattr(results, "KEPT_FOLDERS", 2)
    for min_maps in (5, 6, 7):
        sabr.build(min_maps=min_maps)
    assert len(list((home / "data" / "results").iterdir())) == 2
