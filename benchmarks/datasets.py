"""The inputs: real files where there are any, and simulated leagues of a fresh seed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import pandas as pd

from benchmarks.measure import sabr
from sabr.home import CHECKOUT
from sabr.presets import PRESETS
from sabr.sources.simulated import simulate

REAL = {"tier-1": "vct-reference-rebuilt.duckdb", "all-tier": "all-tier-player-maps.parquet"}
SIMULATED_SCALES = {"simulated": 1, "simulated-large": 12}
NAMES = (*REAL, *SIMULATED_SCALES)
SMALL = ("tier-1", "simulated")
# Those that come as one table of player rows and are as large as the whole sport.
LARGE = ("all-tier", "simulated-large")


@dataclass(frozen=True)
class Dataset:
    name: str
    file: Path
    scratch: Path

    def new_home(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def built_home(self) -> Path:
        """A store with both models built, made once."""
        if not (home := self.scratch / f"built-{self.name}").exists():
            sabr(home, "import", self.file)
            for model in PRESETS:
                sabr(home, "build", "--model", model)
        return home

    def rows(self) -> pd.DataFrame:
        return pd.read_parquet(self.file).dropna(subset=["player", "team", "opponent"])

    def split_at_last_day(self) -> tuple[Path, Path]:
        """The same rows as two files: all but the last day, and the last day."""
        rows, folder = self.rows(), self.new_home()
        day = pd.to_datetime(rows["date"]).dt.normalize()
        rows[day < day.max()].to_parquet(folder / "earlier.parquet")
        rows[day == day.max()].to_parquet(folder / "last-day.parquet")
        return folder / "earlier.parquet", folder / "last-day.parquet"

    def repeated(self, times: int) -> Path:
        """Several such leagues side by side, with no name or id in common."""
        rows, file = self.rows(), self.new_home() / "repeated.parquet"
        own = rows.filter(regex=r"^(match|team|opponent|player)(_id)?$|^picked_by$").astype("str")
        copies = (rows.assign(**own + f" {copy}") for copy in range(times))
        pd.concat(copies, ignore_index=True).to_parquet(file)
        return file


def prepare(scratch: Path, names: Sequence[str], seed: int) -> list[Dataset]:
    real = Path(os.environ.get("SABR_REAL_DATA", CHECKOUT.parent / "shared" / "data"))
    chosen = []
    for name in names:
        file = real / REAL[name] if name in REAL else scratch / f"{name}.parquet"
        if name in SIMULATED_SCALES:
            simulate(seed, SIMULATED_SCALES[name]).rows.to_parquet(file)
        if file.exists():
            chosen.append(Dataset(name, file, scratch))
    return chosen
