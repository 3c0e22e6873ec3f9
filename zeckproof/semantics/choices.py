"""The formulas of a game by definitions. A move is the list of the numbers chosen, and a game G a list of moves."""

from collections.abc import Callable
from typing import Any, NamedTuple

from zeckproof.games.by_definitions import ByDefinitions
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, FALSE, Like, Term, empty, head, if_, list_of, tail, variable
from zeckproof.semantics.play import Turn


class ChoiceWins(NamedTuple):
    """The tag of a `wins`."""

    game: ByDefinitions
    misere: bool


class ChoiceFormulas:
    """The game's constants come first in all but `end`."""

    def __init__(self, game: ByDefinitions) -> None:
        self._played = game
        *constants, position = state = game.state
        legal, after = game.legal(*game.legal.params), game.after
        self._turn = Turn(state, game.choice, legal, (*constants, after(*after.params)))
        G = variable("G", list_of(list_of(game.choice[0].sort)))
        first = [head(tail(head(G), k)) for k in range(len(game.choice))]
        self.plays = self._turn.plays("plays", G, first, "The moves G are legal, one after another.")
        self.end: Function = Function(
            "end",
            (position, G),
            position.sort,
            lambda: if_(empty(G), position, self.end(after(position, *first), tail(G))),
            decreasing=(G,),
            about="The position after the moves G.",
        )
        self.can_move = Function("can_move", state, BOOL, lambda: legal, game.choice, about="Some choice is legal.")

    def finishes(self, *arguments: Like) -> Term:
        """`finishes(P, G)`: the moves G are legal from P, and no more can follow."""
        *constants, start, game = arguments
        return self.plays(*arguments) & ~self.can_move(*constants, self.end(start, game))

    def winning(self, size: Callable[..., Term], shrinks: Callable[[], Any], *, misere: bool = False) -> Function:
        """`wins(P)`: the player to move can force a win. Whoever moves last wins, or in misère play loses.

        The definition is a recursion, so the lemma `shrinks` must show that a move lowers `size(P)` and leaves it at
        least 0. It is taken at the parameters of `legal`, by name.
        """
        state = self._turn.state
        wins = self._turn.wins(size(*state), (shrinks(),), outright=~self.can_move(*state) if misere else FALSE)
        return wins._mark(ChoiceWins(self._played, misere))
