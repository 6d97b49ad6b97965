"""Where every point of a team's rating came from."""

import pandas as pd
from markupsafe import Markup

from sabr.api.pages import START_RATING
from sabr.ui import columns, markup, words
from sabr.ui.markup import Column
from sabr.ui.view import View

LEDGER_PARTS = {
    "result": "Own results",
    "transfer": "Transfers",
    "decay": "Decay",
    "others": "Others' results",
}


def totals(team: pd.Series, history: pd.DataFrame) -> Markup:
    sums = history[list(LEDGER_PARTS)].sum()
    sums[["decay", "others"]] += [team.decay_since, team.others_since]
    steps = pd.Series(
        {
            "Every team starts at": START_RATING,
            **sums.rename(LEDGER_PARTS),
            "Pull toward the region's mean": team.regional_pull,
        }
    )
    steps = steps[(steps.abs() > 1e-6) | (steps.index == LEDGER_PARTS["result"])]
    shown = words.rounded_to_sum(steps)
    cells = [f"{shown[0]:.1f}", *(markup.change(step, "+.1f") for step in shown[1:]), f"{team.rating:.1f}"]
    rows = pd.DataFrame({"step": [*steps.index, "Rating"], "points": pd.Series(cells, dtype=object)})
    layout = [markup.text_column("Source", "step"), markup.text_column("Points", "points", "number")]
    return markup.heading("Why this rating", "Where every point came from.") + markup.table(
        rows, layout, kind="total"
    )


def entries(view: View, team: pd.Series, history: pd.DataFrame, rows: slice) -> Markup:
    """Newest first. The running total is before any pull toward the region's mean."""
    parts = [part for part in LEDGER_PARTS if part == "result" or history[part].abs().max() > 1e-6]
    shown = words.rounded_to_sum(history[parts].to_numpy().ravel()).reshape(len(history), -1)
    steps = history.assign(
        **dict(zip(parts, shown.T, strict=True)), total=START_RATING + shown.sum(axis=1).cumsum()
    )

    layout = [
        Column("Series", lambda row: columns.series_played(view, row)),
        # None of these hides on a narrow screen, or the row would not add up.
        *(markup.change_column(LEDGER_PARTS[part], part, "+.1f") for part in parts),
        markup.figure_column(
            "Running total", "total", ".1f", help="From 1500, before any pull toward the region's mean."
        ),
    ]
    rest = words.number(round(team.rating, 1) - steps["total"].iloc[-1], "+.1f")
    cause = "The pull toward its region's mean" if team.regional_pull else "The time since its last series"
    about = f"What each series, and the time before it, added. {cause} adds {rest}, making {team.rating:.1f}."
    return markup.heading("Match ledger", about) + markup.table(steps[::-1].iloc[rows], layout, kind="ledger")
