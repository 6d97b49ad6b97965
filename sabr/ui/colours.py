"""One colour for each role, region and side, everywhere.

They show on light and on dark and, for colour-blind readers, never stand without a label, a sign or a shape.
"""

NEUTRAL = "#84909b"
ACCENT = "#f23d4e"
GAIN, LOSS = "#14b394", ACCENT
SIDE_COLOURS = {"attack": LOSS, "defence": GAIN}
ROLE_COLOURS = {"duelist": "#f0742e", "initiator": "#14b394", "controller": "#a678e8", "sentinel": "#3d97e0"}
ROLE_SYMBOLS = {
    "duelist": "triangle-up",
    "initiator": "circle",
    "controller": "square",
    "sentinel": "diamond",
}
REGION_COLOURS = {"Americas": "#ff7a1a", "EMEA": "#a9bf1c", "Pacific": "#19bfd1", "China": "#ec3f8c"}
SERIES_COLOURS = (ACCENT, "#3d97e0", "#e5a50a", "#14b394", "#a678e8")


def colour_of(role_or_region: str) -> str:
    return (ROLE_COLOURS | REGION_COLOURS).get(role_or_region, NEUTRAL)
