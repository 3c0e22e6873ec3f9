"""The shortest and the longest game from a position, by whichever solver serves."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.games.strategies import Strategy
from zeckproof.solve import memory, playing, winners
from zeckproof.solve.counting import CountingGame, counting_game, inversions
from zeckproof.solve.winners import Engine

LARGEST_COUNTED = 2000  # a total whose multisets no memory holds; weights below it fit 32 bits


class Length(NamedTuple):
    moves: int
    engine: str


@dataclass(frozen=True)
class Lengths:
    """`by_counts` vouches that the longest game is the inversions plus the heaviest path of the counting game.

    `witness` is a strategy to try first: its game is the shortest if it meets the bound of `fewest_moves`.
    """

    game: Rewriting
    by_counts: bool = False
    witness: Strategy | None = None

    def shortest(self, start: Position, engine: Engine = "auto") -> Length:
        if self.witness and (counting := self._counting(start, engine)):
            moves = playing.play(self.game, start, self.witness.name, {self.witness.name: self.witness})
            played = [start, *(move.next for move in moves)]
            if not self.game.successors(played[-1]) and len(played) - 1 == fewest_moves(self.game, counting, start):
                return Length(len(played) - 1, "bound")
        return self._search(start, "shortest", engine)

    def longest(self, start: Position, engine: Engine = "auto") -> Length:
        if counting := self._counting(start, engine):
            self.check_size(start, engine)
            return Length(inversions(start) + _heaviest_path(counting, tuple(sorted(start))), "counts")
        return self._search(start, "longest", engine)

    def check_size(self, start: Position, engine: Engine = "auto") -> None:
        """Raise now what `longest` would raise for a job that does not fit."""
        if counting := self._counting(start, engine):
            total = self.game.value(start)
            positions, cut = _ways(counting, min(total, LARGEST_COUNTED))[-1][-1], total > LARGEST_COUNTED
            job = f"the counting game at n = {total}, with {'over ' * cut}{positions:.3g} positions,"
            memory.require(4 * positions, job, at_least=cut)
        else:
            winners.choose(self.game, start, engine, "longest")

    def _search(self, start: Position, what: Literal["shortest", "longest"], engine: Engine) -> Length:
        swept = winners.choose(self.game, start, engine, what)
        return Length(winners.measure(self.game, start, what, engine), "fast" if swept else "reference")

    def _counting(self, start: Position, engine: Engine) -> CountingGame | None:
        """The counting game, unless the start is a few large terms: those reach few of the multisets of their total."""
        if not self.by_counts or engine != "auto" or (total := self.game.value(start)) > max(300, 3 * len(start)):
            return None
        return counting_game(self.game, total) if self.game.sequence(1) == 1 else None


def fewest_moves(game: Rewriting, counting: CountingGame, start: Position) -> int:
    """A lower bound: the terms that must go, over the most that one move removes.

    A list with a descent has a switch, so the positions where play ends are the counting game's.
    """
    left = max(sum(counts.values()) for counts in counting.final_counts(game.value(start)))
    removed = max(1, *(len(rule.left) - len(rule.right) for rule in game.rules))
    return max(0, -((left - len(start)) // removed))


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
