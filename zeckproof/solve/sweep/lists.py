"""The lists of one total, ranked with the last term most significant, and the moves as runs of ranks.

The positions that end in a given suffix have consecutive ranks. So have the positions that end in a rule's left side
and then that suffix, and the rule maps them in order onto those that end in its right side and the suffix.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from zeckproof.games.rules import Position
from zeckproof.solve.sweep.ranking import Piece, Ranking, Rewrite, Run, Suffix, Unserved

MOST_CONTEXTS = 200


class Branch(NamedTuple):
    """The positions with one more given term before a suffix, and the moves whose last changed term is that one."""

    offset: int
    suffix: Suffix
    runs: list[Run]


class Lists(Ranking):
    def __init__(self, total: int, values: Mapping[int, int], rewrites: Iterable[Rewrite]) -> None:
        super().__init__(total, values, rewrites)
        self.counts = [1]  # of the positions of each total
        self._offsets: list[dict[int, int]] = [{}]  # for each total and last term, the first rank
        for room in range(1, total + 1):
            offsets, count = {}, 0
            for index, value in values.items():
                if value <= room and self.counts[room - value]:
                    offsets[index], count = count, count + self.counts[room - value]
            self.counts.append(count)
            self._offsets.append(offsets)
        self.size = self.counts[total]

        # Terms that end both sides of a rule are only its context: the rank is decided before them.
        self._changes = defaultdict(list)
        for left, right in self.rewrites:
            kept = next(k for k in range(len(left)) if left[-1 - k] != right[-1 - k])
            cut = len(left) - kept
            self._changes[left[cut - 1]].append((left[:cut], right[: len(right) - kept], left[cut:]))
        self.contexts = _endings(context for changes in self._changes.values() for _, _, context in changes)
        if len(self.contexts) > MOST_CONTEXTS:
            raise Unserved(f"the rules look at more than {MOST_CONTEXTS} different endings that they leave unchanged")
        self._branches: dict[Suffix, list[Branch]] = {}

    def rank(self, position: Position, total: int | None = None) -> int:
        """The rank of a position, or of the first position of this total with that ending."""
        rank, room = 0, self.total if total is None else total
        for index in reversed(position):
            rank += self._offsets[room][index]
            room -= self.values[index]
        return rank

    def position(self, rank: int) -> Position:
        terms, room = [], self.total
        while room:
            offset, index = max((offset, index) for index, offset in self._offsets[room].items() if offset <= rank)
            terms.append(index)
            rank, room = rank - offset, room - self.values[index]
        return tuple(reversed(terms))

    def branches(self, suffix: Suffix) -> list[Branch]:
        """The ways to lengthen a suffix, highest ranks first. Ranks count from the first position with the suffix."""
        if suffix not in self._branches:
            self._branches[suffix] = [
                Branch(
                    offset,
                    Suffix(suffix.room - self.values[index], _beginning((index, *suffix.context), self.contexts)),
                    list(self._runs(suffix, index)),
                )
                for index, offset in reversed(self._offsets[suffix.room].items())
            ]
        return self._branches[suffix]

    def _runs(self, suffix: Suffix, index: int) -> Iterator[Run]:
        for left, right, context in self._changes[index]:
            rest = suffix.room - sum(self.values[k] for k in left)
            if rest >= 0 and self.counts[rest] and suffix.context[: len(context)] == context:
                yield Run(self.rank(left, suffix.room), self.rank(right, suffix.room), self.counts[rest])

    def tail(self, suffix: Suffix, most: int) -> int:
        """Where the highest branches begin, taking as many as hold at most `most` positions together."""
        count = self.counts[suffix.room]
        return min(k for k in (0, count, *self._offsets[suffix.room].values()) if count - k <= most)

    def pieces(self, start: int, most: int) -> Iterator[Piece]:
        """Each has the highest positions with its suffix, and the moves that change the suffix."""
        stack: list[tuple[int, Suffix, list[Run]]] = [(0, Suffix(self.total), [])]
        while stack:
            base, suffix, runs = stack.pop()
            tail, end = base + self.tail(suffix, most), base + self.counts[suffix.room]
            if end <= start:
                return
            if tail < end:
                yield Piece(tail, end - tail, suffix, _within(runs, tail, end))
            for offset, longer, own in reversed(self.branches(suffix)):
                if (first := base + offset) < tail:
                    inherited = _within(runs, first, first + self.counts[longer.room])
                    stack.append((first, longer, inherited + [Run(base + a, base + b, size) for a, b, size in own]))

    def without(self, sides: Iterable[Position]) -> Iterator[Position]:
        barred = set(sides)
        endings, dead = _endings(barred), set[Suffix]()
        found = 0
        # A suffix goes back on the stack, under its longer ones, with the number of positions found before them.
        stack: list[tuple[Position, Suffix, int | None]] = [((), Suffix(self.total), None)]
        while stack:
            terms, suffix, before = stack.pop()
            if before == found:
                dead.add(suffix)
            elif not suffix.room:
                found += 1
                yield terms
            elif before is None and suffix not in dead:
                stack.append((terms, suffix, found))
                for index in self._offsets[suffix.room]:
                    seen = _beginning((index, *suffix.context), endings)
                    if not any(seen[: k + 1] in barred for k in range(len(seen))):
                        stack.append(((index, *terms), Suffix(suffix.room - self.values[index], seen), None))


def _within(runs: list[Run], first: int, end: int) -> list[Run]:
    return [
        Run(low, there + low - here, high - low)
        for here, there, length in runs
        if (low := max(here, first)) < (high := min(here + length, end))
    ]


def _endings(words: Iterable[Position]) -> set[Position]:
    return {()} | {word[k:] for word in words for k in range(len(word))}


def _beginning(word: Position, among: set[Position]) -> Position:
    """The longest beginning of `word` that is among those given."""
    return next(word[:k] for k in range(len(word), -1, -1) if word[:k] in among)
