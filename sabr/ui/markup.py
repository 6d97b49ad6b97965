"""Small pieces of HTML. Every plain string that goes in is escaped; only Markup passes through."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup, escape

from sabr.game import UNKNOWN_ROLE
from sabr.ui import words
from sabr.ui.colours import GAIN, LOSS, ROLE_COLOURS, colour_of


class Column(NamedTuple):
    """`style` may hold: number, rank (narrow), wide, third, half, sorted, extra (not on phones)
    and minor (nor on tablets).
    """

    title: str
    cell: Callable[[Any], object]
    style: str = ""
    help: str | None = None


# vlr.gg has codes of its own for the countries of the United Kingdom.
FLAG_CODES = {"en": "gb", "wa": "gb", "sx": "gb", "uk": "gb"}


def element(name: str, *content: object, kind: str = "", **attributes: object) -> Markup:
    listed = "".join(
        f' {key}="{escape(value)}"' for key, value in {"class": kind, **attributes}.items() if value
    )
    return Markup(f"<{name}{listed}>{''.join(map(escape, content))}</{name}>")


def join(parts: Iterable[object], separator: str = "") -> Markup:
    return escape(separator).join(
        str(part) if not isinstance(part, str) else part for part in parts if part != ""
    )


def link(text: object, href: str, kind: str = "") -> Markup:
    return element("a", text, kind=kind, href=href)


def small(*content: object) -> Markup:
    return element("small", join(content, " · "))


def heading(title: object, explanation: object = "", level: int = 2) -> Markup:
    return element(f"h{level}", title) + (element("p", explanation, kind="muted") if explanation else "")


def hero(
    title: object, about: Iterable[object] = (), links: Iterable[tuple[object, str]] = (), above: object = ""
) -> Markup:
    """The head of a page about one player, team or event."""
    text = element("div", element("p", above, kind="eyebrow"), heading(title, join(about, " · "), level=1))
    return element("header", text, chips(links), kind="hero")


def term(name: str, text: object = "") -> Markup:
    """A word of the glossary, which explains itself on hover or tap."""
    return element("abbr", text or name, title=words.HELP[name])


def note(sentence: object, kind: str = "") -> Markup:
    return element("p", sentence, kind=f"note {kind}")


def apart(rows: pd.DataFrame) -> Markup:
    """A warning, if these players or teams are shown together although they are in different pools."""
    if rows["pool"].nunique() < 2:
        return Markup()
    return note("No chain of matches connects these, so their ratings cannot be compared.", "caution")


def tag(role_or_region: str) -> Markup:
    text = role_or_region.capitalize() if role_or_region in ROLE_COLOURS else role_or_region
    return Markup() if text in ("", UNKNOWN_ROLE) else dot(text, colour_of(role_or_region))


def dot(text: object, colour: str) -> Markup:
    return element("span", text, kind="tag", style=f"--colour:{colour}")


def flag(country: str) -> Markup:
    """Drawn by the style sheet, so that it is no part of the name beside it."""
    code = FLAG_CODES.get(country, country).upper()
    if not (len(code) == 2 and code.isascii() and code.isalpha()):
        return Markup()
    emoji = "".join(chr(ord("🇦") + ord(letter) - ord("A")) for letter in code)
    return element("span", kind="flag", title=code, **{"data-flag": emoji})


def badge(text: str, kind: str = "") -> Markup:
    """`kind` may be good, bad or quiet."""
    return element("span", text, kind=f"badge {kind}", title=words.HELP.get(text))


def grade(points: float) -> Markup:
    """A figure on the 0-100 scale, tinted by how far it is from 50."""
    if pd.isna(points):
        return escape(words.MISSING)
    tint = f"--colour:{GAIN if points >= 50 else LOSS};--strength:{min(abs(points - 50) * 1.6, 60):.0f}%"
    return element("b", words.number(points), kind="grade", style=tint)


def change(value: float, spec: str = "+.0f") -> Markup:
    if (text := words.number(value, spec)) == words.MISSING:
        return escape(text)
    return element("span", text, kind={"+": "up", "−": "down"}.get(text[0], "muted"))


def chips(links: Iterable[tuple[object, str]]) -> Markup:
    return element("div", *(link(text, href) for text, href in links), kind="chips")


def grid(*cells: str, least: str = "26rem") -> Markup:
    return element(
        "div", *(element("div", cell) for cell in cells if cell), kind="grid", style=f"--least:{least}"
    )


def tiles(*figures: tuple[str, object, object]) -> Markup:
    """Each is a label, a figure and a line of detail."""
    boxes = (
        element(
            "div",
            small(label),
            element("span", figure, kind="figure"),
            small(detail),
            kind="tile",
            title=words.HELP.get(label),
        )
        for label, figure, detail in figures
    )
    return element("div", *boxes, kind="tiles")


def table(
    rows: pd.DataFrame, columns: Sequence[Column], empty: str = "Nothing to show.", kind: str = ""
) -> Markup:
    """A column with nothing in it, such as Agent where the data names none, is left out."""
    if rows.empty:
        return note(empty)
    records = list(rows.itertuples(index=False))
    filled = [(column, [escape(column.cell(row)) for row in records]) for column in columns]
    filled = [(column, cells) for column, cells in filled if set(cells) - {"", words.MISSING}]
    head = (
        element(
            "th",
            element("span", column.title),
            kind=column.style,
            title=words.HELP.get(column.title) if column.help is None else column.help,
        )
        for column, _ in filled
    )
    lines = zip(
        *([f'<td class="{column.style}">{cell}</td>' for cell in cells] for column, cells in filled),
        strict=True,
    )
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    whole = element(
        "table", element("thead", element("tr", *head)), element("tbody", Markup(body), kind=kind)
    )
    return element("div", whole, kind="scroller")


def figure_column(
    title: str, field: str, spec: str = ".0f", style: str = "", help: str | None = None
) -> Column:
    return Column(title, lambda row: words.number(getattr(row, field), spec), f"number {style}", help)


def change_column(
    title: str, field: str, spec: str = "+.0f", style: str = "", help: str | None = None
) -> Column:
    return Column(title, lambda row: change(getattr(row, field), spec), f"number {style}", help)


def grade_column(title: str, field: str, style: str = "") -> Column:
    return Column(title, lambda row: grade(getattr(row, field)), f"number {style}")


def text_column(title: str, field: str, style: str = "") -> Column:
    return Column(title, lambda row: getattr(row, field) or words.MISSING, style)
