"""zeckproof solve"""

import os
import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from zeckproof import progress
from zeckproof.cli.display import showing_progress
from zeckproof.cli.options import EngineChoice, EngineName, From, GameName, OutputFormat, Sizes, read_jobs
from zeckproof.errors import InputError
from zeckproof.games.positions import as_values
from zeckproof.loading import load_game
from zeckproof.report.tables import Format, table
from zeckproof.solve import sweep, winners
from zeckproof.solve.memory import show_bytes
from zeckproof.solve.players import TWO_PLAYERS, teams_of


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
) -> None:
    """Find who wins, and with which first moves."""
    game, engine = load_game(game_name), cast(winners.Engine, str(engine_name))
    sides = teams_of(players, None if teams is None else read_teams(teams))
    if grundy and (misere or sides != TWO_PLAYERS):
        raise InputError("Grundy values are for two players in normal play")
    jobs = read_jobs(game, sizes, position)
    what: sweep.Measure = "grundy" if grundy else "misere" if misere else "normal"
    if estimate:
        if engine == "reference":
            raise InputError("--estimate is for the fast solver, not for --engine reference")
        # The largest first, so that one past the limits is refused at once.
        needs = [_estimated(winners.sweep_job(game.rewriting, job.start, what, sides), format) for job in jobs[::-1]]
        print(table([{"n": job.n} | need for job, need in zip(jobs, needs[::-1], strict=True)], format))
        return
    if checkpoint is not None and (len(jobs) > 1 or grundy or not checkpoint.strip()):
        raise InputError("--checkpoint takes a folder and keeps one sweep in it: give one n, and leave out --grundy")
    resources = sweep.Resources(None if checkpoint is None else Path(os.path.expanduser(checkpoint)), scheduler)
    winners.choose(game.rewriting, jobs[-1].start, engine, what, sides, resources)
    rows = []
    with showing_progress(), progress.task("values of n", len(jobs)) as advance:
        for n, start in jobs:
            solution = winners.solve(game.rewriting, start, engine, misere, sides, resources)
            row: dict[str, Any] = {"n": n, "winner": solution.winner}
            row |= {"team": solution.team} if teams is not None else {}
            row |= {"grundy": winners.measure(game.rewriting, start, "grundy", engine, resources)} if grundy else {}
            row |= {"positions": solution.positions, "losing_positions": solution.losing_positions}
            moves = [as_values(p, game.rewriting) for p in solution.winning_moves]
            rows.append(row | {"engine": solution.engine, "winning_moves": moves})
            advance(1)
    print(table(rows, format))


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
