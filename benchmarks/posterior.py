"""One window's five fits: the fast engine beside nutpie at its defaults."""

import os
import time
import timeit
from statistics import median

from threadpoolctl import threadpool_limits

from benchmarks.datasets import Dataset
from benchmarks.measure import Results
from sabr.api.ratings import load_ratings
from sabr.evaluation.nuts_check import agreement, window_of
from sabr.players.window.fast import fit_stats
from sabr.rated_stats import STATS


def measure(dataset: Dataset) -> Results:
    from sabr.players.window import nuts

    os.environ["SABR_HOME"] = str(dataset.built_home())
    ratings = load_ratings("window").run
    window = window_of(ratings, ratings.calendar.current)
    with threadpool_limits(1):
        fast = median(timeit.repeat(lambda: fit_stats(window.design, window.response), number=1, repeat=21))

    results, compiling, sampling = {}, 0.0, 0.0
    for stat, posterior in enumerate(fit_stats(window.design, window.response)):
        started = time.perf_counter()
        model = nuts.compile_model(window.design, window.response[:, stat], stat)
        compiled = time.perf_counter()
        trace = nuts.nutpie.sample(model, progress_bar=False)
        compiling, sampling = compiling + compiled - started, sampling + time.perf_counter() - compiled
        gaps = agreement(posterior, nuts.summarise(trace))
        results[f"{list(STATS)[stat].upper()}: gap in means, gap in sds"] = (
            f"{gaps['mean_gap']:.3f} sd, {gaps['sd_gap']:.1%}"
        )

    whole = compiling + sampling
    return {
        "Rows": f"{len(window.response):,}",
        "Fast engine": f"{1000 * fast:.0f} ms",
        "nutpie, sampling only": f"{sampling:.0f} s ({sampling / fast:,.0f} times)",
        "nutpie, with compiling": f"{whole:.0f} s ({whole / fast:,.0f} times)",
    } | results
