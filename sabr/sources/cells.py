"""What the text of one cell means. A parser raises ValueError with the reason to refuse it."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import partial

from sabr.game import AGENTS_BY_ROLE, INTERNATIONAL, REGIONS
from sabr.sources.layout import bare

MAX_ROUNDS = 60
_NO_VALUE = {"", "na", "nan", "null", "none", "tbd", "tba"}
_NOT_PLAYED = {"ff", "wo", "forfeit", "walkover"}
_AGENTS = {bare(agent): agent for agents in AGENTS_BY_ROLE.values() for agent in agents}
_REGIONS = {bare(region): region for region in (*REGIONS, INTERNATIONAL)}


def as_text(value: object) -> str:
    """A cell of any type as tidy text. Spreadsheets hold the id 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return " ".join(unicodedata.normalize("NFC", str(value)).replace("\u200b", "").split())


def is_blank(text: str) -> bool:
    """Whether a cell that is not a name says "no value": empty, a dash, N/A and so on."""
    return not text[:1].isdigit() and bare(text) in _NO_VALUE


def identifier(text: str) -> str:
    if text.isdecimal():
        return text
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        raise ValueError("is an id that a spreadsheet has rounded; format the column as text")
    if re.fullmatch(r"\d{1,3}([, '’]\d{3})+([.]0+)?", text):
        text = re.sub("[, '’]", "", text)
    return "" if is_blank(text) else re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text)


def number(text: str, most: float, least: float = 0) -> float:
    if is_blank(text):
        return math.nan
    # No column reaches a thousand, so a comma can only be a decimal one.
    plain = unicodedata.normalize("NFKC", text).removeprefix("'").replace(",", ".").replace("−", "-")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", plain):
        raise ValueError("is not a number")
    if not least <= float(plain) <= most:
        raise ValueError(f"is impossible: it must be from {least:g} to {most:g}")
    return float(plain) + 0.0  # Turns -0 into 0.


def count(text: str, most: int, least: int = 0) -> float:
    value = number(text, most, least)
    if value % 1 > 0:
        raise ValueError("is not a whole number")
    return value


def score(text: str) -> float:
    return math.nan if bare(text) in _NOT_PLAYED else count(text, MAX_ROUNDS)


def kast(text: str) -> float:
    """A percentage. One round in a map is already more than 1%, so a plain 0 to 1 is a share."""
    value = number(text.removesuffix("%").strip(), 100)
    return round(100 * value, 9) if value <= 1 and not text.endswith("%") else value


def best_of(text: str) -> float:
    return count(re.sub(r"(?i)^(bo|best of) ?", "", text), 9, least=1)


def map_number(text: str) -> float:
    return count(re.sub(r"(?i)^(map|game) ?", "", text), 20, least=1)


def map_name(text: str) -> str:
    return "" if is_blank(text) else text.title()


def agent(text: str) -> str:
    return "" if is_blank(text) else _AGENTS.get(bare(text), bare(text).capitalize())


def region(text: str) -> str:
    # "NA" is North America here.
    return "" if is_blank(text) and text != "NA" else _REGIONS.get(bare(text), text)


def kind(text: str) -> str:
    word = "" if is_blank(text) else bare(text).removesuffix("s")
    if word not in ("", "official", "scrim", "showmatch"):
        raise ValueError("must be official or scrim")
    return word


def flag(text: str) -> float:
    if is_blank(text) or bare(text) in ("false", "no", "0"):
        return 0.0
    if bare(text) in ("true", "yes", "1"):
        return 1.0
    raise ValueError("must be true or false")


TEXT_PARSERS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("match_id", "team_id", "opponent_id", "player_id"), identifier),
    **dict.fromkeys(("team", "opponent", "player", "event", "stage", "picked_by"), str),
    **dict.fromkeys(("event_region", "team_region", "opponent_region"), region),
    **dict.fromkeys(("team_country", "opponent_country", "country", "patch", "url"), str),
    "kind": kind,
    "map": map_name,
    "agent": agent,
}
NUMBER_PARSERS: dict[str, Callable[[str], float]] = {
    **dict.fromkeys(("team_maps", "opponent_maps", "team_rounds", "opponent_rounds"), score),
    **dict.fromkeys(("kills", "deaths", "assists"), partial(count, most=150)),
    **dict.fromkeys(("first_kills", "first_deaths"), partial(count, most=MAX_ROUNDS)),
    **dict.fromkeys(("adr", "acs"), partial(number, most=999)),
    "vlr_rating": partial(number, most=10, least=-10),
    "kast": kast,
    "best_of": best_of,
    "map_number": map_number,
    "simulated": flag,
}
