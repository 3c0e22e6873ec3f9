"""zeckproof solve"""

import os
import re
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from zeckproof.cli.options import (
    Columns,
    EngineChoice,
    EngineName,
    From,
    GameName,
    OutputFormat,
    Sizes,
    for_each,
    position_in,
    read_columns,
    read_starts,
)
from zeckproof.errors import InputError
from zeckproof.host.loading import load_game
from zeckproof.notation.tables import Row
from zeckproof.report.tables import Format, table
from zeckproof.solve import sweep, winners
from zeckproof.solve.memory import show_bytes
from zeckproof.solve.players import TWO_PLAYERS, teams_of
from zeckproof.solve.reference import Measure
from zeckproof.solve.sizing import Engine, choose, sweep_job


def solve(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    engine_name: EngineChoice = EngineName.AUTO,
    misere: Annotated[bool, typer.Option("--misere", help="A player with no move wins.")] = False,
    players: Annotated[int | None, typer.Option(metavar="P", help="How many take turns. Two unless given.")] = None,
    teams: Annotated[str | None, typer.Option(metavar="1,2/3", help="Alliances, set apart by slashes.")] = None,
    grundy: Annotated[bool, typer.Option("--grundy", help="Add the Grundy value.")] = False,
    checkpoint: Annotated[
        str | None, typer.Option(metavar="DIR", help="Keep the work on disk. The same command resumes it.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")] = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="Say what the fast solver needs, and stop.")] = False,
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
) -> None:
    """Find who wins, and with which first moves."""
    game = load_game(game_name)
    engine = cast(Engine, str(engine_name))
    sides = teams_of(players, None if teams is None else read_teams(teams))
    if grundy and (misere or sides != TWO_PLAYERS):
        raise InputError("Grundy values are for two players in normal play")
    starts = read_starts(game, sizes, position)
    what: Measure = "grundy" if grundy else "misere" if misere else "normal"
    if estimate:
        if engine == "reference":
            raise InputError("--estimate is for the fast solver, not for --engine reference")
        jobs = partial(sweep_job, game._playable, measure=what, teams=sides)
        needs = for_each(game, starts, lambda start: [_estimated(jobs(game.position(start)), format)])
        print(table(needs, format, read_columns(columns, list(needs[0]), format)))
        return
    if checkpoint is not None and (len(starts) > 1 or grundy or not checkpoint.strip()):
        raise InputError("--checkpoint takes a folder and keeps one sweep in it: give one n, and leave out --grundy")
    known = [
        "n",
        "winner",
        *(["team"] if teams is not None else []),
        *["grundy"] * grundy,
        "positions",
        "losing_positions",
    ]
    columns = read_columns(columns, [*known, "engine", "winning_moves"], format)
    resources = sweep.Resources(None if checkpoint is None else Path(os.path.expanduser(checkpoint)), scheduler)

    def rows(start: Any) -> list[Row]:
        route = partial(choose, game._playable, game.position(start), engine=engine, teams=sides, resources=resources)
        value = {"grundy": winners.measure(route("grundy"))} if grundy else {}
        solution = winners.solve(route("misere" if misere else "normal"))
        row: dict[str, Any] = {"winner": solution.winner, **({} if teams is None else {"team": solution.team}), **value}
        row |= {"positions": solution.positions, "losing_positions": solution.losing_positions}
        moves = [position_in(format, game, p) for p in solution.winning_moves]
        return [row | {"engine": solution.engine, "winning_moves": moves}]

    print(table(for_each(game, starts, rows), format, columns))


def _estimated(job: sweep.Job, format: Format) -> dict[str, Any]:
    """Bytes and seconds for programs, and the nearest unit for people."""
    sweep.require_in_range(job)
    need = sweep.estimate(job)
    if format in (Format.JSON, Format.CSV):
        return asdict(need)
    units = [("days", 86_400), ("h", 3600), ("min", 60)]
    unit, seconds = next((unit for unit in units if need.seconds >= 2 * unit[1]), ("s", 1))
    sizes = {key: show_bytes(getattr(need, key)) for key in ("memory", "disk", "memory_with_checkpoint")}
    return {"positions": need.positions} | sizes | {"time": f"{need.seconds / seconds:.0f} {unit}"}


def read_teams(text: str) -> list[list[int]]:
    teams = [re.findall(r"[^\s,+&()\[\]{}]+", team) for team in re.split("[/|;]", text)]
    if not all(re.fullmatch(r"\d{1,6}", player) for team in teams for player in team):
        raise InputError(f"--teams takes players' numbers, as in 1,2/3, not {text!r}")
    return [[int(player) for player in team] for team in teams]
