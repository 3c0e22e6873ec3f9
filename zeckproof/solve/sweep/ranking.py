"""What a sweep needs of the positions of one total: a numbering in which every move leads to a higher number.

lists.py numbers the positions of an ordered game, and multisets.py those of the others.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from zeckproof.errors import InputError
from zeckproof.games.rules import Position

Rewrite = tuple[Position, Position]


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


class Piece(NamedTuple):
    """The `size` ranks from `first`, whose positions share a suffix. Every move out of them ends in one of the runs."""

    first: int
    size: int
    suffix: Suffix
    runs: list[Run]


class Ranking(ABC):
    """Holds only numbers, so that it can go to a machine that has never seen the spec."""

    size: int
    busy = 8  # cores that the order among its blocks keeps at work
    effort = 1.0  # the time that a position takes, with the ordered game's as 1

    def __init__(self, total: int, values: Mapping[int, int], rewrites: Iterable[Rewrite]) -> None:
        self.total, self.values, self.rewrites = total, values, sorted(rewrites)

    @abstractmethod
    def rank(self, position: Position) -> int: ...

    @abstractmethod
    def position(self, rank: int) -> Position: ...

    @abstractmethod
    def pieces(self, start: int, most: int) -> Iterator[Piece]:
        """The ranks from `start` up, highest first, in pieces of at most `most` as far as they can be cut."""

    @abstractmethod
    def without(self, sides: Iterable[Position]) -> Iterator[Position]:
        """The positions that hold none of these, without going through the others."""

    def has_one_source(self) -> bool:
        """Whether every position can be reached from that of rank 0.

        Going back from any position lowers the rank, and so ends at a position that holds no rule's right side.
        """
        sources = self.without(right for _, right in self.rewrites)
        return next(sources, None) is not None and next(sources, None) is None
