"""What an import did."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

_LINES_SHOWN = 10


@dataclass(frozen=True)
class Suggestion:
    """Two teams or players that may be one, but are kept apart for want of evidence."""

    kind: str
    id: str
    name: str
    into_id: str
    into_name: str

    def __str__(self) -> str:
        command = shlex.join(
            ["sabr", "merge", *["--players"] * (self.kind == "player"), self.id, self.into_id]
        )
        return f"{self.name} is kept apart from the known {self.into_name}. If they are one: {command}"


@dataclass(frozen=True, eq=False)
class ImportReport:
    """`added`, `replaced` and `unchanged` count series; `maps` and `player_rows` are what those now hold."""

    source: str
    import_id: int | None  # None if nothing was written
    added: int
    replaced: int
    unchanged: int
    dropped: int
    maps: int
    player_rows: int
    fixtures: int
    skipped: Mapping[str, int]
    set_aside: pd.DataFrame  # file, row, column, value, reason
    gone: tuple[str, ...]  # the matches that only an earlier version of the file has
    conflicts: tuple[str, ...]  # the matches whose id was taken
    suggestions: tuple[Suggestion, ...]
    notes: tuple[str, ...]
    changed: bool  # whether the stored matches differ, or would for a preview
    simulated: bool
    first_rows: pd.DataFrame

    def summary(self) -> str:
        dropped = f", {self.dropped:,} dropped" if self.dropped else ""
        fixtures = f" It lists {_counted(self.fixtures, 'fixture')}." if self.fixtures else ""
        lines = [
            f"{self.source}: {self.added:,} series added, {self.replaced:,} replaced, "
            f"{self.unchanged:,} unchanged{dropped} ({_counted(self.maps, 'map')}, "
            f"{_counted(self.player_rows, 'player row')}).{fixtures}"
        ]
        if self.skipped:
            lines.append(f"Skipped: {describe_skipped(self.skipped)}.")
        if len(self.set_aside):
            everything = f"; `sabr imports {self.import_id}` lists them all" if self.import_id else ""
            lines.append(f"Set aside: {_counted(len(self.set_aside), 'value')}{everything}.")
            lines += _shortened(self._set_aside_by_reason(), "  ")
        if self.gone:
            lines.append("The earlier version had these matches too. They stay; --replace drops them:")
            lines += _shortened(self.gone, "  ")
        for listed in (self.conflicts, self.notes, self.suggestions):
            lines += _shortened(listed)
        if self.import_id:
            lines.append(f"This is import {self.import_id}; `sabr undo {self.import_id}` takes it back.")
        elif not self.changed:
            lines.append("Nothing changed.")
        return "\n".join(lines)

    def _set_aside_by_reason(self) -> list[str]:
        kinds = self.set_aside.groupby(["column", "reason"], sort=False)
        firsts = self.set_aside.assign(more=kinds["row"].transform("size") - 1).loc[kinds.head(1).index]
        return [
            f"{it.file}, row {it.row}, {it.column} {it.value!r}: {it.reason}"
            + (f" (and {it.more:,} more like it)" if it.more else "")
            for it in firsts.itertuples()
        ]


def describe_skipped(skipped: Mapping[str, int]) -> str:
    return ", ".join(f"{reason} ({count:,})" for reason, count in sorted(skipped.items()))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _shortened(items: Sequence[object], indent: str = "") -> list[str]:
    more = [f"... and {len(items) - _LINES_SHOWN:,} more."] if len(items) > _LINES_SHOWN else []
    return [f"{indent}{item}" for item in (*items[:_LINES_SHOWN], *more)]
