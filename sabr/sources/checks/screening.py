"""Which series were really played, which are still to come, and why the rest are skipped."""

import numpy as np
import pandas as pd

from sabr.arrays import ONE_DAY, Flags, utc_now
from sabr.sources.checks.grains import Grains
from sabr.sources.checks.outcomes import with_outcomes
from sabr.sources.frames import is_known, matching, name_keys
from sabr.sources.layout import RESULT, SIDES
from sabr.sources.reading import Reading
from sabr.sources.scores import with_results

# Real teams have been called TBA and BYE.
_PLACEHOLDER = r"tbd|n/a|no opponent|[-–—?]*|(winner|loser) (of .*|(match |game |[a-z]{1,3})?#?\d+)"
_BYE = r"\W*bye( week| round| ?\d+)?\W*"
_SHOWMATCH = r".*\bshow[ -]?match.*"
# Wide enough for a wrong clock, narrow enough to catch a mistyped year.
_FUTURE = pd.Timedelta(days=366)


def keep_played(grains: Grains, reading: Reading, *, simulated: bool) -> tuple[Grains, pd.DataFrame]:
    """What is evidence, and the fixtures. A series that remains has a stated result or NaN, never 0-0."""
    grains = with_outcomes(grains, reading)
    series, maps = grains.series, grains.maps
    now, dates = utc_now(), series["date"]

    empty = series["team_maps"].isna().to_numpy() & ~grains.any_map(maps["evidence"] | maps["unfinished"])
    unread = empty & (series["unread"].to_numpy() | grains.any_map(maps["unread"]))
    # It may have been a scrim, which must not pass for an official match.
    unread |= reading.has_set_aside(series, ["kind"]) & ~is_known(series["kind"])
    unread |= reading.has_set_aside(series, SIDES) & ~(
        is_known(series["team"]) & is_known(series["opponent"])
    )
    reasons = {
        "showmatch": _is_showmatch(series),
        "bye": _is_bye(grains),
        "forfeit": empty & (series["unplayed_score"] & ~(dates > now)).to_numpy(),
        "unplayed fixture": empty,
        "placeholder team": matching(series["team"], _PLACEHOLDER)
        | matching(series["opponent"], _PLACEHOLDER),
        "team playing itself": _plays_itself(series),
        "unfinished score": _is_unfinished(grains),
    }
    reason = np.select([unread, *reasons.values()], ["unread", *reasons], "")
    missing = dates.isna().to_numpy()
    future = (dates > now + _FUTURE).to_numpy() & (not simulated)
    unexplained = missing & ~reading.has_set_aside(series, ["date"])
    reading.set_aside(series, (reason == "") & unexplained, "date", "must say when the match was played")
    reading.set_aside(series, (reason == "") & future, "date", "is in the future")
    kept = (reason == "") & ~missing & ~future

    # A fixture that later results have overtaken was called off.
    overtaken = (dates < dates[kept].max() - ONE_DAY).to_numpy()
    upcoming = (reason == "unplayed fixture") & ~missing & ~future & ~overtaken
    for name in reasons:
        reading.skipped[name] += int(np.sum((reason == name) & ~upcoming))
    reading.voided.update(series["match_id"][np.isin(reason, ["showmatch", "bye", "forfeit"])])
    for state in ("unfinished", "awarded", "unplayed"):
        reading.skipped[f"{state} map"] += int(np.sum(kept[maps["series"]] & maps[state]))
    return grains.only(kept, maps["played"].to_numpy()), _with_open_places(series[upcoming])


def _with_open_places(fixtures: pd.DataFrame) -> pd.DataFrame:
    for side in SIDES:
        fixtures.loc[matching(fixtures[side], _PLACEHOLDER), [side, f"{side}_id"]] = ""
    return fixtures


def _is_showmatch(series: pd.DataFrame) -> Flags:
    named = matching(series["event"], _SHOWMATCH) | matching(series["stage"], _SHOWMATCH)
    return named | (series["kind"] == "showmatch").to_numpy()


def _is_bye(grains: Grains) -> Flags:
    """A team called BYE is real if it ever wins a map or a round, or meets players who have stats."""
    series, maps = grains.series, grains.maps
    called = {side: matching(series[side], _BYE) for side in SIDES}
    scores = any(
        (flags & ((series[f"{side}_maps"] > 0) | grains.any_map(maps[f"{side}_rounds"] > 0))).any()
        for side, flags in called.items()
    )
    return (called["team"] | called["opponent"]) & (not scores) & ~grains.any_map(maps["has_stats"])


def _plays_itself(series: pd.DataFrame) -> Flags:
    return np.where(
        is_known(series["team_id"]) & is_known(series["opponent_id"]),
        series["team_id"] == series["opponent_id"],
        name_keys(series["team"]) == name_keys(series["opponent"]),
    )


def _is_unfinished(grains: Grains) -> Flags:
    """Short of the stated format, or stopped in mid-map before anyone had won."""
    series, maps = grains.series, grains.maps[grains.maps["played"]]
    result = with_results(series, maps)[list(RESULT)].to_numpy()
    most, total, best_of = result.max(axis=1), result.sum(axis=1), series["best_of"].to_numpy()
    # Drawn maps and maps without a score were played, though the result does not count them.
    played = np.maximum(total, np.bincount(maps["series"], minlength=len(series)))
    short = (total > 0) & (most + played - total <= best_of / 2) & (played < best_of)
    decided = series["team_maps"].notna().to_numpy() | (most >= 2) & (2 * most > total)
    return short | grains.any_map(grains.maps["unfinished"]) & ~decided
