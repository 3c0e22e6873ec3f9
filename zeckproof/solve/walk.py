"""A breadth-first walk of the game graph that stops at a budget. Searches for small counterexamples all use it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from zeckproof.solve import reference

Position = TypeVar("Position", bound=Hashable)


@dataclass(frozen=True)
class Walk(Generic[Position]):
    start: Position
    options: dict[Position, Sequence[Position]]  # of each position whose moves were looked at, the nearest first
    came_from: dict[Position, Position | None]  # each position met, and the one before it on a shortest way there
    spent: int

    @property
    def is_complete(self) -> bool:
        return len(self.options) == len(self.came_from)

    @property
    def finals(self) -> list[Position]:
        """The positions found to have no move."""
        return [position for position, options in self.options.items() if not options]

    def way_to(self, position: Position) -> list[Position]:
        """A shortest game from the start to this position, both included."""
        way = [position]
        while (earlier := self.came_from[way[-1]]) is not None:
            way.append(earlier)
        return way[::-1]

    def label(self, rule: Callable[[list[reference.Label]], reference.Label]) -> dict[Position, reference.Label]:
        """`reference.label` on the moves that were looked at. Raises `reference.Cycle` if they hold one."""
        return reference.label(self.start, lambda position: self.options.get(position, ()), rule)

    def cycle(self) -> list[Position] | None:
        """Positions that lead back to the first of them, if the walk met such."""
        try:
            self.label(len)
        except reference.Cycle as cycle:
            return cycle.positions
        return None


def walk(
    start: Position,
    successors: Callable[[Position], Sequence[Position]],
    budget: int,
    cost: Callable[[Position, Sequence[Position]], int] = lambda position, options: 1,
) -> Walk[Position]:
    """Look at the moves of one position after another, until there is none left or their `cost` reaches the budget.

    >>> walk(5, lambda heap: [heap - k for k in (1, 2) if k <= heap], budget=100).way_to(0)
    [5, 4, 2, 0]
    """
    options: dict[Position, Sequence[Position]] = {}
    came_from: dict[Position, Position | None] = {start: None}
    queue, spent = [start], 0
    for position in queue:
        if spent >= budget:
            break
        options[position] = successors(position)
        spent += cost(position, options[position])
        for option in options[position]:
            if option not in came_from:
                came_from[option] = position
                queue.append(option)
    return Walk(start, options, came_from, spent)
