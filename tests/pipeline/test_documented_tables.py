"""docs/tables.md comes from the declarations. `python -m tests.pipeline.test_documented_tables` writes it."""

from collections import Counter

from sabr.home import CHECKOUT
from sabr.pipeline.catalog import EXPORTS

PAGE = CHECKOUT / "docs" / "tables.md"
SUFFIXES = ("_low", "_high", "_raw", "_sd")
SHARED_BY = 3
INTRODUCTION = """# Exported tables

What each column of [`sabr export`](reference.md#tables) means. This page is generated from the tables'
declarations.

`_low` and `_high` bound a 90% interval, and `_sd` is a standard deviation. Scores are clipped to 0-100;
`_raw` ones are not, and ranks follow those. A value that is not known is empty. A *moment* is a date, with
a time of day in UTC where there is one, and a *flag* is True or False.

## Columns that many tables have
"""


def described(columns):
    lines = ["| Column | Type | Meaning |", "|---|---|---|"]
    variants = {
        name: [end for end in SUFFIXES if name + end in columns and name != "rating"] for name in columns
    }
    folded = {name + end for name, ends in variants.items() for end in ends}
    for name, column in columns.items():
        if name not in folded:
            also = "".join(f", `{end}`" for end in variants[name])
            lines.append(f"| `{name}`{also} | {column.kind} | {column.meaning} |")
    return "\n".join(lines)


def page():
    tables = {
        name: {key: table.columns[key] for key in table.exported} for name, table in sorted(EXPORTS.items())
    }
    uses = Counter(pair for columns in tables.values() for pair in columns.items())
    shared = [pair for pair, count in uses.items() if count >= SHARED_BY]
    parts = [INTRODUCTION + "\n" + described(dict(shared))]
    for name, columns in tables.items():
        common = ", ".join(f"`{pair[0]}`" for pair in columns.items() if pair in shared)
        own = {key: column for key, column in columns.items() if (key, column) not in shared}
        lead = f"One row per {EXPORTS[name].row}. It has {common}, and:"
        parts += [f"## {name}", lead, described(own)]
    return "\n\n".join(parts) + "\n"


def test_the_documented_columns_are_the_declared_ones():
    assert PAGE.read_text(encoding="utf-8") == page(), __doc__


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
