"""zeckproof play"""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from zeckproof.api.game import Game
from zeckproof.api.solvable import AnySolvable
from zeckproof.cli.options import (
    Columns,
    From,
    GameName,
    OutputFormat,
    Sizes,
    for_each,
    position_in,
    read_columns,
    read_starts,
)
from zeckproof.errors import TooLarge
from zeckproof.games.strategies import Strategy
from zeckproof.host.loading import load_game
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.notation.tables import Row
from zeckproof.report.tables import Format, table
from zeckproof.solve import playing

MOST_PRINTED = 10_000_000  # terms, in all the positions


def play(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    strategy: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="long, short, best, random, or one that the spec defines. Or one for each player: best,random.",
        ),
    ] = "best",
    count: Annotated[bool, typer.Option("--count", help="Print only the number of moves.")] = False,
    seed: Annotated[int, typer.Option(help="For the random strategy.")] = 0,
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
) -> None:
    """Play one game under a strategy, or under one for each player."""
    written = ["moves", "positions", "rules"] if format is Format.JSON else ["move", "rule", "position"]
    columns = read_columns(columns, ["n", *(["moves"] if count else written)], format)
    game = load_game(game_name)
    shared = playing.shared_strategy(strategy, game.strategies)
    starts = read_starts(game, sizes, position)
    if count:
        rows = for_each(game, starts, lambda start: [{"moves": game.count_moves(start, strategy, seed=seed)}])
    else:
        if isinstance(game, Game):
            with spec_code(surroundings_of(game)):
                _require_printable(game, starts.values(), shared)
        rows = for_each(game, starts, lambda start: _written_out(game, start, strategy, seed, format))
    print(table(rows, format, columns))


def _written_out(game: AnySolvable, start: Any, name: str, seed: int, format: Format) -> list[Row]:
    moves = game.play(start, name, seed=seed)
    positions = [position_in(format, game, p) for p in (game.position(start), *(move.next for move in moves))]
    rules = [move.name for move in moves]
    if format is Format.JSON:
        return [{"moves": len(moves), "positions": positions, "rules": rules}]
    steps = enumerate(zip(["start", *rules], positions, strict=True))
    return [{"move": k, "rule": rule, "position": after} for k, (rule, after) in steps]


def _require_printable(game: Game, starts: Iterable[Any], shared: Strategy | None) -> None:
    """Judge the size by the terms of each start times its moves, taking a move a term if they cannot be counted."""
    size = 0
    for start in starts:
        terms = start if isinstance(start, int) and game._starts_from_ones else len(game.position(start))
        moves = None
        if terms <= playing.LONGEST_PLAYED and shared:
            moves = playing.count_moves(shared, Counter(game.position(start)))
        size += terms * (moves or terms)
        if size > MOST_PRINTED:
            raise TooLarge(
                f"that is too much to print, at over {MOST_PRINTED:,} terms: add --count, or take a smaller n"
            )
