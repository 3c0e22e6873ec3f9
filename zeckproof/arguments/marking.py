"""A proof by contradiction that marks the positions of an opening as won or lost, for the player to move.

Four deductions are forced. An option of a lost position is won. A position with a lost option is won. One whose options
are all won is lost. And if a won position has all its options won but one, that one is lost. Where nothing is forced,
we try a mark that fails at once, and so learn the other. Only what the contradiction used is kept.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

Place = TypeVar("Place", bound=Hashable)


class Why(Enum):
    SUPPOSED = auto()
    OPTION_OF_LOST = auto()
    HAS_LOST_OPTION = auto()
    ALL_OPTIONS_WON = auto()
    LAST_OPTION_OF_WON = auto()
    OTHER_CASE_FAILS = auto()


@dataclass(frozen=True, eq=False)
class Mark(Generic[Place]):
    """`because` are the marks that it follows from. For the last reason, they are the two that contradict."""

    position: Place
    lost: bool
    why: Why
    because: tuple["Mark[Place]", ...] = ()
    supposing: "Mark[Place] | None" = None  # the case that failed


Contradiction = tuple[Mark[Place], Mark[Place]]


class Marking(Generic[Place]):
    """`options` gives all the moves from some positions. Of the moves from the others, nothing is known."""

    def __init__(self, options: Mapping[Place, Sequence[Place]]) -> None:
        self._options = options
        self._positions = list(dict.fromkeys([*options, *(after for later in options.values() for after in later)]))

    def refute(self, supposed: Mark[Place]) -> Contradiction[Place] | None:
        marks = {supposed.position: supposed}
        while (found := self._propagate(marks)) is None:
            learnt = min(self._by_cases(marks), key=lambda mark: len(leading_to(mark)), default=None)
            if learnt is None:
                return None
            marks[learnt.position] = learnt
        return found

    def _by_cases(self, marks: Mapping[Place, Mark[Place]]) -> Iterator[Mark[Place]]:
        for position in self._positions:
            for lost in () if position in marks else (True, False):
                case = Mark(position, lost, Why.SUPPOSED)
                if failure := self._propagate({**marks, position: case}):
                    yield Mark(position, not lost, Why.OTHER_CASE_FAILS, failure, case)

    def _propagate(self, marks: dict[Place, Mark[Place]]) -> Contradiction[Place] | None:
        """Add all the marks that are forced, in rounds, so that each has a short reason."""
        while forced := list(self._forced(marks)):
            for mark in forced:
                earlier = marks.setdefault(mark.position, mark)
                if earlier.lost != mark.lost:
                    return earlier, mark
        return None

    def _forced(self, marks: Mapping[Place, Mark[Place]]) -> Iterator[Mark[Place]]:
        """Those that are new, or that contradict."""
        for position, options in self._options.items():
            own = marks.get(position)
            known = [marks[after] for after in options if after in marks]
            lost = [mark for mark in known if mark.lost]
            unknown = [after for after in options if after not in marks]
            if lost and (own is None or own.lost):
                yield Mark(position, False, Why.HAS_LOST_OPTION, (lost[0],))
            elif not lost and not unknown and (own is None or not own.lost):
                yield Mark(position, True, Why.ALL_OPTIONS_WON, tuple(known))
            elif own and own.lost:
                yield from (Mark(after, False, Why.OPTION_OF_LOST, (own,)) for after in unknown)
            elif own and not lost and len(unknown) == 1:
                yield Mark(unknown[0], True, Why.LAST_OPTION_OF_WON, (own, *known))


def leading_to(*marks: Mark[Place]) -> list[Mark[Place]]:
    """These marks and all that they rest on, each after its reasons."""
    found: dict[Mark[Place], None] = {}

    def visit(mark: Mark[Place]) -> None:
        if mark not in found:
            for reason in mark.because:
                visit(reason)
            found[mark] = None

    for mark in marks:
        visit(mark)
    return list(found)


def within(case: Mark[Place], marks: Sequence[Mark[Place]]) -> set[Mark[Place]]:
    """Those of the marks that hold only while the case is supposed. Each must come after its reasons."""
    found = {case}
    for mark in marks:
        if mark.supposing is None and found.intersection(mark.because):
            found.add(mark)
    return found
