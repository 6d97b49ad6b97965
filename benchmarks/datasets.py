"""The inputs: real files where there are any, and simulated leagues."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import pandas as pd

from benchmarks.measure import run
from sabr.home import CHECKOUT
from sabr.sources.simulated import simulate
from tests.fixtures.browser import SABR

REAL = {"panel": ("vct-player-maps.csv", "vct-map-results.csv"), "all-tier": ("all-tier-series.csv",)}
NAMES = (*REAL, "1x", "10x", "30x")
MODELS = ("window", "career")


@dataclass(frozen=True)
class Dataset:
    name: str
    files: list[Path]
    scratch: Path

    @property
    def home(self) -> Path:
        return self.scratch / f"built-{self.name}"

    def new_home(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def built_home(self) -> Path:
        """A store with both models built, made once."""
        if not (home := self.home).exists():
            run([*SABR, "import", *self.files], home)
            for model in MODELS:
                run([*SABR, "build", "--model", model], home)
        return home

    def split_at_last_day(self) -> tuple[list[Path], list[Path]]:
        """The same rows as two sets of files: all but the last day, and the last day."""
        tables = [pd.read_csv(file, dtype=str, keep_default_na=False) for file in self.files]
        played = [table[table.get("team_maps", table["date"]).str.match(r"\d")] for table in tables]
        last_day, folder = max(table["date"].max() for table in played)[:10], self.new_home()
        for number, table in enumerate(tables):
            for part, rows in table.groupby(table["date"] >= last_day):
                rows.to_parquet(folder / f"{'last' if part else 'earlier'}-{number}.parquet")
        return sorted(folder.glob("earlier-*")), sorted(folder.glob("last-*"))


def prepare(scratch: Path, names: Sequence[str], seed: int) -> list[Dataset]:
    real = Path(os.environ.get("SABR_REAL_DATA", CHECKOUT.parent / "shared" / "data"))
    chosen = []
    for name in names:
        if name not in REAL:
            simulate(seed, float(name.removesuffix("x"))).rows.to_csv(scratch / f"{name}.csv", index=False)
            chosen.append(Dataset(name, [scratch / f"{name}.csv"], scratch))
        elif real.is_dir():
            chosen.append(Dataset(name, [real / file for file in REAL[name]], scratch))
    return chosen
