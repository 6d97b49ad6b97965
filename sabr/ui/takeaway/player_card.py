"""A player's picture: who they are, their ratings with ranges, and their career."""

import pandas as pd

from sabr.game import UNKNOWN_ROLE
from sabr.ui import words
from sabr.ui.colours import ACCENT, colour_of
from sabr.ui.takeaway.canvas import DISPLAY, FILL, LINE, MARGIN, MUTED, STRONG, WIDTH, Canvas
from sabr.ui.takeaway.curve import GRID_LEVELS, Plot
from sabr.ui.view import View

TILE_TOP, TILE_BOTTOM, GAP = 208, 362, 12


def player_card(view: View, rating: pd.Series) -> Canvas:
    """`rating` is a row of the leaderboard."""
    canvas, role = Canvas(), "" if rating.role == UNKNOWN_ROLE else rating.role
    about = " · ".join(filter(None, [view.team_name(rating), role.capitalize(), rating.region]))
    canvas.text((MARGIN, 124), rating.player, 104, DISPLAY)
    canvas.diamond(MARGIN + 9, 172, 9, colour_of(role))
    canvas.text((MARGIN + 30, 182), about, 28, STRONG, room=1000)

    figures = _figures(view, rating)
    step = (WIDTH - 2 * MARGIN + GAP) / len(figures)
    for place, (label, figure, detail) in enumerate(figures):
        left, room = MARGIN + place * step, step - GAP - 40
        canvas.box(left, TILE_TOP, left + step - GAP, TILE_BOTTOM, FILL, cut=16)
        canvas.text((left + 20, TILE_TOP + 34), label.upper(), 18, STRONG, MUTED, room=room)
        canvas.text((left + 20, TILE_TOP + 104), figure, 72, DISPLAY, room=room)
        canvas.text((left + 20, TILE_TOP + 136), detail, 19, colour=MUTED, room=room)
    _career(canvas, view.ratings.rows("trajectories", player_id=rating.player_id))
    return canvas


def _figures(view: View, rating: pd.Series) -> list[tuple[str, str, str]]:
    def scored(label: str, column: str, spec: str = ".0f") -> tuple[str, str, str]:
        low, high = rating[f"{column}_low"], rating[f"{column}_high"]
        return label, words.number(rating[column], spec), words.range_90(low, high, spec)

    figures = [scored("Quality", "quality")]
    if pd.notna(rating.impact):
        figures.append(scored("Impact, rounds a map", "impact", "+.1f"))
    if not rating.provisional:
        peers = view.ratings.rows("leaderboard", pool=int(rating.pool), provisional=False)
        likely = words.span(rating.rank_low, rating.rank_high)
        figures.append((f"Rank of {len(peers):,} in this data", f"#{rating['rank']:.0f}", f"Likely {likely}"))
    maps = "Maps, too few to rank" if rating.provisional else "Maps"
    return [*figures, (maps, f"{rating.maps:,}", f"{view.window.start:%b %Y} to {view.window.as_of:%b %Y}")]


def _career(canvas: Canvas, points: pd.DataFrame) -> None:
    canvas.text((MARGIN, 400), "QUALITY OVER TIME, WITH ITS 90% BAND", 16, STRONG, MUTED)
    if len(points) < 2:
        canvas.text((MARGIN, 440), "A curve needs maps from more than one month.", 20, colour=MUTED)
        return
    plot = Plot(MARGIN + 36, 420, WIDTH - MARGIN, 584, points["as_of"].min(), points["as_of"].max())
    for level in GRID_LEVELS:
        canvas.line([(plot.left, plot.y(level)), (plot.right, plot.y(level))], LINE)
        canvas.text((plot.left - 10, plot.y(level) + 5), str(level), 15, colour=MUTED, align="right")
    for x, label in plot.date_labels():
        canvas.text((x, plot.bottom + 10), label, 15, colour=MUTED, align="centre")
    canvas.shape(plot.band(points), ACCENT, 0.22)
    canvas.line(curve := plot.curve(points), ACCENT, 4)
    canvas.diamond(*curve[-1], 9)
