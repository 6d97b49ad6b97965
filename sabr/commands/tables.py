"""Commands that compute and export ratings."""

from typing import Annotated

import typer

from sabr.allocator import favour_speed
from sabr.commands.options import Model, Output, SettingsFile, progress_bar, say, write_table
from sabr.presets import DEFAULT_MODEL

app = typer.Typer()

Engine = Annotated[
    str | None, typer.Option(help="For the window model: fast (the default), or nuts, which takes hours.")
]


@app.command()
def build(model: Model = DEFAULT_MODEL, engine: Engine = None, settings: SettingsFile = None) -> None:
    """Run the four layers now. Pages and exports otherwise do it on demand."""
    from sabr.api import ratings

    favour_speed()
    with progress_bar() as progress:
        built = ratings.build(model, progress=progress, settings=settings, **_given(engine=engine))
    size = built.table("summary").iloc[0]
    source = "the simulated league" if built.dataset.simulated else "your data"
    say(
        f"Rated {size['teams']:,} teams and {size['players']:,} players in {size['series']:,} series "
        f"of {source}, up to {size['last_day'].date()}."
    )


@app.command()
def export(
    table: Annotated[
        str,
        typer.Argument(
            help="players, trajectories, teams, player-maps, player-series, team-maps, forecasts, seasons, "
            "team-history, player-details, rounds, vetoes, veto-forecasts, events, fixtures or diagnostics."
        ),
    ],
    model: Model = DEFAULT_MODEL,
    as_of: Annotated[
        list[str] | None, typer.Option(metavar="DATE", help="What was known on this UTC day. Repeatable.")
    ] = None,
    include_unranked: Annotated[
        bool, typer.Option("--all", help="Add the provisional players or teams.")
    ] = False,
    drift: Annotated[bool, typer.Option("--drift", help="Correct trajectories for pool drift.")] = False,
    engine: Engine = None,
    settings: SettingsFile = None,
    output: Output = None,
) -> None:
    """Write a table of ratings."""
    from sabr.api import ratings

    options = {
        "include_unranked": include_unranked,
        "drift": drift,
        "settings": settings,
        **_given(engine=engine),
    }
    write_table(ratings.export(table, model, as_of, **options), output)


@app.command()
def simulate(
    seed: int = 0,
    scale: Annotated[float, typer.Option(help="1 is about 5,000 maps in three seasons.")] = 1.0,
    seasons: int = 3,
    output: Output = None,
) -> None:
    """Write a simulated league in the import layout."""
    from sabr.api.simulated import simulated_rows

    write_table(simulated_rows(seed, scale, seasons), output)


def _given(**options: object) -> dict:
    return {name: value for name, value in options.items() if value is not None}
