"""A game given by two definitions, as a spec holds it: its formulas, and the solvers."""

from collections.abc import Callable
from itertools import product
from typing import Any

from zeckproof.api.solvable import Solvable, name_after_its_file
from zeckproof.games.by_definitions import ByDefinitions, Choices
from zeckproof.games.protocol import Choice
from zeckproof.kernel.functions import Function
from zeckproof.notation.definitions import show_cases
from zeckproof.prover.choices import ranges_of_choices
from zeckproof.semantics.choices import ChoiceFormulas
from zeckproof.verdicts.as_stated import as_stated


class Turns(ChoiceFormulas, Solvable[Any, Choice]):
    """The game of `legal(P, a, b, ...)` and `after(P, a, b, ...)`.

    `legal` may begin with constants of the game, such as the size of the board. `start(n)` is the start for n.
    Play finds the legal choices by itself, or else looks for them in `among(P)`. `show` writes a position as text,
    and `read` reads one. Its claims go under `name`, or else under the name of its file.

    >>> from zeckproof.logic import Bool, Int, define
    >>> @define
    ... def legal(n: Int, k: Int) -> Bool:
    ...     return (k >= 1) & (k <= 2) & (k <= n)
    >>> @define
    ... def after(n: Int, k: Int) -> Int:
    ...     return n - k
    >>> Turns(legal, after).winner(6)
    2
    """

    def __init__(
        self,
        legal: Function,
        after: Function,
        *,
        start: Callable[[int], Any] | None = None,
        among: Callable[..., Choices] | None = None,
        show: Callable[[Any], str] | None = None,
        read: Callable[[str], Any] | None = None,
        name: str | None = None,
    ) -> None:
        choices = as_stated(among) or (lambda *state: product(*ranges_of_choices(legal, *state)))
        self._game = ByDefinitions(
            legal, after, choices, as_stated(start), as_stated(show), as_stated(read), is_limited=among is not None
        )
        self.legal, self.after = legal, after
        ChoiceFormulas.__init__(self, self._game)
        Solvable.__init__(self, name_after_its_file() if name is None else name, self._game)

    def __repr__(self) -> str:
        return "\n".join(["The game of", show_cases(self.legal), show_cases(self.after)])

    def moves(self, position: Any) -> tuple[Any, ...]:
        """The positions one move away."""
        return tuple(self._game.successors(self._game.checked(position)))

    def options(self, *state: Any, among: Choices) -> list[Any]:
        """The positions after those choices in `among` that are legal, computed from the same two definitions."""
        return [after for _, after in self._game.options(state, among)]
