"""One game, move by move, or only how many moves it has."""

import random
from collections.abc import Callable, Iterator, Mapping

from zeckproof import progress
from zeckproof.errors import InputError, TooLarge
from zeckproof.games.positions import show_position
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position
from zeckproof.games.strategies import Strategy
from zeckproof.solve import reference, winners
from zeckproof.solve.counting import Counts, counting_game, total_of
from zeckproof.solve.exploring import Unbounded, explore
from zeckproof.solve.reference import Cycle
from zeckproof.solve.stretches import follow

MOST_TERMS = 50_000_000  # in all the positions of one game
LONGEST_PLAYED = 2000  # terms in one position
MOST_COUNTED = 10**30  # the value of a start whose moves are counted

Choice = Callable[[Position], Move | None]


def play(
    game: Rewriting, start: Position, name: str, strategies: Mapping[str, Strategy], seed: int = 0
) -> Iterator[Move]:
    """The moves of a game under the strategy `name`: one of the game's own, or else one worked out by search."""
    check_name(name, strategies)
    if len(start) > LONGEST_PLAYED:
        raise too_long(len(start))
    choose = _chooser(game, start, name, strategies, seed)
    position, seen, terms = start, {start: 0}, 0
    most_terms, highest = 2 * len(start) + 300, max(start, default=0) + 500
    with progress.task("moves") as advance:
        while (move := choose(position)) is not None:
            yield move
            position = move.next
            if position in seen:
                loop = [*list(seen)[seen[position] :], position]
                raise Cycle(loop, " → ".join(show_position(p, game) for p in loop))
            seen[position] = len(seen)
            large = len(position) > most_terms or max(position, default=0) > highest
            if large and game.value(position) > game.value(start):
                raise Unbounded(f"the game seems to grow without end: its value has risen after {len(seen) - 1} moves")
            if len(position) > LONGEST_PLAYED:
                raise TooLarge(f"the game has grown past {LONGEST_PLAYED:,} terms without ending")
            if (terms := terms + len(position)) > MOST_TERMS:
                raise TooLarge(f"the game has passed {MOST_TERMS:,} terms in {len(seen):,} positions without ending")
            advance(1)


def check_name(name: str, strategies: Mapping[str, Strategy]) -> None:
    if name not in (known := dict.fromkeys(["long", "short", "best", "random", *strategies])):
        raise InputError(f"there is no strategy {name!r}; choose from {', '.join(known)}")


def too_long(terms: int) -> TooLarge:
    return TooLarge(f"a game is played move by move from at most {LONGEST_PLAYED:,} terms, not {terms:,}")


def count_moves(strategy: Strategy, start: Counts) -> int | None:
    """How many moves `play` makes from the sorted position with these counts. None if counts cannot tell.

    They can for a game on multisets, and for a strategy that makes every switch before any other move: however it
    orders its switches, it needs one for each inversion, and then stands in a sorted position.
    """
    total = total_of(strategy.rewriting, start)
    if total > MOST_COUNTED or not (counting := counting_game(strategy.rewriting, total, strategy)):
        return None
    return follow(counting, start)


def _chooser(game: Rewriting, start: Position, name: str, strategies: Mapping[str, Strategy], seed: int) -> Choice:
    if name in strategies:
        return lambda position: next(iter(strategies[name].moves(position)), None)
    if name == "random":
        rng = random.Random(seed)
        # Two rules that reach the same position are one move.
        return lambda position: rng.choice(list({m.next: m for m in game.moves(position)}.values()) or [None])
    if name == "best" and winners.choose(game, start):  # too many positions to keep: solve each one that is met

        def best(position: Position) -> Move | None:
            winning = winners.solve(game, position).winning_moves
            return min(game.moves(position), key=lambda move: move.next not in winning, default=None)

        return best
    score: Mapping[Position, int]
    if name == "long":
        score = {p: -moves for p, moves in explore(game, start, reference.longest).items()}
    elif name == "short":
        score = explore(game, start, reference.shortest)
    else:
        score = explore(game, start, reference.mover_wins)
    return lambda position: min(game.moves(position), key=lambda move: score[move.next], default=None)
