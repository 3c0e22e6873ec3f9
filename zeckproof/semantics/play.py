"""From one turn to whole games, and to who wins them. Every game with formulas gets `plays` and `wins` here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, FALSE, Like, Term, empty, head, substitute, tail
from zeckproof.semantics.lists import G, P, Q, end


class Turn(NamedTuple):
    """In `state`, the player picks values for `choice`. If they are `legal`, the state becomes `after`."""

    state: tuple[Term, ...]
    choice: tuple[Term, ...]
    legal: Term
    after: tuple[Term, ...]

    def plays(self, name: str, G: Term, first: Sequence[Term], about: str) -> Function:
        """That the list G records legal turns, one after another. `first` reads the first choice from it."""
        chosen = dict(zip(self.choice, first, strict=True))

        def text() -> Term:
            later = plays(*(substitute(t, chosen) for t in self.after), tail(G))
            return empty(G) | (substitute(self.legal, chosen) & later)

        plays: Function = Function(name, (*self.state, G), BOOL, text, decreasing=(G,), about=about)
        return plays

    def wins(self, size: Term, because: Sequence[Any], *, outright: Term = FALSE) -> Function:
        """That the player to move can force a win. The kernel must be shown, `because`, that turns lower `size`."""
        about = "The player to move can force a win: some move leaves a position from which the opponent cannot."

        def text() -> Term:
            return outright | (self.legal & ~wins(*self.after))

        wins: Function = Function("wins", self.state, BOOL, text, self.choice, (size,), because, about=about)
        return wins


class Moves:
    """The moves that some rules or a strategy allow. A turn chooses the next position.

    `move(P, Q)`: Q is one move from P. `can_move(P)`: there is such a Q, and `next(P)` is one.
    `plays(P, G)`: G lists the positions after each move of a game from P, finished or not.
    """

    def __init__(self, name: str, move: Function, can_move: Function, next: Function) -> None:
        self.move, self.can_move, self.next = move, can_move, next
        about = "G lists the positions of a game from P, one for each move."
        self.plays = Turn((P,), (Q,), move(P, Q), (Q,)).plays(f"{name}plays", G, [head(G)], about)

    def finishes(self, start: Like, game: Like) -> Term:
        """`game` goes from `start` to a position with no move."""
        return self.plays(start, game) & ~self.can_move(end(start, game))
