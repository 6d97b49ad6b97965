"""The results of layers 2 and 3 about whole windows."""

import numpy as np
import pandas as pd

from sabr.pipeline.player_scores import AS_OF, BUILT_IN_SCALES, IDENTITY, identity
from sabr.pipeline.run import Run
from sabr.pipeline.table import Values, table
from sabr.rankings.anchor import AXES, anchor_of
from sabr.rated_stats import STATS
from sabr.schema import flag, moment, number, text, whole

MIN_RANKED_TO_LEAD = 20
STAT = {"stat": text("The rated stat.")}


@table(
    "window",
    AS_OF,
    start=moment("Its first day."),
    ranked=whole("The players that it ranks."),
    is_full=flag("It ranks three quarters as many as the past year's largest."),
    is_current=flag("It is the leaderboard's."),
    is_anchor=flag("It sets the scale."),
)
def windows(run: Run) -> Values:
    return {
        "as_of": run.ends,
        "start": pd.DatetimeIndex([run.window(end).start for end in run.ends]),
        "ranked": [run.window(end).ranked.sum() for end in run.ends],
        "is_full": run.calendar.full,
        "is_current": run.ends == run.calendar.current,
        "is_anchor": run.ends == run.calendar.anchor,
    }


@table("window: the best ranked player of its main pool, by the anchor then in force", AS_OF | IDENTITY)
def leaders(run: Run) -> Values:
    ends, rows, roles, anchor = [], [], [], None
    for (end, scores), full in zip(run.all_scores(), run.calendar.full, strict=True):
        window = run.window(end)
        if anchor is None or (full and end.is_month_end):
            anchor = anchor_of(window, scores.effect) if full else None
        if anchor and len(contenders := np.flatnonzero(window.main)) >= MIN_RANKED_TO_LEAD:
            best = contenders[anchor.points(scores.effect[contenders])[:, 0].argmax()]
            ends.append(end)
            rows.append(window.last_row[best])
            roles.append(window.role[best])
    return {"as_of": pd.DatetimeIndex(ends), **identity(run, *np.array([rows, roles], dtype=np.int64))}


@table(
    "stat",
    STAT,
    {
        "anchor": moment("The last day of the window that sets the scale."),
        "recorded": flag("The data has this stat. Otherwise it has no weight."),
        "pool_mean": number("The mean effect of the anchor's players."),
        "pool_sd": number("Their sd, or infinity for a stat that has no weight."),
    },
    {axis: number("The stat's loading on this axis.") for axis in AXES},
    {f"{axis}_explained": number("The share of variance that the axis explains.") for axis in AXES},
    BUILT_IN_SCALES,
    built_in_loadings=flag("The loadings are professionals', for lack of players or of a stat."),
)
def loadings(run: Run) -> Values:
    anchor = run.anchor
    columns = {
        "stat": list(STATS),
        "anchor": run.calendar.anchor,
        "recorded": np.isfinite(anchor.scale),
        "pool_mean": anchor.centre,
        "pool_sd": anchor.scale,
        "built_in_scales": anchor.built_in_scales,
        "built_in_loadings": anchor.built_in_loadings,
    }
    for place, axis in enumerate(AXES):
        columns |= {axis: anchor.loadings[place], f"{axis}_explained": anchor.explained[place]}
    return pd.DataFrame(columns)


@table(
    "window and stat, with `--engine nuts`",
    AS_OF | STAT,
    export="diagnostics",
    r_hat=number("ArviZ's worst R-hat."),
    ess=number("Its smallest effective sample size."),
)
def diagnostics(run: Run) -> Values:
    sampled = run.ends if run.settings.engine == "nuts" else run.ends[:0]
    index = pd.MultiIndex.from_product([sampled, list(STATS)], names=["as_of", "stat"])
    values = np.reshape([run.fit(end).diagnostics for end in sampled], (-1, 2))
    return pd.DataFrame(values, index, ["r_hat", "ess"]).dropna().reset_index()
