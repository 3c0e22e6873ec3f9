"""A game given by a move function, for games that are no rewriting. The reference solver answers every question."""

from collections.abc import Callable, Iterable

from zeckproof.api.solvable import Solvable, name_after_its_file
from zeckproof.errors import SpecError
from zeckproof.games.by_function import ByFunction
from zeckproof.games.protocol import AnyPosition, Choice
from zeckproof.verdicts.as_stated import as_stated


class MoveGame(Solvable[AnyPosition, Choice]):
    """`moves(position)` gives the positions one move away; equal ones are one move. `start(n)` is the start for n.

    Its claims go under `name`, or else under the name of its file.

    >>> game = MoveGame(lambda heap: [heap - k for k in (1, 2) if k <= heap])
    >>> [heap for heap in range(10) if game.winner(heap) == 2]
    [0, 3, 6, 9]
    """

    def __init__(
        self,
        moves: Callable[[AnyPosition], Iterable[AnyPosition]],
        *,
        start: Callable[[int], AnyPosition] | None = None,
        name: str | None = None,
    ) -> None:
        if not callable(moves):
            raise SpecError("MoveGame takes a function from a position to the positions one move away")
        self._given = getattr(moves, "__name__", "a function")
        playable = ByFunction(as_stated(moves), as_stated(start))
        super().__init__(name_after_its_file() if name is None else name, playable)

    def __repr__(self) -> str:
        return f"The game whose moves are given by {self._given}"

    def moves(self, position: AnyPosition) -> tuple[AnyPosition, ...]:
        """The positions one move away."""
        return tuple(self._playable.successors(self._playable.checked(position)))
