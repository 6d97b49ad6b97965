"""Commands that test the ratings."""

from typing import Annotated

import typer

from sabr.commands.options import AsOf, Model, Output, SettingsFile, progress_bar, say, write_table
from sabr.presets import DEFAULT_MODEL
from sabr.rated_stats import STATS

app = typer.Typer()

Day = Annotated[str | None, typer.Option(metavar="DATE")]
HEADINGS = {
    "teams": "Series forecasts. The gap is the Brier score less the career model's, with a 90% interval.",
    "players": "R2 of the next three months. The gap is the career model's lead, with a 90% interval.",
    "bias": "Points of Quality by which each league's players beat their ratings against other leagues.",
    "coverage": "Share of next maps inside their 90% range.",
    "vetoes": "Bans and picks. Accuracy is how often the likeliest map was taken.",
    "titles": "Title odds, once an event's last bracket is drawn.",
}
CALIBRATIONS = ("calibration", "event_calibration")


@app.command()
def backtest(
    since: Day = None,
    until: Day = None,
    settings: SettingsFile = None,
    model: Annotated[str, typer.Option(help="The model that --settings changes.")] = DEFAULT_MODEL,
    output: Output = None,
) -> None:
    """Score every model and baseline on the stored data, walking forward."""
    import pandas as pd

    from sabr.api import accuracy

    with progress_bar() as progress:
        result = accuracy.backtest(since, until, settings=settings, model=model, progress=progress)
    if output:
        parts = pd.concat(
            {name: getattr(result, name) for name in (*HEADINGS, *CALIBRATIONS)}, names=["table"]
        )
        parts = parts.reset_index("table")
        write_table(parts.assign(simulated=True) if result.simulated else parts, output)
        return
    typer.echo(f"Scored from {result.since} to {result.until}{' on a simulated league' * result.simulated}.")
    for name, heading in HEADINGS.items():
        table = getattr(result, name)
        body = (
            table.to_string(index=False, float_format="{:.4f}".format) if len(table) else "Too little data."
        )
        typer.echo(f"\n{heading}\n{body}")


@app.command()
def study(
    name: Annotated[
        str,
        typer.Argument(
            help="published, beta-grid, cadence, team-distributions, loadings, stability, vlr-agreement, "
            "pmr-calibration, shrinkage, serial-correlation, margin-features or result-performance."
        ),
    ],
    model: Model = DEFAULT_MODEL,
    as_of: AsOf = None,
    settings: SettingsFile = None,
    output: Output = None,
) -> None:
    """Write the numbers behind one of the Method page's figures."""
    from sabr.api import accuracy

    write_table(accuracy.study(name, model, as_of, settings=settings), output)


@app.command()
def check_nuts(
    stat: Annotated[list[str] | None, typer.Option(help="Only this stat. Repeatable.")] = None,
    as_of: AsOf = None,
    settings: SettingsFile = None,
    output: Output = None,
) -> None:
    """Sample one window with NUTS and compare the fast engine with it. Takes minutes."""
    from sabr.api import accuracy

    def report(done: float, text: str) -> None:
        say(f"{done:.0%} {text}")

    stats = [name.lower() for name in stat or STATS]
    write_table(accuracy.check_nuts(as_of, stats, progress=report, settings=settings), output)
