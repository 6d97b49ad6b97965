"""One colour for each role and region, everywhere.

They are from the Okabe-Ito, Tol and IBM palettes for colour-blind readers, show on light and dark, and
never stand without a label or a shape.
"""

NEUTRAL = "#8a8fa3"
ACCENT = "#6470e4"
GAIN, LOSS = "#3d8fd1", "#e0862b"
ROLE_COLOURS = {"duelist": "#e0661a", "initiator": "#009e73", "controller": "#cc79a7", "sentinel": "#3d8fd1"}
ROLE_SYMBOLS = {
    "duelist": "triangle-up",
    "initiator": "circle",
    "controller": "square",
    "sentinel": "diamond",
}
REGION_COLOURS = {"Americas": "#ddaa33", "EMEA": "#8f7ee7", "Pacific": "#33bbee", "China": "#cc3355"}
SERIES_COLOURS = (ACCENT, "#f0a000", "#dc267f", "#1fa8a0", NEUTRAL)


def colour_of(role_or_region: str) -> str:
    return (ROLE_COLOURS | REGION_COLOURS).get(role_or_region, NEUTRAL)
