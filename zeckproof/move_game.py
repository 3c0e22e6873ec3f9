"""A game given by a move function, for games that are no rewriting. The reference solver answers every question."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Generic, TypeVar

from zeckproof.errors import SpecError, TooLarge
from zeckproof.solve import reference

MOST_POSITIONS = 2_000_000

Position = TypeVar("Position", bound=Hashable)
Label = TypeVar("Label")
Score = int | Fraction


class MoveGame(Generic[Position]):
    """Two players move in turn. `moves(position)` gives the positions one move away; equal ones are one move."""

    def __init__(self, moves: Callable[[Position], Iterable[Position]]) -> None:
        self._moves = moves
        self._known: dict[Position, tuple[Position, ...]] = {}

    def moves(self, position: Position) -> tuple[Position, ...]:
        if _hashable(position) not in self._known:
            if len(self._known) >= MOST_POSITIONS:
                self._known.clear()
                raise TooLarge(f"a game given by a move function may have at most {MOST_POSITIONS:,} positions")
            if not isinstance(options := self._moves(position), Iterable):
                raise SpecError(f"the moves from {position!r} are {options!r}: give a list, or an empty list for none")
            self._known[position] = tuple(dict.fromkeys(map(_hashable, options)))
        return self._known[position]

    def positions(self, start: Position) -> list[Position]:
        """Every position that can be reached, `start` included."""
        return list(self._labels(start, len))

    def winner(self, start: Position, *, misere: bool = False) -> int:
        """1 or 2. Whoever moves last wins, or in misère play loses."""
        rule = reference.mover_wins_misere if misere else reference.mover_wins
        return 1 if self._labels(start, rule)[start] else 2

    def lengths(self, start: Position) -> tuple[int, int]:
        """The number of moves in the shortest game and in the longest."""
        return self._labels(start, reference.shortest)[start], self._labels(start, reference.longest)[start]

    def best_score(self, start: Position, score: Callable[[Position], Score]) -> Score:
        """The score of the final position when player 1 plays to raise it and player 2 to lower it."""

        def by_mover(options: list[tuple[Score, Score]]) -> tuple[Score, Score]:
            return max(second for _, second in options), min(first for first, _ in options)

        return self._scored(start, lambda final: (score(final), score(final)), by_mover)[0]

    def mean_score(self, start: Position, score: Callable[[Position], Score]) -> Fraction:
        """The expected score of the final position when each move is equally likely."""
        return self._scored(start, lambda final: Fraction(score(final)), lambda all_: Fraction(sum(all_), len(all_)))

    def _labels(self, start: Position, rule: Callable[[list[Label]], Label]) -> dict[Position, Label]:
        return reference.label(start, self.moves, rule)

    def _scored(
        self, start: Position, final: Callable[[Position], Label], rule: Callable[[list[Label]], Label]
    ) -> Label:
        labels: dict[Position, Label] = {}
        for position in self.positions(start):  # the solver lists each after all those it leads to
            options = [labels[option] for option in self.moves(position)]
            labels[position] = rule(options) if options else final(position)
        return labels[start]


def _hashable(position: Position) -> Position:
    try:
        hash(position)
    except TypeError:
        raise SpecError(f"the position {position!r} can be changed: write tuples for lists") from None
    return position
