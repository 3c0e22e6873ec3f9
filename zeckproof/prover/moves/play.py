"""Moves, with the lemmas that hold of any."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import Term, implies
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.semantics.lists import G, H, P, Q, append, end
from zeckproof.semantics.play import Moves


class Play:
    """The definitions of `Moves`, under the same names, and lemmas about them."""

    def __init__(self, moves: Moves) -> None:
        self.move, self.can_move, self.next = move, can_move, next = moves.move, moves.can_move, moves.next
        self.plays, self.finishes = moves.plays, moves.finishes
        self.moved = lemma(f"a position with a {move} is not stuck", implies(move(P, Q), can_move(P)))
        self.has_move = lemma(f"a position that is not stuck has a {move}", implies(can_move(P), move(P, next(P))))

    @cached_property
    def plays_append(self) -> Lemma:
        whole = self.plays(P, append(G, H))
        parts = self.plays(P, G) & self.plays(end(P, G), H)
        return lemma(f"{self.plays}: one game after another", whole == parts).by_induction_on_the_game(
            opaque=[self.move]
        )


class Case(NamedTuple):
    """A move by one rule, written out, for `each_rule`."""

    before: Term
    after: Term
    found: dict[Term, Term]  # the values of its variables in a given move from P to Q
    bridges: list[Hint]  # what else ties it to P and Q
    induct: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Exhibited:
    """If `fits`, a rule leads from `before` to `after`. As a hint, it says that this is a move and what it changes."""

    before: Term
    after: Term
    fits: Term
    hints: Hint

    def __iter__(self) -> Iterator[Hint]:
        yield self.hints


class RulePlay(Play, ABC):
    """Moves given directly by rules."""

    def __init__(self, moves: Moves, rules: Sequence[Rule]) -> None:
        super().__init__(moves)
        self.rules = rules

    @cached_property
    @abstractmethod
    def has_a_place(self) -> Lemma:
        """A move applies one of the rules somewhere."""

    @abstractmethod
    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        """`names` renames the rule's variables, A and B."""

    @abstractmethod
    def apply(self, rule: Rule, values: dict[Term, Term], position: Term, behind: Term) -> Exhibited:
        """The rule's move on `position`: in a list, on its first terms, with the list `behind` to the left of it."""
