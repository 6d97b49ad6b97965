"""The odds between two teams."""

import pandas as pd
from markupsafe import Markup

from sabr.ui import markup, words
from sabr.ui.colours import SERIES_COLOURS
from sabr.ui.markup import element


def odds_tiles(team: str, opponent: str, odds: pd.DataFrame, before: pd.DataFrame | None = None) -> Markup:
    """With `before`, each tile also says how far `team`'s chance has moved."""
    figures = []
    for position, row in enumerate(odds.itertuples()):
        chance = row.win_probability
        shares = zip((chance, 1 - chance), SERIES_COLOURS, strict=False)
        bar = element(
            "div",
            *(element("i", style=f"flex:{share:.3f};background:{colour}") for share, colour in shares),
            kind="odds",
        )
        detail: object = f"{team} – {opponent}"
        if before is not None:
            moved = 100 * (chance - before["win_probability"].iloc[position])
            detail = markup.change(moved, "+.1f") + f" points for {team}"
        figures.append(
            (f"Best of {row.best_of}", f"{words.chance(chance)} – {words.chance(1 - chance)}" + bar, detail)
        )
    return markup.tiles(*figures)
