"""The shortest and the longest game from a position, by whichever solver serves."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.games.strategies import Strategy
from zeckproof.solve import memory, playing, reference, winners
from zeckproof.solve.counting import CountingGame, counting_game, inversions
from zeckproof.solve.exploring import explore
from zeckproof.solve.winners import Engine

LARGEST_COUNTED = 2000  # a total whose multisets no memory holds; weights below it fit 32 bits


class Length(NamedTuple):
    moves: int
    engine: str


def shortest(game: Rewriting, start: Position, engine: Engine = "auto", witness: Strategy | None = None) -> Length:
    """`witness` is a strategy to try first. Its game is the shortest if it meets the bound of `fewest_moves`."""
    if witness and engine == "auto" and (counting := _counting(game, start)):
        played = [start, *(move.next for move in playing.play(game, start, witness.name, {witness.name: witness}))]
        if not game.successors(played[-1]) and len(played) - 1 == fewest_moves(game, counting, start):
            return Length(len(played) - 1, "bound")
    winners.check_size(game, start, engine)
    return Length(explore(game, start, reference.shortest)[start], "reference")


def longest(game: Rewriting, start: Position, engine: Engine = "auto", by_counts: bool = False) -> Length:
    """`by_counts` vouches that the longest game is the inversions plus the heaviest path of the counting game."""
    check_size(game, start, engine, by_counts)
    if by_counts and engine == "auto" and (counting := _counting(game, start)):
        return Length(inversions(start) + _heaviest_path(counting, tuple(sorted(start))), "counts")
    return Length(explore(game, start, reference.longest)[start], "reference")


def check_size(game: Rewriting, start: Position, engine: Engine = "auto", by_counts: bool = False) -> None:
    """Refuse a search for the longest game that will not fit."""
    if by_counts and engine == "auto" and (counting := _counting(game, start)):
        total = game.value(start)
        positions, cut = _ways(counting, min(total, LARGEST_COUNTED))[-1][-1], total > LARGEST_COUNTED
        job = f"the counting game at n = {total}, with {'over ' * cut}{positions:.3g} positions,"
        memory.require(4 * positions, job, at_least=cut)
    else:
        winners.check_size(game, start, engine)


def fewest_moves(game: Rewriting, counting: CountingGame, start: Position) -> int:
    """A lower bound: the terms that must go, over the most that one move removes.

    A list with a descent has a switch, so the positions where play ends are the counting game's.
    """
    left = max(sum(counts.values()) for counts in counting.final_counts(game.value(start)))
    removed = max(1, *(len(rule.left) - len(rule.right) for rule in game.rules))
    return max(0, -((left - len(start)) // removed))


def _counting(game: Rewriting, start: Position) -> CountingGame | None:
    """The counting game, unless the start is a few large terms: those reach few of the multisets of their total."""
    total = game.value(start)
    return counting_game(game, total) if game.sequence(1) == 1 and total <= max(300, 10 * len(start)) else None


def _ways(game: CountingGame, total: int) -> list[list[int]]:
    ways = [[1] + [0] * total]
    for value in game.values[1:]:
        ways.append(row := ways[-1].copy())
        for held in range(value, total + 1):
            row[held] += row[held - value]
    return ways


@lru_cache(maxsize=1024)
def _heaviest_path(game: CountingGame, start: Position) -> int:
    from zeckproof.solve.heaviest import heaviest_path

    return heaviest_path(game, Counter(start), _ways(game, sum(game.values[index] for index in start)))
