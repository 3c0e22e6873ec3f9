"""From a relation "Q is one move from P" to games.

A game from P is the list G of the positions after each move, so `length(G)` counts its moves and
`end(P, G)` is where it stops.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from zeckproof.games.rules import Rule
from zeckproof.logic.lemmas import Hint, Lemma, lemma
from zeckproof.logic.lists import G, H, P, Q, append, end
from zeckproof.terms.functions import Function
from zeckproof.terms.syntax import BOOL, FALSE, LIST, Like, Term, any_of, empty, head, if_, implies, tail


class Play:
    """The moves that some rules or a strategy allow.

    `move(P, Q)`: Q is one move from P. `can_move(P)`: there is such a Q, and `next(P)` is one.
    `plays(P, G)`: G is a game from P, finished or not.
    """

    def __init__(self, name: str, move: Function, can_move: Function, next: Function) -> None:
        self.name, self.move, self.can_move, self.next = name, move, can_move, next
        self.plays: Function = Function(
            f"{name}plays",
            (P, G),
            BOOL,
            lambda: empty(G) | (move(P, head(G)) & self.plays(head(G), tail(G))),
            decreasing=(G,),
            about="G lists the positions of a game from P, one for each move.",
        )
        self.moved = lemma(f"a position with a {move} is not stuck", implies(move(P, Q), can_move(P)))
        self.has_move = lemma(f"a position that is not stuck has a {move}", implies(can_move(P), move(P, next(P))))

    def finishes(self, start: Like, game: Like) -> Term:
        """`game` goes from `start` to a position with no move."""
        return self.plays(start, game) & ~self.can_move(end(start, game))

    @cached_property
    def plays_append(self) -> Lemma:
        whole, parts = self.plays(P, append(G, H)), self.plays(P, G) & self.plays(end(P, G), H)
        return lemma(f"{self.plays}: one game after another", whole == parts).by(
            induct=G, cases=[{G: tail(G), P: head(G)}], opaque=[self.move]
        )


class Case(NamedTuple):
    """A move by one rule, written out, for `each_rule`."""

    before: Term
    after: Term
    found: dict[Term, Term]  # the values of its variables in a given move from P to Q
    bridges: list[Hint]  # what else ties it to P and Q
    induct: tuple[Term, ...]


class RuleMoves(Play):
    """Moves given directly by rules."""

    rules: Sequence[Rule]

    @cached_property
    def has_a_place(self) -> Lemma:
        """A move applies one of the rules somewhere."""
        raise NotImplementedError

    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        """`names` renames the rule's variables, A and B."""
        raise NotImplementedError


def first_available(name: str, kinds: Sequence[Play]) -> Play:
    """A priority strategy: a move of the first kind that has one."""

    def choose(options: Sequence[Term], otherwise: Term) -> Term:
        for kind, option in reversed(list(zip(kinds, options, strict=True))):
            otherwise = if_(kind.can_move(P), option, otherwise)
        return otherwise

    play = Play(
        f"{name}_",
        Function(f"{name}_move", (P, Q), BOOL, lambda: choose([k.move(P, Q) for k in kinds], FALSE)),
        Function(f"{name}_can_move", (P,), BOOL, lambda: any_of(k.can_move(P) for k in kinds)),
        Function(f"{name}_next", (P,), LIST, lambda: choose([k.next(P) for k in kinds], P)),
    )
    folded = [f for k in kinds for f in (k.move, k.can_move, k.next)]
    play.moved.by(opaque=folded)
    play.has_move.by([k.has_move() for k in kinds], opaque=folded)
    return play
