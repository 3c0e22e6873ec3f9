"""zeckproof play"""

from typing import Annotated

import typer

from zeckproof.cli.display import showing_progress
from zeckproof.cli.options import From, GameName, OutputFormat, Sizes, read_jobs
from zeckproof.games.positions import as_values
from zeckproof.loading import load_game
from zeckproof.report.tables import Format, table


def play(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    strategy: Annotated[
        str, typer.Option(metavar="NAME", help="long, short, best, random, or one that the spec defines.")
    ] = "best",
    count: Annotated[bool, typer.Option("--count", help="Print only the number of moves.")] = False,
    seed: Annotated[int, typer.Option(help="For the random strategy.")] = 0,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Play one game under a strategy."""
    game = load_game(game_name)
    name = next((known for known in game.strategies if known.lower() == strategy.lower()), strategy.lower())
    jobs = read_jobs(game, sizes, position)
    with showing_progress():
        games = [(job, game.play(job.start, name, seed=seed)) for job in jobs]
    rows: list[dict[str, object]] = []
    for (n, start), moves in games:
        positions = [as_values(p, game.rewriting) for p in (start, *(move.next for move in moves))]
        rules = [move.rule.name for move in moves]
        if count or format is Format.JSON:
            rows.append({"n": n, "moves": len(moves)} | ({} if count else {"positions": positions, "rules": rules}))
        else:
            steps = enumerate(zip(["start", *rules], positions, strict=True))
            rows += [{"n": n, "move": k, "rule": rule, "position": after} for k, (rule, after) in steps]
    print(table(rows, format))
