import pytest

from tests.fixtures.matches import read, season


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.csv"


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    """The digests of `season()`. Files that give these say the same in every table."""
    return set(read(tmp_path_factory.mktemp("clean") / "clean.csv", season()).series["digest"])
