"""The weight of one game of the counting game, found without making most of its moves.

Such a game runs like a counter: the low indices go through the same stretch of moves again and again between two moves
that reach higher. A stretch is determined by the low counts and by which moves the high counts allow, and a count that
stays large allows the same moves whatever its size. So each stretch is played once, kept with its weight as a linear
function of the counts it starts from, and reused. The arithmetic is exact.
"""

from functools import lru_cache, reduce
from operator import add, mul
from typing import NamedTuple

from zeckproof import progress
from zeckproof.games.rules import Counts
from zeckproof.solve.counting.counts import CountingGame, CountMove

MOST_KEPT = 20_000  # stretches

Vector = tuple[int, ...]  # by index


class Stretch(NamedTuple):
    """Moves in a row. From counts c they weigh base + Σ slope[k]·c[k], and no c[k] falls below c[k] + dip[k]."""

    base: int
    slope: Vector
    change: Vector
    dip: Vector

    def weight(self, counts: Vector) -> int:
        return self.base + _dot(self.slope, counts)

    def after(self, counts: Vector) -> Vector:
        return tuple(map(add, counts, self.change))

    def then(self, other: "Stretch") -> "Stretch":
        return Stretch(
            self.base + other.weight(self.change),
            tuple(map(add, self.slope, other.slope)),
            other.after(self.change),
            tuple(map(min, self.dip, self.after(other.dip))),
        )

    def repeated(self, times: int) -> "Stretch":
        return Stretch(
            times * self.base + times * (times - 1) // 2 * _dot(self.slope, self.change),
            tuple(times * a for a in self.slope),
            tuple(times * a for a in self.change),
            tuple(a + (times - 1) * min(moved, 0) for a, moved in zip(self.dip, self.change, strict=True)),
        )


def _dot(a: Vector, b: Vector) -> int:
    total: int = sum(map(mul, a, b))
    return total


def _stretch_of(move: CountMove, indices: range) -> Stretch:
    base, slope = move.weight
    change = tuple(move.change.get(k, 0) for k in indices)
    return Stretch(base, tuple(slope.get(k, 0) for k in indices), change, tuple(min(a, 0) for a in change))


def follow(game: CountingGame, start: Counts) -> int:
    """The weight of the game in which the first available move is always made."""
    counts = tuple(start.get(k, 0) for k in range(game.top + 1))
    with progress.task("stretches of play") as advance:
        return _Follower(game, advance).run(game.top, (1 << len(game.moves)) - 1, counts).weight(counts)


@lru_cache(maxsize=2)
def _known(game: CountingGame) -> dict[tuple[int, Vector], Stretch]:
    """A stretch does not depend on the start, so the games of a range of n share theirs."""
    return {}


class _Follower:
    """A set of moves is an integer with one bit a move, the preferred ones lowest."""

    def __init__(self, game: CountingGame, advance: progress.Advance) -> None:
        indices = range(game.top + 1)
        self.moves, self.allowed, self.enough, self.advance = game.moves, game.allowed, game.enough, advance
        self.starting_at = [0 for _ in indices]
        for bit, move in enumerate(game.moves):
            self.starting_at[min(move.takes)] |= 1 << bit
        self.single = [_stretch_of(move, indices) for move in game.moves]
        self.nothing = Stretch(0, *[(0,) * len(indices)] * 3)
        self.known = _known(game)

    def run(self, level: int, offered: int, counts: Vector) -> Stretch:
        """Play until the next move would reach above `level`. `offered` has the moves that higher counts leave open."""
        if not level or not offered:
            return self.nothing
        key = offered, self.shape(counts, level)
        if (known := self.known.get(key)) and self.repeats(known, counts, level):
            return known
        stretch, now = self.nothing, counts
        steps: list[Stretch] = []
        met: dict[Vector, int] = {}  # each shape, and how many of the steps came before it
        while True:
            self.advance(1)
            shape = self.shape(now, level)
            if shape in met or len(met) > MOST_KEPT:
                loop = reduce(Stretch.then, steps[met.get(shape, len(steps)) :], self.nothing)
                if shape in met and (times := self.repeats(loop, now, level)):
                    stretch, now = stretch.then(loop.repeated(times)), loop.repeated(times).after(now)
                steps, met = [], {}
                continue
            met[shape] = len(steps)
            below = self.run(level - 1, self.leaves_open(offered, level, now), now)
            if (move := self.next_move(level, offered, below.after(now))) is None:
                break
            steps.append(below.then(move))
            stretch, now = stretch.then(steps[-1]), steps[-1].after(now)
        stretch = stretch.then(below)
        if len(self.known) > MOST_KEPT:
            self.known.clear()
        if self.repeats(stretch, counts, level):
            self.known[key] = stretch
        return stretch

    def next_move(self, level: int, offered: int, counts: Vector) -> Stretch | None:
        """The preferred move, unless it reaches above `level`."""
        for k in range(1, level + 1):
            offered &= self.allowed[k][min(counts[k], self.enough)]
        first = (offered & -offered).bit_length() - 1
        return self.single[first] if offered and self.moves[first].span[-1] <= level else None

    def leaves_open(self, offered: int, index: int, counts: Vector) -> int:
        """The moves that this count allows, up to the first that is available whatever the lower counts are."""
        offered &= self.allowed[index][min(counts[index], self.enough)]
        available = offered & self.starting_at[index]
        return offered & ((available & -available) - 1)

    def shape(self, counts: Vector, level: int) -> Vector:
        """The counts up to `level`, with the large ones all alike."""
        return tuple(min(copies, 2 * self.enough) for copies in counts[: level + 1])

    def repeats(self, stretch: Stretch, counts: Vector, level: int) -> int:
        """How often in a row the stretch can be played before a large count might stop being enough for every move."""
        limits = []
        for k in range(level + 1):
            if counts[k] >= 2 * self.enough:
                if (room := counts[k] + stretch.dip[k] - self.enough) < 0:
                    return 0
                if stretch.change[k] < 0:
                    limits.append(1 + room // -stretch.change[k])
        return min(limits, default=1)
