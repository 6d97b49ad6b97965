import os
from pathlib import Path

import pytest
from hypothesis import settings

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
