"""The stat finder, as a command."""

from typing import Annotated

import typer

from sabr.commands.options import AsOf, Model, Output, say, write_table
from sabr.presets import DEFAULT_MODEL

app = typer.Typer()


def _option(metavar: str, meaning: str) -> typer.models.OptionInfo:
    return typer.Option(metavar=metavar, help=meaning)


@app.command()
def stats(
    by: Annotated[
        list[str] | None,
        _option("KEY...", "One or more of player (the default), team, agent, map, event, season."),
    ] = None,
    # An option takes one value, so the other keys of `--by player agent` arrive as arguments.
    more_keys: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="[KEY...]")] = None,
    since: Annotated[str | None, _option("DATE", "The first UTC day.")] = None,
    until: Annotated[str | None, _option("DATE", "The last UTC day.")] = None,
    event: Annotated[
        str | None, _option("NAME", "An event, or a part of its name that no other has.")
    ] = None,
    region: Annotated[
        str | None, _option("NAME", "The teams' region, or International for its events.")
    ] = None,
    team: Annotated[str | None, _option("NAME", "Only this team's players.")] = None,
    opponent: Annotated[str | None, _option("NAME", "Only maps against this team.")] = None,
    player: Annotated[str | None, _option("NAME", "Only this player.")] = None,
    agent: Annotated[str | None, _option("NAME", "Only on this agent.")] = None,
    map: Annotated[str | None, _option("NAME", "Only on this map.")] = None,
    side: Annotated[str | None, _option("NAME", "attack or defence.")] = None,
    patch: Annotated[str | None, _option("VERSION", "Only on this patch, such as 12.05.")] = None,
    min_maps: Annotated[int, typer.Option(min=0, metavar="N", help="Leave out rows with fewer maps.")] = 1,
    as_of: AsOf = None,
    model: Model = DEFAULT_MODEL,
    scrims: Annotated[bool, typer.Option("--scrims", help="Count scrims too.")] = False,
    output: Output = None,
) -> None:
    """Write kills, damage, KAST and the other ordinary stats, beside adjusted performance."""
    from sabr.api import stats as finder

    keys = [key for given in [*(by or []), *(more_keys or [])] for key in given.split(",")]
    table = finder.stats(
        keys or "player",
        since=since,
        until=until,
        event=event,
        region=region,
        team=team,
        opponent=opponent,
        player=player,
        agent=agent,
        map=map,
        side=side,
        patch=patch,
        min_maps=min_maps,
        as_of=as_of,
        model=model,
        scrims=scrims,
    )
    if table.empty:
        say("No map with player stats matches these filters.")
    write_table(table, output)
