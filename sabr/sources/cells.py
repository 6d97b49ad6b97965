"""What the text of one cell means. A parser raises ValueError with the reason to set it aside."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import partial

from sabr.game import INTERNATIONAL, REGIONS
from sabr.league import DETAILS
from sabr.sources import codes, limits
from sabr.sources.layout import bare

MAX_ROUNDS = 60
# In place of a score: the side that did not show up, and a bare W or L.
FORFEITED, WIN_OR_LOSS = -1.0, -2.0
# What formats/workbook.py puts in a formula's cell if the workbook was saved without calculating it.
UNSAVED_FORMULA = "=(formula)"

_NO_VALUE = {"", "na", "nan", "nat", "null", "none", "tbd", "tba"}
_ERROR_CELL = re.compile(
    r"#(DIV/0|N/A|NAME|NULL|NUM|REF|VALUE|ERROR|SPILL|CALC|WERT|VALOR|VALEUR|NV|N/D)[!?]?"
)
_FORFEIT = {"ff", "f", "wo", "forfeit", "forfeited", "walkover", "dq", "noshow", "부전패", "不戦敗"}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad\0"))
_REGIONS = {bare(region): region for region in (*REGIONS, INTERNATIONAL)}
_KINDS = {
    **dict.fromkeys(("scrim", "scrimmage", "practice", "pracc"), "scrim"),
    **dict.fromkeys(("official", "league", "tournament"), "official"),
    **{word: word for word in ("", "showmatch")},
}
_SIDES = {
    **dict.fromkeys(("attack", "attacker", "attacking", "atk", "att", "t", "offense"), "attack"),
    **dict.fromkeys(("defence", "defense", "defend", "defender", "defending", "def", "ct"), "defence"),
    **dict.fromkeys(("ot", "overtime"), "overtime"),
    **dict.fromkeys(("", "both", "all", "total", "overall"), ""),
}
_OUTCOMES = {
    "elim": "elimination",
    "deton": "detonation",
    "boom": "detonation",
    "defus": "defuse",
    "time": "time",
}


def as_text(value: object) -> str:
    """A cell of any type as tidy text. Spreadsheets hold the id 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


def is_blank(text: str) -> bool:
    """Whether a cell that is not a name says "no value": empty, a dash, N/A, #DIV/0! and so on."""
    return not text[:1].isdigit() and (bare(text) in _NO_VALUE or bool(_ERROR_CELL.fullmatch(text)))


def label(text: str, longest: int = limits.MAX_NAME_CHARACTERS) -> str:
    if len(text) > longest:
        raise ValueError(f"is longer than {longest:,} characters")
    return "" if text.startswith("#") and _ERROR_CELL.fullmatch(text) else text


def identifier(text: str) -> str:
    if label(text).isdecimal():
        return text
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", text):
        raise ValueError("is an id that a spreadsheet has rounded; format the column as text")
    text = _unguarded(text)
    if re.fullmatch(r"\d{1,3}([, '’]\d{3})+([.]0+)?", text):
        text = re.sub("[, '’]", "", text)
    return "" if is_blank(text) else re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text)


def _unguarded(text: str) -> str:
    """Without what makes a spreadsheet keep it as text: '007 or ="007"."""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def number(text: str, most: float = math.inf, least: float = 0) -> float:
    if is_blank(text):
        return math.nan
    # No column reaches a thousand, so a comma can only be a decimal one.
    plain = _unguarded(unicodedata.normalize("NFKC", text)).replace(",", ".").replace("−", "-")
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
    if bare(text).strip("0123456789") in _FORFEIT:
        return FORFEITED
    if bare(text) in ("w", "l", "win", "won", "loss", "lost"):
        return WIN_OR_LOSS
    return count(re.sub(r"(?i)(?<=\d)\W*(\d?OT\)?|\*)$", "", text).strip("()"), MAX_ROUNDS)


def percentage(text: str, shares: bool = False) -> float:
    """`shares` says that the column writes 72% as 0.72."""
    plain = text.strip("%％ ")
    value = number(plain, least=-math.inf)
    if shares and plain == text:
        value = round(100 * value, 9)
    if value < 0 or value > 100:
        raise ValueError(f"is impossible: it reads as {value:g}%")
    return value


def best_of(text: str) -> float:
    return count(re.sub(r"(?i)^(bo|best.of|md)\W?", "", text), 9, least=1)


def map_number(text: str, first: int = 1) -> float:
    """`first` is what the column calls a series' first map."""
    return count(re.sub(r"(?i)^(map|game|m|g)? ?#?", "", text), 20, least=first) + 1 - first


def region(text: str) -> str:
    # "NA" is North America here.
    return "" if is_blank(text) and text != "NA" else _REGIONS.get(bare(text), label(text))


def country(text: str) -> str:
    # vlr.gg gives the UN's flag to players of no known country.
    if is_blank(text) or bare(text) == "un":
        return ""
    if not re.fullmatch("[a-z]{2}", bare(text)):
        raise ValueError("is not a country code of two letters, such as kr")
    return bare(text)


def patch(text: str) -> str:
    if is_blank(text):
        return ""
    if not (found := re.match(r"(?i)(?:patch|release|v)?\W*0?(\d\d?)(?:[.,](\d\d?))?\b", text)):
        raise ValueError("is not a patch, such as 11.05")
    # A spreadsheet takes 9.10 for a number, and shows 9.1.
    return f"{found[1]}.{found[2].ljust(2, '0') if int(found[2] or 0) else 0}"


def url(text: str) -> str:
    if is_blank(text):
        return ""
    if not re.fullmatch(r"https?://[^\s<>\"]+", text):
        raise ValueError("is not a web address")
    return text


def outcome(text: str) -> str:
    meant = next((meaning for part, meaning in _OUTCOMES.items() if part in text.lower()), "")
    if not meant and not is_blank(text):
        raise ValueError("is not a way to win a round")
    return meant


def flag(text: str) -> float:
    if is_blank(text) or bare(text) in ("false", "no", "0"):
        return 0.0
    if bare(text) in ("true", "yes", "1"):
        return 1.0
    raise ValueError("must be true or false")


def one_of(meanings: dict[str, str], reason: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        word = "" if is_blank(text) else bare(text).removesuffix("s")
        if word not in meanings:
            raise ValueError(reason)
        return meanings[word]

    return parse


TEXT_PARSERS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("match_id", "team_id", "opponent_id", "player_id", "series_id", "game_id"), identifier),
    **dict.fromkeys(("team", "opponent", "player", "picked_by"), label),
    **dict.fromkeys(("event", "stage", "veto"), str),
    **dict.fromkeys(("event_region", "team_region", "opponent_region"), region),
    **dict.fromkeys(("team_country", "opponent_country", "country"), country),
    **dict.fromkeys(("side", "winner_side"), one_of(_SIDES, "must be attack or defence")),
    "kind": one_of(_KINDS, "must be official or scrim"),
    "map": lambda text: "" if is_blank(text) else codes.map_name(label(text)),
    "agent": lambda text: "" if is_blank(text) else codes.agent(label(text)),
    "patch": patch,
    "url": url,
    "outcome": outcome,
}
# The highest values in 630,000 real rows are 56 kills, 38 deaths, 36 assists and an ADR of 422.
NUMBER_PARSERS: dict[str, Callable[[str], float]] = {
    **dict.fromkeys(DETAILS, partial(count, most=MAX_ROUNDS)),
    **dict.fromkeys(("team_maps", "opponent_maps", "team_rounds", "opponent_rounds"), score),
    **dict.fromkeys(("kills", "deaths", "assists"), partial(count, most=80)),
    **dict.fromkeys(("first_kills", "first_deaths"), partial(count, most=MAX_ROUNDS)),
    "adr": partial(number, most=500),
    "acs": partial(number, most=999),
    # A half may be a single round.
    **dict.fromkeys(("adr_attack", "adr_defence", "acs_attack", "acs_defence"), partial(number, most=2000)),
    **dict.fromkeys(
        ("vlr_rating", "vlr_rating_attack", "vlr_rating_defence"), partial(number, most=10, least=-10)
    ),
    **{name: percentage for name in ("kast", *DETAILS) if name.startswith(("kast", "headshot_share"))},
    "best_of": best_of,
    "map_number": map_number,
    "round": partial(count, most=2 * MAX_ROUNDS, least=1),
    **dict.fromkeys(("winner", "team_index"), partial(count, most=1)),
    "simulated": flag,
}
