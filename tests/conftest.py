import os
from pathlib import Path

import pytest
from hypothesis import settings

import sabr
from sabr.sources.simulated import simulate

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts with an empty SABR_HOME of its own."""
    monkeypatch.setenv("SABR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def real_data():
    folder = Path(os.environ.get("SABR_REAL_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not (folder / "vct-player-maps.csv").is_file():
        pytest.skip("no real data: set SABR_REAL_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    """The demo league, rated once. Tests share it, and must not import into it."""
    folder = tmp_path_factory.mktemp("demo")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(folder))
        sabr.build()
    return folder


@pytest.fixture(scope="session")
def small_league():
    """Sixteen teams over two seasons."""
    return simulate(seed=5, scale=0.3, seasons=2)


@pytest.fixture
def small_store(small_league, tmp_path):
    small_league.rows.to_parquet(tmp_path / "league.parquet")
    sabr.import_files(tmp_path / "league.parquet")


@pytest.fixture(scope="session")
def panel_home(real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("panel")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABR_HOME", str(folder))
        sabr.import_files([real_data / "vct-player-maps.csv", real_data / "vct-map-results.csv"])
    return folder


@pytest.fixture
def panel(panel_home, monkeypatch):
    """The real panel as the store. Tests share it, and must not change it."""
    monkeypatch.setenv("SABR_HOME", str(panel_home))
