"""The tables of the facts file: the imports, what they said, and what was concluded from it."""

from sabr.league import BOX_SCORE, DETAILS
from sabr.schema import Column, Columns, flag, moment, number, text, whole


def _sided(suffix: str, column: Column) -> Columns:
    return {f"team{suffix}": column, f"opponent{suffix}": column}


_IMPORT = {"import_id": whole("The id in `log`")}
_FILE = {"file": whole("The number in `files`")}
_SOURCE = {"source": whole("The number that all versions of one file share")}
_DIGEST = {"digest": whole("A hash of all that a file says of one series")}
_MAP = {**_DIGEST, "map_number": whole("The map's place in the series, as the file counts")}
_STINT = {"stint": whole("A hash of a player's name, id and team, as written")}
_KIND = {"kind": text("team or player")}
_BILLING = {
    "match_id": text("The match's id"),
    "date": moment("The start in UTC; midnight if only the day is known"),
    "event": text("The event"),
    "stage": text("The stage"),
    "event_region": text("The event's region"),
    **_sided("_id", text("The team's id")),
    "url": text("The match's address at its source"),
}
_SAID_BILLING = {
    **_BILLING,
    **_sided("", text("The team's name")),
    **_sided("_country", text("The team's country")),
    "best_of": number("The format, if stated"),
}
_KNOWN_SINCE = {"known_since": moment("When the pairing is known to have been public")}

IMPORTS: dict[str, Columns] = {
    "log": {
        "id": whole("Counts imports and edits from 1"),
        "time": moment("When it was made, in UTC"),
        "source": text("The files' names, or what the edit did"),
        "added": whole("Series that were new"),
        "replaced": whole("Series that changed"),
        "unchanged": whole("Series that were known already"),
        "dropped": whole("Series that went, since this version lacks them"),
        "conflicts": whole("Series whose id belonged to another match"),
        "set_aside": whole("Values that were set aside"),
        "skipped": whole("Series, maps and rows that are no evidence, such as forfeits"),
        "skipped_by_reason": text("Those, counted by reason"),
        "simulated": flag("Whether the matches are simulated"),
        "undone": flag("Whether it is taken back"),
    },
    "edits": {
        **_IMPORT,
        "action": text("merge, rename, or scrims, which marks the import `id` as scrims"),
        **_KIND,
        "id": text("Whom it is about"),
        "name": text("Their name at the time"),
        "into_id": text("Whom they are merged into"),
        "into_name": text("The name of that one, or the new name"),
    },
    "files": {
        **_FILE,
        **_IMPORT,
        **_SOURCE,
        "name": text("The name of the file, sheet or event folder"),
        "filled": text("Which of the main columns it fills"),
        "scrims": flag("Whether matches of no stated kind are scrims, in later versions too"),
        "legacy": flag("Whether it was imported into format 1, whose identity rules it keeps"),
    },
    "claims": {
        **_FILE,
        **_DIGEST,
        "entry": whole("The number that all versions of one match in one source share"),
        "effect": text("What it does to the entry's earlier claims: replace, amend or drop"),
        "day_order": whole("The file's order among one day's series that have no time"),
    },
    "set_aside": {
        **_IMPORT,
        "file": text("The file"),
        "row": whole("Its row"),
        "column": text("The column"),
        "value": text("What was written there"),
        "reason": text("Why it was set aside"),
    },
}

# Each digest and each stint is held once, however many files repeat it. A digest's rows lie together.
SAID: dict[str, Columns] = {
    "said_series": {
        **_DIGEST,
        **_SAID_BILLING,
        **_sided("_region", text("The team's region, if stated")),
        **_sided("_maps", whole("Maps won; 0-0 if unknown")),
        **_sided("_rounds", number("Rounds won over all maps")),
        "kind": text("official or scrim, if stated"),
        "patch": text("The game's version"),
        "grain": whole("0 for a result, 1 with maps, 2 with player rows"),
        "stated": flag("Whether the result was written, rather than counted from maps"),
        "zeroed": flag("Whether the file has zeros for figures that were not recorded"),
        "maps": whole("How many maps it lists"),
        "player_rows": whole("How many player rows it lists"),
        "box": whole("A hash of all its box scores; 0 without any"),
    },
    "said_maps": {
        **_MAP,
        "map": text("The map"),
        **_sided("_rounds", number("Rounds won")),
        "pick": number("1 if `team` picked the map, -1 if `opponent` did"),
        **_sided("_lineup", whole("A hash of the side's names; 0 with too few")),
        **_sided("_box", whole("A hash of the side's kills and deaths; 0 with too few")),
    },
    "said_players": {
        **_MAP,
        **_STINT,
        "side": whole("0 for `team`, 1 for `opponent`"),
        "agent": text("The agent"),
        **dict.fromkeys(BOX_SCORE, number("A figure of the box score")),
    },
    "said_details": {**_MAP, **_STINT, **dict.fromkeys(DETAILS, number("A finer figure"))},
    "said_rounds": {
        **_MAP,
        "round": whole("From 1"),
        "winner": whole("The side that won it"),
        "winner_side": text("attack or defence"),
        "outcome": text("elimination, detonation, defuse or time"),
    },
    "said_vetoes": {
        **_DIGEST,
        "step": whole("From 1"),
        "tag": text("The team, as written"),
        "action": text("ban, pick or remains"),
        "map": text("The map"),
    },
    "said_stints": {
        **_STINT,
        "player": text("The player's name"),
        "player_id": text("The id that the file gives"),
        "country": text("The player's country"),
        "apart": flag("Whether format 1 found a namesake on the same map"),
    },
    "said_fixtures": {**_FILE, **_SAID_BILLING, **_KNOWN_SINCE},
}

# Worked out afresh at every change, by settle.py.
CONCLUSIONS: dict[str, Columns] = {
    "matches": {
        **{name: _BILLING[name] for name in ("match_id", "date", "team_id", "opponent_id")},
        "scrim": flag("Whether it is rated only on request"),
    },
    "accounts": {
        "series": whole("The row in `matches`, which is in playing order"),
        **_SOURCE,
        **_DIGEST,
        "arrival": whole("Its place among the match's accounts, from the first imported"),
        "turned": flag("Whether the file has the sides the other way round"),
        "legacy": flag("As in `files`"),
    },
    "stints": {**_SOURCE, **_STINT, "player_id": text("Whose stint it is")},
    "names": {
        **_KIND,
        "id": text("The team's or player's id"),
        "name": text("A name that the id has carried"),
        "current": flag("Whether it is the name shown"),
        "country": text("The latest country known"),
    },
    "suggestions": {
        **_SOURCE,
        **_KIND,
        "id": text("Who is kept apart for want of evidence"),
        "name": text("Their name in that source"),
        "into_id": text("Who they may be"),
        "into_name": text("The name of that one"),
    },
    "fixtures": {**_BILLING, "best_of": whole("The format; 3 if not stated"), **_KNOWN_SINCE},
}

TABLES = IMPORTS | SAID | CONCLUSIONS
