"""One game, move by move."""

import random
from collections.abc import Callable, Iterator, Mapping

from zeckproof.errors import InputError, TooLarge
from zeckproof.games.positions import show_position
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position
from zeckproof.games.strategies import Strategy
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.solve.reference import Cycle

MOST_TERMS = 50_000_000  # in all the positions of one game

Choice = Callable[[Position], Move | None]


def play(
    game: Rewriting, start: Position, name: str, strategies: Mapping[str, Strategy], seed: int = 0
) -> Iterator[Move]:
    """The moves of a game under the strategy `name`: one of the game's own, or else one worked out by search."""
    choose = _chooser(game, start, name, strategies, seed)
    position, seen, terms = start, {start: 0}, 0
    while (move := choose(position)) is not None:
        yield move
        position = move.next
        if position in seen:
            loop = [*list(seen)[seen[position] :], position]
            raise Cycle(loop, " → ".join(show_position(p, game) for p in loop))
        seen[position] = len(seen)
        if (terms := terms + len(position)) > MOST_TERMS:
            raise TooLarge(f"the game has passed {MOST_TERMS:,} terms in {len(seen):,} positions without ending")


def _chooser(game: Rewriting, start: Position, name: str, strategies: Mapping[str, Strategy], seed: int) -> Choice:
    if name in strategies:
        return lambda position: next(iter(strategies[name].moves(position)), None)
    if name == "random":
        rng = random.Random(seed)
        # Two rules that reach the same position are one move.
        return lambda position: rng.choice(list({m.next: m for m in game.moves(position)}.values()) or [None])
    score: Mapping[Position, int]
    if name == "long":
        score = {p: -moves for p, moves in explore(game, start, reference.longest).items()}
    elif name == "short":
        score = explore(game, start, reference.shortest)
    elif name == "best":
        score = explore(game, start, reference.mover_wins)
    else:
        known = dict.fromkeys(["long", "short", "best", "random", *strategies])
        raise InputError(f"there is no strategy {name!r}; choose from {', '.join(known)}")
    return lambda position: min(game.moves(position), key=lambda move: score[move.next], default=None)
