"""zeckproof play"""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

import typer

from zeckproof import progress
from zeckproof.cli.display import showing_progress
from zeckproof.cli.options import From, GameName, OutputFormat, Sizes
from zeckproof.cli.starts import read_starts
from zeckproof.errors import TooLarge
from zeckproof.game import Game, Start
from zeckproof.games.positions import as_values
from zeckproof.loading import load_game
from zeckproof.report.tables import Format, table
from zeckproof.solve import playing

MOST_PRINTED = 10_000_000  # terms, in all the positions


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
    playing.check_name(name, game.strategies)
    starts = read_starts(game, sizes, position)
    largest_first = dict(reversed(starts.items()))  # so that a job that is too large is refused at once
    if not count:
        _require_printable(game, largest_first.values(), name)
    rows: dict[int, list[dict[str, object]]] = {}
    with showing_progress(), progress.task("values of n", len(starts)) as advance:
        for n, start in largest_first.items():
            if count:
                rows[n] = [{"n": n, "moves": game.count_moves(start, name, seed=seed)}]
            else:
                rows[n] = _written_out(game, n, start, name, seed, format)
            advance(1)
    print(table([row for n in starts for row in rows[n]], format))


def _written_out(game: Game, n: int, start: Start, name: str, seed: int, format: Format) -> list[dict[str, object]]:
    moves = game.play(start, name, seed=seed)
    positions = [as_values(p, game.rewriting) for p in (game.position(start), *(move.next for move in moves))]
    rules = [move.rule.name for move in moves]
    if format is Format.JSON:
        return [{"n": n, "moves": len(moves), "positions": positions, "rules": rules}]
    steps = enumerate(zip(["start", *rules], positions, strict=True))
    return [{"n": n, "move": k, "rule": rule, "position": after} for k, (rule, after) in steps]


def _require_printable(game: Game, starts: Iterable[Start], name: str) -> None:
    """Judge the size by the terms of each start times its moves, taking a move a term if they cannot be counted."""
    size = 0
    for start in starts:
        terms = start if isinstance(start, int) and game.starts_from_ones else len(game.position(start))
        moves = None
        if terms <= playing.LONGEST_PLAYED and name in game.strategies:
            moves = playing.count_moves(game.strategies[name], Counter(game.position(start)))
        if (size := size + terms * (moves or terms)) > MOST_PRINTED:
            raise TooLarge(
                f"that is too much to print, at over {MOST_PRINTED:,} terms: add --count, or take a smaller n"
            )
