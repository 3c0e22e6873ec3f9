"""A game given by two definitions: which choices are legal, and the position after each.

A move is the list of the numbers chosen, and a game G is the list of its moves.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from zeckproof.errors import SpecError
from zeckproof.logic.lemmas import Lemma
from zeckproof.terms.evaluation import evaluate
from zeckproof.terms.functions import Function
from zeckproof.terms.syntax import BOOL, INT, REAL, Like, Term, empty, head, if_, list_of, tail, variable


class Turns:
    """The game of `legal(P, a, b, ...)` and `after(P, a, b, ...)`.

    `legal` may begin with constants of the game, such as the size of the board. They then come first in
    `plays(P, G)`, `can_move(P)`, `finishes(P, G)` and the rest, but not in `end(P, G)`.
    """

    def __init__(self, legal: Function, after: Function) -> None:
        _check(legal, after)
        self.legal, self.after = legal, after
        position, *choice = after.params
        *constants, _ = self._state = legal.params[: -len(choice)]
        self._choice, self._next = tuple(choice), (*constants, after(position, *choice))
        G = variable("G", list_of(list_of(choice[0].sort)))
        first = [head(tail(head(G), k)) for k in range(len(choice))]
        self.plays: Function = Function(
            "plays",
            (*self._state, G),
            BOOL,
            lambda: empty(G) | (legal(*self._state, *first) & self.plays(*constants, after(position, *first), tail(G))),
            decreasing=(G,),
            about="The moves G are legal, one after another.",
        )
        self.end: Function = Function(
            "end",
            (position, G),
            position.sort,
            lambda: if_(empty(G), position, self.end(after(position, *first), tail(G))),
            decreasing=(G,),
            about="The position after the moves G.",
        )
        self.can_move = Function(
            "can_move", self._state, BOOL, lambda: legal(*legal.params), self._choice, about="Some choice is legal."
        )

    def finishes(self, *arguments: Like) -> Term:
        """`finishes(P, G)`: the moves G are legal from P, and no more can follow."""
        *constants, start, game = arguments
        return self.plays(*arguments) & ~self.can_move(*constants, self.end(start, game))

    def winning(self, size: Callable[..., Term], shrinks: Lemma, *, misere: bool = False) -> Function:
        """`wins(P)`: the player to move can force a win. Whoever moves last wins, or in misère play loses.

        The definition is a recursion, so `shrinks` must show that a move lowers `size(P)` and leaves it at least 0.
        It is taken at the parameters of `legal`, by name.
        """

        def text() -> Term:
            good_move = self.legal(*self.legal.params) & ~wins(*self._next)
            return ~self.can_move(*self._state) | good_move if misere else good_move

        about = "The player to move can force a win."
        wins: Function = Function(
            "wins", self._state, BOOL, text, self._choice, (size(*self._state),), (shrinks(),), about=about
        )
        return wins

    def options(self, *state: Any, among: Iterable[Sequence[int | Fraction]]) -> list[Any]:
        """The positions after those choices in `among` that are legal, computed from the same two definitions."""
        legal, found = self.legal(*self.legal.params), []
        for choice in among:
            if len(state) != len(self._state) or len(choice) != len(self._choice):
                raise SpecError(f"give the values of {self._state}, and choices of {self._choice}")
            values = dict(zip(self.legal.params, (*state, *choice), strict=True))
            if evaluate(legal, values):
                found.append(evaluate(self._next[-1], values))
        return found


def _check(legal: Function, after: Function) -> None:
    if not isinstance(legal, Function) or not isinstance(after, Function):
        raise SpecError("Turns takes two functions made with @define: legal and after")
    if {v.sort for v in after.params[1:]} not in ({INT}, {REAL}):
        raise SpecError(f"{after.name} must take a position and then the numbers chosen, all Int or all Real")
    if after.sort != after.params[0].sort or legal.sort != BOOL:
        raise SpecError(f"{legal.name} must give a Bool, and {after.name} a position like the one it takes")
    if list(map(id, legal.params[-len(after.params) :])) != list(map(id, after.params)):
        raise SpecError(f"the parameters of {legal.name} must end with those of {after.name}, {after.params}")
