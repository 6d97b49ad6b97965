"""A 1200 × 675 picture with SABR's frame, and text that any name can be written in."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from io import BytesIO
from itertools import groupby
from typing import Literal
from unicodedata import normalize

from PIL import Image, ImageColor, ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

from sabr.ui.colours import ACCENT
from sabr.ui.panel import FONTS
from sabr.ui.takeaway.curve import Point

WIDTH, HEIGHT, MARGIN = 1200, 675, 56
INK, FILL, LINE, TEXT, MUTED, WARNING = "#0f1923", "#192633", "#2a3947", "#ece8e1", "#9aa5ae", "#e5a50a"
PLAIN, STRONG, DISPLAY = "Barlow-Regular", "Barlow-SemiBold", "BarlowCondensed-Bold"
# For letters that Barlow lacks: what Linux, Windows and macOS ship. Pillow finds them by file name.
SYSTEM_FONTS = (
    *("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "NotoSansThai-Regular.ttf", "DejaVuSans.ttf"),
    *("malgun.ttf", "msyh.ttc", "YuGothB.ttc", "segoeui.ttf", "LeelawUI.ttf"),
    *("AppleSDGothicNeo.ttc", "Hiragino Sans GB.ttc", "Arial Unicode.ttf"),
)
STAND_IN = "?"
MISSING_LETTERS = f"A yellow {STAND_IN} is a letter that no installed font has"
# Shapes are drawn this much larger and scaled down, as Pillow does not smooth their edges.
_ZOOM = 2
_NO_SUCH_LETTER = "\U0010fffe"


class Canvas:
    def __init__(self) -> None:
        self._image = Image.new("RGB", (WIDTH * _ZOOM, HEIGHT * _ZOOM), INK)
        self._pen = ImageDraw.Draw(self._image, "RGBA")
        self.lacks_letters = False

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        face: str = PLAIN,
        colour: str = TEXT,
        align: Literal["left", "centre", "right"] = "left",
        room: float = WIDTH - 2 * MARGIN,
    ) -> float:
        """Writes on the baseline through `at`, smaller or shorter if need be, and returns the width."""
        text = " ".join(normalize("NFC", text).split())
        size = max(min(size, size * room / max(_width(text, face, size), 1)), 0.6 * size)
        while len(text) > 1 and _width(text, face, size) > room + 1:
            text = text[:-2] + "…"
        width = _width(text, face, size)
        x = (at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]) * _ZOOM
        for letters, font, found in _runs(text, face, size):
            self._pen.text((x, at[1] * _ZOOM), letters, colour if found else WARNING, font, anchor="ls")
            self.lacks_letters |= not found
            x += font.getlength(letters)
        return width

    def shape(self, corners: Sequence[Point], colour: str, opacity: float = 1) -> None:
        self._pen.polygon(_zoomed(corners), (*ImageColor.getrgb(colour), round(255 * opacity)))

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, cut: float = 0) -> None:
        corners = [(left, top), (right, top), (right, bottom - cut), (right - cut, bottom), (left, bottom)]
        self.shape(corners, colour)

    def line(self, points: Sequence[Point], colour: str, width: int = 1) -> None:
        self._pen.line(_zoomed(points), colour, width * _ZOOM, joint="curve")

    def diamond(self, x: float, y: float, radius: float, colour: str = ACCENT) -> None:
        self.shape([(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], colour)

    def finish(self, byline: str, warning: str) -> bytes:
        """Adds the frame, and gives the PNG file."""
        self.box(0, 0, 12, HEIGHT, ACCENT)
        self.text((WIDTH - MARGIN, HEIGHT - 28), "SABR", 34, DISPLAY, ACCENT, "right")
        self.text((MARGIN, HEIGHT - 30), byline, 18, colour=MUTED, room=980)
        warnings = " · ".join(filter(None, [warning, MISSING_LETTERS * self.lacks_letters]))
        self.text((WIDTH - MARGIN, 32), warnings, 18, STRONG, WARNING, "right")
        file = BytesIO()
        self._image.reduce(_ZOOM).save(file, "PNG", compress_level=3)
        return file.getvalue()


def _zoomed(points: Sequence[Point]) -> list[Point]:
    return [(x * _ZOOM, y * _ZOOM) for x, y in points]


def _width(text: str, face: str, size: float) -> float:
    return sum(font.getlength(letters) for letters, font, _ in _runs(text, face, size)) / _ZOOM


def _runs(text: str, face: str, size: float) -> list[tuple[str, FreeTypeFont, bool]]:
    """Stretches of letters that one font can draw, and whether they are the real ones."""
    own = str(FONTS / f"{face}.woff2")
    return [
        (
            "".join(letter if file else STAND_IN for letter in letters),
            _font(file or own, int(size * _ZOOM)),
            bool(file),
        )
        for file, letters in groupby(text, lambda letter: _file_with(letter, own))
    ]


@cache
def _file_with(letter: str, own: str) -> str | None:
    for file in (own, *SYSTEM_FONTS):
        with suppress(OSError):  # Not installed.
            font = _font(file, 24)
            if bytes(font.getmask(letter)) != bytes(font.getmask(_NO_SUCH_LETTER)):
                return file
    return None


@cache
def _font(file: str, size: int) -> FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
