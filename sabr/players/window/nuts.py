"""The reference engine: SIDO in PyMC, sampled by NUTS and checked with ArviZ."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from sabr.arrays import Floats
from sabr.errors import SabrError
from sabr.players.window import sido
from sabr.rated_stats import STATS
from sabr.settings import Sampler

try:
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        import arviz as az
        import nutpie
        import pymc as pm
except ModuleNotFoundError as missing:
    raise SabrError(
        f"NUTS needs PyMC, ArviZ and nutpie, and {missing.name} is not installed. "
        'Get them with `pip install ".[nuts]"` in a clone of SABR.'
    ) from None

MAX_R_HAT = 1.05
MIN_ESS = 100
ATTEMPTS = 3
EFFECTS = ("player", "agent", "map")
REPORTED = ["coefficients", "tau", "noise", *EFFECTS]


def fit_stat(design: sido.Design, values: Floats, stat: int, sampler: Sampler) -> sido.StatPosterior:
    """Sample one stat. A run that fails its diagnostics is repeated at twice the length."""
    compiled = compile_model(design, values, stat)
    for attempt in range(ATTEMPTS):
        trace = nutpie.sample(
            compiled,
            chains=sampler.chains,
            tune=sampler.tune * 2**attempt,
            draws=sampler.draws * 2**attempt,
            target_accept=sampler.target_accept,
            seed=attempt,
            save_warmup=False,
            progress_bar=False,
        )
        posterior = diagnose(summarise(trace), trace)
        if posterior.r_hat <= MAX_R_HAT and posterior.ess >= MIN_ESS:
            return posterior
    raise SabrError(
        f"NUTS did not converge for {list(STATS)[stat].upper()} in {ATTEMPTS} attempts (R-hat "
        f"{posterior.r_hat:.2f}, ESS {posterior.ess:.0f}). Raise `tune` and `draws` in the sampler settings."
    )


def compile_model(design: sido.Design, values: Floats, stat: int) -> Any:
    present = ~np.isnan(values)
    with pm.Model() as model:
        coefficients = pm.Normal("coefficients", 0, sido.COEFFICIENT_SD)
        tau = pm.HalfNormal("tau", sido.TAU_SD, shape=len(EFFECTS))
        mu = pm.math.dot(design.covariates[present], coefficients)
        for position, (name, size) in enumerate(zip(EFFECTS, design.sizes, strict=True)):
            effect = pm.Deterministic(name, tau[position] * pm.Normal(f"{name}_unit", shape=size))
            mu += effect[getattr(design, name)[present]]
        if sido.KINDS[stat] == "share":
            kappa, mean = pm.HalfNormal("noise", sido.KAPPA_SD), pm.math.sigmoid(mu)
            pm.Beta("observed", mean * kappa, (1 - mean) * kappa, observed=values[present])
        else:
            pm.Normal("observed", mu, pm.HalfNormal("noise", sido.SIGMA_SD), observed=values[present])
    return nutpie.compile_pymc_model(model)


def summarise(trace: Any) -> sido.StatPosterior:
    draws = {name: np.concatenate(trace.posterior[name].to_numpy()) for name in REPORTED}
    mean = {name: values.mean(axis=0) for name, values in draws.items()}
    dense = np.column_stack([draws["coefficients"], draws["agent"], draws["map"]])
    directions, _ = np.linalg.qr(dense - dense.mean(axis=0))
    return sido.StatPosterior(
        player_mean=mean["player"],
        player_sd=draws["player"].std(axis=0),
        player_loading=(draws["player"] - mean["player"]).T @ directions / np.sqrt(len(dense)),
        coefficients=mean["coefficients"],
        agent_mean=mean["agent"],
        map_mean=mean["map"],
        noise=float(mean["noise"]),
    )


def diagnose(posterior: sido.StatPosterior, trace: Any) -> sido.StatPosterior:
    r_hat, ess = az.rhat(trace, var_names=REPORTED), az.ess(trace, var_names=REPORTED)
    return replace(
        posterior,
        r_hat=max(float(r_hat[name].max()) for name in REPORTED),
        ess=min(float(ess[name].min()) for name in REPORTED),
    )
