"""Reading a stage's name, such as "Playoffs: Upper Final" or "Opening (A) Group Stage"."""

import re
from functools import lru_cache
from typing import NamedTuple

# The lanes of a bracket, in the order in which a team can pass through them.
UPPER, MIDDLE, LOWER, THIRD_PLACE, FINAL = LANES = ("Upper", "Middle", "Lower", "Third place", "Grand Final")
GSL_ROUNDS = ("Opening", "Winner's", "Elimination", "Decider")
_TEAMS_IN = {"q": 8, "s": 4, "f": 2}
# Rounds that are named by their size follow the numbered ones, and the grand final follows all.
_LAST = 10_000

_ROUND = re.compile(
    r"""(?:(?P<side>\w+)\s-\s)?
    (?P<round>
        (?P<grand>grand\s?finals?(?:\sreset)?)
      | (?P<third>(?:consolation|bronze|(?:3rd|third)[\s-]place)(?:\s(?:finals?|match|decider))?)
      | (?P<knockout>knockout\sround(?:\s\d{1,3})?)
      | (?:(?P<lane>upper|middle|mid|lower|ub|lb|winner'?s'?|loser'?s'?)\s(?:bracket\s)?)?
        (?:(?:round\sof\s|ro)(?P<of>\d{1,4})
          | (?:round\s|r)(?P<number>\d{1,3})(?P<record>\s?\(\d-\d\))?
          | (?P<size>(?:quarter|semi)?[\s-]?finals?))
      | (?P<gsl>opening|winner'?s'?|elimination|decider)(?:\smatch(?:es)?)?
      | (?P<table>(?:week|day|matchday)\s\d+|round[\s-]robin|group\s(?P<letter>\w))
    )(?!\w)(?:\s?\((?P<group>[^)]*)\))?""",
    re.IGNORECASE | re.VERBOSE,
)
_GROUP = re.compile(r"(?:\s[-:]\s|:\s)?\bgroup (\w)$", re.IGNORECASE)
_LANE_BY_START = {"u": UPPER, "w": UPPER, "m": MIDDLE, "l": LOWER}
_ASIDE = re.compile(r"promotion|relegation|pro/rel|show\s?match|seeding|tie-?break", re.IGNORECASE)
_QUALIFYING = re.compile(r"qualif|play-?in|prelim", re.IGNORECASE)


class Stage(NamedTuple):
    """`kind` is "bracket", "gsl", "numbered" (a bare "Round 2"), "table", or "" if the name says nothing."""

    round: str
    lane: str = UPPER
    group: str = ""
    phase: str = ""
    kind: str = ""
    order: int = 0  # within its lane
    teams: int = 0  # how many the round's name says it has room for
    second_life: bool = False  # whether the name says that its loser drops to another lane

    @property
    def is_aside(self) -> bool:
        """Whether it has no bearing on the title."""
        return bool(_ASIDE.search(f"{self.phase} {self.round}"))

    def qualifies_for(self, event: str) -> bool:
        """Whether it only leads to the event proper."""
        return bool(_QUALIFYING.search(self.phase)) and not _QUALIFYING.search(event)

    @property
    def is_knockout(self) -> bool:
        """Whether it is a round without a second life that leads into a double elimination."""
        return self.order < 0

    @property
    def is_final(self) -> bool:
        bare = self.lane == UPPER and self.teams == 2 and not self.second_life
        return (self.lane == FINAL or bare) and not self.group


@lru_cache(maxsize=8192)
def read_stage(name: str) -> Stage:
    name = " ".join(name.replace("’", "'").split())
    before, _, after = (part.strip() for part in name.rpartition(":"))
    if found := _ROUND.match(after):
        phase = f"{before} {after[found.end() :]}"
    elif found := _ROUND.match(name):
        phase = name[found.end() :]
    else:
        return Stage(after, phase=before)
    phase, group = phase.strip(" :-"), found["group"] or found["side"] or found["letter"] or ""
    if lettered := _GROUP.search(phase):
        phase, group = phase[: lettered.start()].strip(), group or lettered[1]
    return _placed(found)._replace(phase=phase, group=group)


def _placed(found: re.Match[str]) -> Stage:
    name = found["round"]
    if found["grand"] or found["third"]:
        return Stage(name, FINAL if found["grand"] else THIRD_PLACE, kind="bracket", order=_LAST)
    if found["knockout"]:
        return Stage(name, kind="bracket", order=int(re.sub(r"\D", "", name) or 0) - _LAST)
    if found["gsl"]:
        order = "owed".index(name[0].lower())
        return Stage(GSL_ROUNDS[order], UPPER if order < 2 else LOWER, kind="gsl", order=order)
    if found["table"]:
        return Stage(name, kind="table")
    lane = _LANE_BY_START[found["lane"][0].lower()] if found["lane"] else UPPER
    teams = int(found["of"] or 0) or _TEAMS_IN.get((found["size"] or " ")[0].lower(), 0)
    return Stage(
        name,
        lane,
        kind="bracket" if found["lane"] or teams else "numbered",
        order=_LAST - teams if teams else int(found["number"] or 0),
        teams=teams,
        second_life=bool(found["lane"]),
    )
