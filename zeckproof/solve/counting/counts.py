"""The counting game: a position is how many copies it holds of each index.

For a game on multisets this is the game itself. For an ordered game it is play that sorts the list after every other
move, and a move weighs 1 plus the switches that sort the list again, which is the number of inversions it makes.

In the ordered Zeckendorf game, merging the first two of four ones gives 2 1 1, which takes two switches to sort, so
that move weighs 3.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from zeckproof.errors import TooLarge
from zeckproof.games.recurrence import LARGEST_INDEX
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Counts, Position, Window
from zeckproof.games.strategies import Strategy

MOST_INDICES = 200
MOST_WINDOWS = 100_000


@dataclass(frozen=True, eq=False)
class CountMove:
    """A rule applied to counts. In a run of equal terms it may stand at the left end or at the right end.

    Places between these need no move of their own: the weight is linear in the place, so it is greatest at an end.
    """

    window: Window
    ordered: bool
    at_left: bool = True
    at_right: bool = True

    @cached_property
    def takes(self) -> Counter[int]:
        return Counter(self.window.left)

    @cached_property
    def change(self) -> dict[int, int]:
        gives = Counter(self.window.right)
        return {k: gives[k] - self.takes[k] for k in sorted({*gives, *self.takes}) if gives[k] != self.takes[k]}

    @cached_property
    def span(self) -> range:
        """The indices whose counts it reads or changes."""
        touched = self.window.left + self.window.right
        return range(min(touched), max(touched) + 1)

    def allows(self, index: int, copies: int) -> bool:
        """Whether the move can be made, as far as this one count goes."""
        if self.ordered and self.window.left[0] < index < self.window.left[-1]:
            return copies == self.takes[index]  # a further copy would stand inside the window
        return copies >= self.takes[index]

    @cached_property
    def weight(self) -> tuple[int, dict[int, int]]:
        """(a, b) such that the move weighs a + Σ b[k]·c(k), with c the counts before it."""
        if not self.ordered:
            return 1, {}
        first, last, right = self.window.left[0], self.window.left[-1], self.window.right
        passes = {}
        for k in self.span:
            stands_left = k < first or (k == first and (first < last or not self.at_left))
            passes[k] = sum(new < k if stands_left else new > k for new in right)
        return 1 + inversions(right) - sum(passes[k] * copies for k, copies in self.takes.items()), passes

    def rank(self, where: str) -> tuple[int, ...]:
        """Of the moves that can be made, a priority takes the one of least rank, as `Strategy.moves` would."""
        first, width = min(self.takes), len(self.window.left)
        if not self.ordered:
            return (-first if where == "rightmost" else first,)
        if where == "rightmost":
            return -first, self.takes[first], width, not self.at_right
        return (first, 0, 0, width, not self.at_left) if len(self.takes) == 1 else (first, 1, -self.takes[first], width)


@dataclass(frozen=True, eq=False)
class CountingGame:
    """The moves on indices up to `top`. Each keeps the value and raises the highest count that it changes."""

    values: tuple[int, ...]  # by index, with 0 in front
    moves: tuple[CountMove, ...]

    @property
    def top(self) -> int:
        return len(self.values) - 1

    @cached_property
    def enough(self) -> int:
        """All counts from this one up allow the same moves."""
        return 1 + max((max(move.takes.values()) for move in self.moves), default=0)

    @cached_property
    def allowed(self) -> list[list[int]]:
        """By index, and by count up to `enough`: the moves that it allows, with one bit a move."""
        allowed = [[(1 << len(self.moves)) - 1] * (self.enough + 1) for _ in self.values]
        for bit, move in enumerate(self.moves):
            for k, copies in product(move.span, range(self.enough + 1)):
                allowed[k][copies] ^= (not move.allows(k, copies)) << bit
        return allowed


def inversions(position: Sequence[int]) -> int:
    """The pairs of terms that are out of order."""
    seen: Counter[int] = Counter()
    total = 0
    for index in position:
        total += sum(copies for k, copies in seen.items() if k > index)
        seen[index] += 1
    return total


def multisets_of(values: Sequence[int], total: int) -> list[list[int]]:
    """At [k][r], how many multisets of the first k values add up to r."""
    ways = [[1] + [0] * total]
    for value in values:
        ways.append(row := ways[-1].copy())
        for held in range(value, total + 1):
            row[held] += row[held - value]
    return ways


def total_of(game: Rewriting, counts: Counts) -> int:
    return sum(game.sequence(index) * copies for index, copies in counts.items())


def top_index(game: Rewriting, total: int) -> int:
    """The largest index that a position of this total value can hold, among those whose values are written out."""
    try:
        return max(game.sequence.indices_up_to(total), default=1)
    except TooLarge:
        return LARGEST_INDEX


@lru_cache(maxsize=256)
def windows_up_to(game: Rewriting, top: int) -> tuple[Window, ...] | None:
    """For compiled code to look up, in the order of the rules. None if they are too many, or one changes the value.

    Nor does a table serve repeats or a last resort. While the value is kept, play from a total whose
    `top_index` is `top` meets no other window.
    """
    if not game.is_plain:
        return None
    if top > MOST_INDICES or sum(top ** len(rule.variables) for rule in game.rules) > MOST_WINDOWS:
        return None
    found = [window for rule in game.rules for window in rule.windows(range(1, top + 1))]
    if any(game.value(window.left) != game.value(window.right) for window in found):
        return None
    return tuple(window for window in found if max(window.right) <= top)


def counting_game(game: Rewriting, total: int, strategy: Strategy | None = None) -> CountingGame | None:
    """The counting game at this total. With a strategy, it has that strategy's moves, in order of preference.

    None if there is none: a rule changes the value, play might cycle, or a list is not sorted by switches first.
    """
    return _counting_game(game, top_index(game, total), strategy)


@lru_cache(maxsize=256)
def _counting_game(game: Rewriting, top: int, strategy: Strategy | None) -> CountingGame | None:
    if (windows := windows_up_to(game, top)) is None:
        return None
    moves = [move for window in windows for move in _on_counts(window, game.ordered)]
    if game.ordered:
        sorting = strategy.priorities[0].rules if strategy else _permuting_rules(windows)
        switches = {((a, b), (b, a)) for a, b in product(range(1, top + 1), repeat=2) if a > b}
        if {(w.left, w.right) for w in windows if w.rule.name in sorting} != switches:
            return None
    if strategy:
        moves = [
            move
            for priority in strategy.priorities
            for move in sorted(moves, key=lambda move: move.rank(priority.where))
            if move.window.rule.name in priority.rules
        ]
    if not all(move.change and move.change[max(move.change)] > 0 for move in moves):
        return None
    return CountingGame((0, *map(game.sequence, range(1, top + 1))), tuple(moves))


def _permuting_rules(windows: Sequence[Window]) -> tuple[str, ...]:
    return tuple({w.rule.name for w in windows if sorted(w.left) == sorted(w.right)})


def _on_counts(window: Window, ordered: bool) -> list[CountMove]:
    left: Position = window.left
    if ordered and len(set(left)) == 1:
        return [CountMove(window, ordered, at_right=False), CountMove(window, ordered, at_left=False)]
    return [CountMove(window, ordered)] if not ordered or list(left) == sorted(left) else []
