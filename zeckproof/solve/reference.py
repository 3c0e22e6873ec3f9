"""The reference solver, and the ground truth for every other. It serves any finite game given by its moves.

Each position is labelled after all the positions it leads to, by a rule from their labels to its own.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import Any, Literal, TypeVar

from zeckproof.errors import ZeckproofError

Position = TypeVar("Position", bound=Hashable)
Label = TypeVar("Label")


class Cycle(ZeckproofError):
    """A game that can go on for ever. `positions` starts and ends with the same position."""

    def __init__(self, positions: Sequence[Hashable], show: Callable[[Any], str] = str) -> None:
        super().__init__(f"the game need not end, as it can cycle: {' → '.join(map(show, positions))}")
        self.positions: list[Any] = list(positions)


def label(
    start: Position, moves: Callable[[Position], Sequence[Position]], rule: Callable[[list[Label]], Label]
) -> dict[Position, Label]:
    """The label of every position that can be reached from `start`."""
    labels: dict[Position, Label] = {}
    path = {start: None}  # the game so far
    steps = [(iter(moves(start)), list[Label]())]  # at each step, the options left to try and the labels of the rest
    while steps:
        untried, found = steps[-1]
        for option in untried:
            if option not in labels:
                if option in path:
                    raise Cycle([*list(path)[list(path).index(option) :], option])
                path[option] = None
                steps.append((iter(moves(option)), []))
                break
            found.append(labels[option])
        else:
            labels[path.popitem()[0]] = known = rule(found)
            steps.pop()
            if steps:
                steps[-1][1].append(known)
    return labels


def mover_wins(options: list[bool]) -> bool:
    """Whoever moves last wins: leave the opponent a losing position."""
    return not all(options)


def mover_wins_misere(options: list[bool]) -> bool:
    """A player with no move wins."""
    return not options or not all(options)


def grundy(options: list[int]) -> int:
    """The least number that is not the value of an option."""
    return next(value for value in count() if value not in options)


def shortest(options: list[int]) -> int:
    return 1 + min(options, default=-1)


def longest(options: list[int]) -> int:
    return 1 + max(options, default=-1)


def lengths(options: list[tuple[int, int]]) -> tuple[int, int]:
    """The shortest and the longest."""
    least, most = options[0] if options else (-1, -1)
    for shorter, longer in options:  # several times quicker than min and max, on so few
        if shorter < least:
            least = shorter
        if longer > most:
            most = longer
    return 1 + least, 1 + most


Measure = Literal["normal", "misere", "grundy", "shortest", "longest"]
RULES: dict[Measure, Callable[[Any], int]] = {
    "normal": mover_wins,
    "misere": mover_wins_misere,
    "grundy": grundy,
    "shortest": shortest,
    "longest": longest,
}

Forced = tuple[int | None, ...]


def team_that_wins(team_of: Sequence[int], misere: bool) -> Callable[[list[Forced]], Forced]:
    """For each seat that might be to move: the team that can force a win, or None if none can."""

    def forced(seat: int, options: list[Forced]) -> int | None:
        if not options:
            return team_of[seat if misere else seat - 1]
        outcomes = {option[(seat + 1) % len(team_of)] for option in options}
        if team_of[seat] in outcomes:
            return team_of[seat]
        return outcomes.pop() if len(outcomes) == 1 else None

    return lambda options: tuple(forced(seat, options) for seat in range(len(team_of)))
