"""The career model's team layer: region + form + the five starters, from margins and box scores."""

import numpy as np

from sabr.memo import Memo
from sabr.settings import Settings
from sabr.teams.appearances import latest_appearance
from sabr.teams.career.dials import dials_of
from sabr.teams.career.evidence import gather_evidence
from sabr.teams.career.history import replay
from sabr.teams.career.ledger import decay_since
from sabr.teams.career.outlook import outlook_after, ratings_now
from sabr.teams.fit import Players, TeamRatings
from sabr.teams.stream import MatchStream

TITLE = "Career"


def rate(stream: MatchStream, now: float, settings: Settings, memo: Memo) -> TeamRatings:
    """The model learns its own settings. The region is part of it, so raw and adjusted ratings are equal."""
    evidence, register = gather_evidence(stream)
    history = replay(evidence, memo)
    ledger, latest = history.ledger, latest_appearance(stream)
    outlook = outlook_after(stream, register, history, now)
    current, sd_current = ratings_now(outlook)
    codes = np.arange(stream.lineup.max() + 1)
    parts = outlook.members.loadings[register.find(np.column_stack([2 * codes, 2 * codes + 1]))]
    worth = parts.sum(axis=1)[..., 0] @ outlook.shared.mean[0, :, 0]
    return TeamRatings(
        before=ledger.before,
        after=ledger.after,
        raw_before=ledger.before,
        raw_after=ledger.after,
        sd_after=ledger.sd_after,
        transfer=ledger.transfer,
        decay=ledger.decay,
        win_probability=ledger.win_probability,
        current=current,
        raw_current=current,
        sd_current=sd_current,
        decay_current=decay_since(
            history.trace, evidence, latest, np.array(now), dials_of(history.log_dials)
        ),
        players=Players(register.lineup, worth, np.full(len(worth), 0.4)),
    )
