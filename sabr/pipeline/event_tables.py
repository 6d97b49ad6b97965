"""Events and the series still to be played."""

import numpy as np
import pandas as pd

from sabr.arrays import Flags
from sabr.events.placings import title_series
from sabr.events.stages import read_stage
from sabr.game import INTERNATIONAL
from sabr.pipeline.run import Run
from sabr.pipeline.table import EVENT, OPPONENT, TEAM, Values, table
from sabr.schema import internal, moment, number, text, whole
from sabr.teams.fit import START_RATING
from sabr.teams.odds import Strengths, current_strengths

NEWCOMER_SD = 200.0
FIXTURE = {
    "match_id": text("The series' id."),
    "date": moment("When the series is due to begin, in UTC."),
    **EVENT,
    "stage": text("Its phase and round."),
    "best_of": whole("The most maps that it can take."),
}


@table(
    "event",
    EVENT,
    export="events",
    region=text("The region that the source gives it, or else that of all its teams."),
    start=moment("The UTC day of its first series."),
    end=moment("The UTC day of its latest series."),
    teams=whole("Teams that have played in it or have a fixture."),
    series=whole("Series played."),
    champion=text("Empty until the final is played."),
    runner_up=text("Empty until the final is played."),
    **internal(
        champion_id=text("The champion's id."),
        runner_up_id=text("The runner-up's id."),
        last_fixture=moment("When its last known fixture is due."),
    ),
)
def events(run: Run) -> Values:
    league = run.league
    played, coming = (rows[rows["event"] != ""] for rows in (league.series, league.fixtures))
    both = pd.concat([played, coming], ignore_index=True)
    names = pd.Index(both["event"].unique(), dtype="str")
    # An event that has not begun has the days of its fixtures.
    dated = both[(both.index < len(played)) | ~both["event"].isin(played["event"].unique())]
    days = dated.groupby("event")["date"]
    sides = both.melt("event", ["team_id", "opponent_id"]).query("value != ''")
    leaders = _leaders(played).reindex(names, fill_value="")
    return {
        "event": names,
        "region": _regions(run, both).reindex(names).fillna(""),
        "start": days.min().dt.normalize()[names],
        "end": days.max().dt.normalize()[names],
        "teams": sides.groupby("event")["value"].nunique().reindex(names, fill_value=0),
        "series": played["event"].value_counts().reindex(names, fill_value=0),
        "last_fixture": coming.groupby("event")["date"].max().reindex(names),
        **leaders,
        "champion": league.team_names.reindex(leaders["champion_id"], fill_value=""),
        "runner_up": league.team_names.reindex(leaders["runner_up_id"], fill_value=""),
    }


@table(
    "unplayed series with both teams known",
    FIXTURE,
    TEAM,
    OPPONENT,
    export="fixtures",
    win_probability=number("The chance that `team` wins. A team with no series counts as an average one."),
)
def fixtures(run: Run) -> Values:
    rows = _with_names(run, run.league.fixtures.query("team_id != '' and opponent_id != ''"))
    codes = run.league.teams[1].get_indexer(rows[["team_id", "opponent_id"]].to_numpy().ravel())
    sides = with_newcomers(current_strengths(run.team_ratings)[codes[codes >= 0]], codes >= 0)
    return rows.assign(win_probability=sides[::2].chance_against(sides[1::2], rows["best_of"].to_numpy()))


@table("unplayed series in which one team awaits its opponent", FIXTURE, TEAM, OPPONENT)
def open_fixtures(run: Run) -> Values:
    return _with_names(run, run.league.fixtures.query("(team_id == '') != (opponent_id == '')"))


def with_newcomers(rated: Strengths, is_rated: Flags) -> Strengths:
    """A team that has never played is taken for an average one of the others, with much doubt."""
    rating = np.full(len(is_rated), rated.rating.mean() if is_rated.any() else START_RATING)
    variance = np.full(len(is_rated), NEWCOMER_SD**2)
    shared = np.zeros((len(is_rated), rated.shared.shape[1]))
    rating[is_rated], variance[is_rated], shared[is_rated] = rated.rating, rated.own_variance, rated.shared
    return Strengths(rating, variance, shared)


def strengths_before(ledger: pd.DataFrame, team_ids: pd.Index, moment: pd.Timestamp) -> Strengths:
    """As each team's last series before the moment left it. `ledger` holds rows of `team_history`."""
    earlier = ledger[(ledger["date"] < moment) & ledger["team_id"].isin(team_ids)]
    latest = earlier.drop_duplicates("team_id", keep="last").set_index("team_id").reindex(team_ids)
    is_rated = latest["rating"].notna().to_numpy()
    rating, sd = latest[["rating", "rating_sd"]].to_numpy(float)[is_rated].T
    return with_newcomers(Strengths(rating, sd**2, np.zeros((len(rating), 0))), is_rated)


def _with_names(run: Run, rows: pd.DataFrame) -> pd.DataFrame:
    names = {
        side: run.league.team_names.reindex(rows[f"{side}_id"], fill_value="").array
        for side in ("team", "opponent")
    }
    return rows[[*FIXTURE, "team_id", "opponent_id"]].assign(**names).sort_values("date", kind="stable")


def _regions(run: Run, rows: pd.DataFrame) -> pd.Series:
    stated = rows[rows["event_region"] != ""].groupby("event")["event_region"].first()
    region = pd.Series(run.stream.region.ravel())
    homes = (
        region[region >= 0]
        .groupby(run.league.series["event"].array.repeat(2)[region >= 0])
        .agg(["min", "max"])
    )
    inferred = np.where(homes["min"] == homes["max"], run.region_names[homes["min"]], INTERNATIONAL)
    return stated.combine_first(pd.Series(inferred, homes.index, dtype="str"))


def _leaders(played: pd.DataFrame) -> pd.DataFrame:
    """The ids of each finished event's first and second."""
    stages = [read_stage(stage) for stage in played["stage"].tolist()]
    lead = (played["team_maps"] - played["opponent_maps"]).to_numpy()
    sides = played[["team_id", "opponent_id"]].to_numpy()
    by_result = np.where(lead[:, None] > 0, sides, sides[:, ::-1])
    leaders = {}
    for event, rows in played.groupby("event").indices.items():
        deciding = rows[title_series(event, [stages[row] for row in rows])]
        if len(deciding) and lead[deciding].all():
            leaders[event] = by_result[deciding].T.ravel()[:2]
    return pd.DataFrame(list(leaders.values()), list(leaders), ["champion_id", "runner_up_id"], dtype="str")
