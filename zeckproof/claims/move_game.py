"""A game given by a move function, for games that are no rewriting. The reference solver answers every question."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from zeckproof.games.by_function import ByFunction
from zeckproof.games.protocol import AnyPosition, Choice
from zeckproof.kernel.closures import steady
from zeckproof.solve.exploring import explore
from zeckproof.solve.reference import Label
from zeckproof.solve.solvable import Solvable

Score = int | Fraction


class MoveGame(Solvable[AnyPosition, Choice]):
    """`moves(position)` gives the positions one move away; equal ones are one move. `start(n)` is the start for n."""

    def __init__(
        self,
        moves: Callable[[AnyPosition], Iterable[AnyPosition]],
        *,
        start: Callable[[int], AnyPosition] | None = None,
    ) -> None:
        super().__init__(ByFunction(steady(moves), steady(start)))

    def moves(self, position: AnyPosition) -> tuple[AnyPosition, ...]:
        return tuple(self.playable.successors(self.playable.checked(position)))

    def positions(self, start: AnyPosition) -> list[AnyPosition]:
        """Every position that can be reached, `start` included."""
        return list(explore(self.playable, self.position(start), len))

    def best_score(self, start: AnyPosition, score: Callable[[AnyPosition], Score]) -> Score:
        """The score of the final position when player 1 plays to raise it and player 2 to lower it."""

        def by_mover(options: list[tuple[Score, Score]]) -> tuple[Score, Score]:
            return max(second for _, second in options), min(first for first, _ in options)

        return self._scored(start, lambda final: (score(final), score(final)), by_mover)[0]

    def mean_score(self, start: AnyPosition, score: Callable[[AnyPosition], Score]) -> Fraction:
        """The expected score of the final position when each move is equally likely."""
        return self._scored(start, lambda final: Fraction(score(final)), lambda all_: Fraction(sum(all_), len(all_)))

    def _scored(
        self, start: AnyPosition, final: Callable[[AnyPosition], Label], rule: Callable[[list[Label]], Label]
    ) -> Label:
        labels: dict[AnyPosition, Label] = {}
        for position in self.positions(start):  # the solver lists each after all those it leads to
            options = [labels[option] for option in self.moves(position)]
            labels[position] = rule(options) if options else final(position)
        return labels[position]
