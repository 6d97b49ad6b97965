"""`sabr check-nuts` in a process of its own, which a page can watch and cancel."""

import atexit
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import pandas as pd

from sabr.errors import SabrError
from sabr.home import CHECKOUT, home
from sabr.settings import Settings


class NutsJob:
    """Only one runs at a time, since it takes every core."""

    _latest: ClassVar["NutsJob | None"] = None

    def __init__(self, settings: Settings, end: pd.Timestamp, stats: list[str]) -> None:
        if NutsJob._latest and NutsJob._latest.running:
            raise SabrError("Another NUTS check is still running. Try again when it has finished.")
        self._scratch = TemporaryDirectory(prefix="sabr-", ignore_cleanup_errors=True)
        folder = Path(self._scratch.name)
        self._log, self._result, self._started = (
            folder / "log.txt",
            folder / "result.parquet",
            time.monotonic(),
        )
        (folder / "settings.toml").write_text(settings.to_toml(), encoding="utf-8")
        options = [
            f"--as-of={end.date()}",
            f"--settings={folder / 'settings.toml'}",
            f"--output={self._result}",
        ]
        command = [
            sys.executable,
            "-X",
            "utf8",
            "-m",
            "sabr",
            "check-nuts",
            *options,
            *(f"--stat={stat}" for stat in stats),
        ]
        with self._log.open("wb") as log:
            environment = os.environ | {"SABR_HOME": str(home())}
            self._process = subprocess.Popen(command, stdout=log, stderr=log, cwd=CHECKOUT, env=environment)
        atexit.register(self._process.kill)
        NutsJob._latest = self

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def progress(self) -> tuple[float, str]:
        steps = re.findall(r"^(\d+)% (.+)$", self._output(), re.MULTILINE)
        percent, text = steps[-1] if steps else (0, "Starting")
        return int(percent) / 100, f"{text} ({time.monotonic() - self._started:.0f} s so far)"

    def cancel(self) -> None:
        self._process.kill()
        self._process.wait()

    def result(self) -> pd.DataFrame:
        if self._process.wait():
            last_line = self._output().strip().rpartition("\n")[2]
            raise SabrError(f"The NUTS check stopped: {last_line.removeprefix('sabr: ')}")
        return pd.read_parquet(self._result)

    def _output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")
