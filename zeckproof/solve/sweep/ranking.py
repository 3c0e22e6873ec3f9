"""The positions of one total, ranked with the last term most significant, and the moves as runs of ranks.

The positions that end in a given suffix have consecutive ranks. So have the positions that end in a rule's left side
and then that suffix, and the rule maps them in order onto those that end in its right side and the suffix.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from zeckproof.errors import InputError, SpecError, TooLarge
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position

LARGEST_TOTAL = 2000
MOST_WINDOWS = 20_000
MOST_CONTEXTS = 200


class Unserved(InputError):
    """A job that the sweep cannot do, however much memory there is."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"the fast solver does not serve this job: {reason}")


class Suffix(NamedTuple):
    """All that matters about a suffix: the value left for the terms before it, and as much of it as rules look at."""

    room: int
    context: Position = ()


class Run(NamedTuple):
    """For each k below `length`, the position of rank `here` + k has a move to that of rank `there` + k."""

    here: int
    there: int
    length: int


class Branch(NamedTuple):
    """The positions with one more given term before a suffix, and the moves whose last changed term is that one."""

    offset: int
    suffix: Suffix
    runs: list[Run]


class Ranking:
    """Holds only numbers, so that it can go to a machine that has never seen the spec."""

    def __init__(self, total: int, values: Mapping[int, int], rewrites: Iterable[tuple[Position, Position]]) -> None:
        self.total, self.values, self.rewrites = total, values, sorted(rewrites)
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
        self._branches: dict[Suffix, list[Branch]] = {}

    def rank(self, ending: Position, total: int | None = None) -> int:
        """The rank of a position, or of the first position of this total with that ending."""
        rank, room = 0, self.total if total is None else total
        for index in reversed(ending):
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

    @cached_property
    def sources(self) -> int:
        """How many positions no move leads to: those that hold no rule's right side.

        Going back from any position lowers the rank and so ends at one of them. If there is only one, it has rank 0
        and every position can be reached from it.
        """
        made = {right for _, right in self.rewrites}
        endings = _endings(made)
        ways: list[Counter[Position]] = [Counter() for _ in self.counts]
        ways[self.total][()] = 1
        for room in range(self.total, 0, -1):
            for seen, count in ways[room].items():
                for index in self._offsets[room]:
                    longer = _beginning((index, *seen), endings)
                    if not any(longer[: k + 1] in made for k in range(len(longer))):
                        ways[room - self.values[index]][longer] += count
        return ways[0].total()


def _endings(words: Iterable[Position]) -> set[Position]:
    return {()} | {word[k:] for word in words for k in range(len(word))}


def _beginning(word: Position, among: set[Position]) -> Position:
    """The longest beginning of `word` that is among those given."""
    return next(word[:k] for k in range(len(word), -1, -1) if word[:k] in among)


@lru_cache(maxsize=8)
def ranking_of(game: Rewriting, total: int) -> Ranking:
    """Raises Unserved unless each rule, on every window that fits the total, keeps the value and raises the rank."""
    if not game.ordered:
        raise Unserved("it is for ordered games")
    if not 0 < total <= LARGEST_TOTAL:
        raise Unserved(f"it is for positions of value 1 to {LARGEST_TOTAL:,}")
    try:
        values = {index: game.sequence(index) for index in game.sequence.indices_up_to(total)}
        ranking = Ranking(total, values, _rewrites(game, values, total))
    except (SpecError, TooLarge) as fault:  # it may lie in positions that play never reaches
        raise Unserved(str(fault)) from None
    if len(ranking.contexts) > MOST_CONTEXTS:
        raise Unserved(f"the rules look at more than {MOST_CONTEXTS} different endings that they leave unchanged")
    return ranking


def _rewrites(game: Rewriting, values: Mapping[int, int], total: int) -> set[tuple[Position, Position]]:
    rewrites, tried = set(), 0
    for rule in game.rules:
        for left in rule.fillings(values, total):
            if (tried := tried + 1) > MOST_WINDOWS:
                raise Unserved(f"the rules' left sides can be filled in more than {MOST_WINDOWS:,} ways")
            if (right := rule.rewrite(left)) is None:
                continue
            kept = set(right) <= values.keys() and game.value(right) == game.value(left)
            if not kept or right[::-1] <= left[::-1]:
                fault = "does not raise the rank (read from the right)" if kept else "changes the value"
                raise Unserved(f"{rule.name!r} {fault} in {game.show(left)} → {game.show(right)}")
            rewrites.add((left, right))
    return rewrites
