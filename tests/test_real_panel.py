"""Figures that the method's authors measured on the real panel, and an independent scorer."""

import importlib.util

import pandas as pd
import pytest

import sabr
from sabr.memo import no_memo
from sabr.pipeline import player_tables
from sabr.pipeline.dataset import current_dataset
from sabr.pipeline.run import Run
from sabr.rankings import built_in
from sabr.settings import Settings

pytestmark = pytest.mark.usefixtures("panel")


def test_the_window_ending_in_april_2026():
    assert len(sabr.export("players", "window", as_of="2026-04-30")) == 226
    assert len(sabr.export("players", "window", as_of="2025-12-31")) == 5
    loadings = sabr.study("loadings", "window")
    assert loadings["quality"].tolist() == pytest.approx([0.58, 0.41, 0.58, 0.41, 0.05], abs=0.015)
    assert loadings.loc[0, ["quality_explained", "utility_explained"]].tolist() == pytest.approx(
        [0.52, 0.24], abs=0.01
    )
    assert sabr.study("vlr-agreement", "window")["spearman"][0] == pytest.approx(0.80, abs=0.015)


def test_the_reports_leader_is_level_with_ours_on_about_the_reports_data():
    timeline = current_dataset().timeline().until(pd.Timestamp("2026-04-12"))
    run = Run(timeline, pd.Timestamp("2026-04-30"), Settings(), no_memo)
    board = player_tables.leaderboard_on_day(run).set_index("player")
    assert board["quality"].iloc[0] - board.loc["marteen", "quality"] < board.loc["marteen", "quality_sd"] / 3


@pytest.mark.parametrize("model", ["window", "career"])
def test_every_map_has_a_calibrated_pmr(model):
    maps = sabr.export("player-maps", model)
    assert maps["pmr"].notna().all()
    assert (maps["pmr"] != maps["pmr_raw"]).mean() < 0.04
    assert 7.5 < (maps["pmr_raw"] - maps["overall"]).std() < 10.5


@pytest.mark.parametrize("model", ["window", "career"])
def test_few_maps_are_heroic_losses_or_strategic_wins(model):
    maps = sabr.export("team-maps", model)
    heroic = maps.query("quadrant == 'Heroic loss'")
    assert (heroic["opponent_rounds"] - heroic["team_rounds"]).between(1, 3).all()
    assert 0 < maps["quadrant"].isin(["Heroic loss", "Strategic win"]).mean() < 0.05


def test_the_built_in_scales_are_the_panels():
    columns = built_in.EFFECT_SD.index + "_effect"
    sd = sabr.export("players", "career", "2026-04-30")[columns].std()
    correlation = sabr.export("players", "window", "2026-04-30")[columns].corr()
    assert built_in.EFFECT_SD.to_numpy() == pytest.approx(sd.to_numpy(), rel=0.15)
    assert built_in.CORRELATION.to_numpy() == pytest.approx(correlation.to_numpy(), abs=0.02)


@pytest.mark.parametrize("model", ["window", "career"])
def test_the_winter_has_active_teams(model):
    assert len(sabr.export("teams", model, as_of="2026-01-10")) >= 48


def test_the_backtest_agrees_with_the_scorer(real_data):
    file = real_data.parent / "tools" / "score.py"
    if not file.is_file():
        pytest.skip("no scorer beside the real data")
    specification = importlib.util.spec_from_file_location("score", file)
    scorer = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(scorer)
    ours, since = sabr.backtest(), "2025-01-01"

    rows = scorer.complete_rates(scorer.read(real_data / "vct-player-maps.csv"))
    theirs = scorer.score_players(
        sabr.export("players", "career", list(scorer.pools(rows, since))), rows, since
    )
    r2 = ours.players.query("scope == 'All players'").pivot(index="model", columns="target", values="r2")
    models = ["Career", "VLR rating, 3 months", "VLR rating, 12 months", "Agent-adjusted average, 12 months"]
    assert r2.loc[models, ["Next output", "Next VLR rating"]].to_numpy() == pytest.approx(
        theirs.to_numpy(), abs=1e-6
    )

    theirs = scorer.score_teams(
        sabr.export("forecasts", "career"), scorer.read(real_data / "vct-map-results.csv"), since
    )
    brier = ours.teams.pivot(index="model", columns="scope", values="brier")
    assert brier.loc[
        ["Career", "Map-share Elo"], ["All series", "Across regions"]
    ].to_numpy() == pytest.approx(theirs[["Brier", "across regions"]].to_numpy(), abs=1e-6)
