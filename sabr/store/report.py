"""What an import did."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

_LINES_SHOWN = 10


@dataclass(frozen=True, eq=False)
class ImportReport:
    """`added`, `replaced` and `unchanged` count series; `maps` and `player_rows` are what those now hold."""

    source: str
    import_id: int | None  # None if nothing was written
    added: int
    replaced: int
    unchanged: int
    maps: int
    player_rows: int
    skipped: Mapping[str, int]
    conflicts: tuple[str, ...]
    notes: tuple[str, ...]
    changed: bool  # whether the rated data differ, or would for a preview
    simulated: bool
    first_rows: pd.DataFrame

    def summary(self) -> str:
        lines = [
            f"{self.source}: {self.added:,} series added, {self.replaced:,} replaced, "
            f"{self.unchanged:,} unchanged ({self.maps:,} maps, {self.player_rows:,} player rows)."
        ]
        if self.skipped:
            lines.append(f"Skipped: {describe_skipped(self.skipped)}.")
        lines += _shortened(self.conflicts)
        if self.conflicts:
            lines.append("If these files have ids of their own, import them with --separate-ids.")
        lines += _shortened(self.notes)
        if self.import_id:
            lines.append(f"This is import {self.import_id}; `sabr undo {self.import_id}` takes it back.")
        elif not self.changed:
            lines.append("Nothing changed.")
        return "\n".join(lines)


def describe_skipped(skipped: Mapping[str, int]) -> str:
    return ", ".join(f"{reason} ({count:,})" for reason, count in sorted(skipped.items()))


def _shortened(lines: tuple[str, ...]) -> list[str]:
    more = len(lines) - _LINES_SHOWN
    return [*lines[:_LINES_SHOWN], f"... and {more:,} more."] if more > 0 else list(lines)
