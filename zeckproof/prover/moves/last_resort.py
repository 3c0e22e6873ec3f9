"""A move of an ordered game with rules of last resort is an ordinary one, or else one by those rules."""

from functools import cached_property

from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import Term, any_of, implies
from zeckproof.prover.lemmas import Lemma, lemma, unfold
from zeckproof.prover.moves.ordered import OrderedPlay
from zeckproof.prover.moves.play import Case, Exhibited, RulePlay
from zeckproof.semantics.lists import P, Q
from zeckproof.semantics.ordered_moves import WithLastResort


class LastResortPlay(RulePlay):
    def __init__(self, moves: WithLastResort, ordinary: OrderedPlay | None) -> None:
        self.ordinary = ordinary
        self.last = OrderedPlay(moves.last)
        self._blocked = moves.blocked
        self.parts = [part for part in (ordinary, self.last) if part]
        super().__init__(moves, [rule for part in self.parts for rule in part.rules])
        self.moved.by([part.moved() for part in self.parts], unfold(self.move(P, Q), self.can_move(P)), depth=0)
        opened = unfold(self.move(P, self.next(P)), self.can_move(P), self.next(P))
        self.has_move.by([part.has_move() for part in self.parts], opened, depth=0)

    def part(self, rule: Rule) -> OrderedPlay:
        return self.parts[-1 if rule.last_resort else 0]

    @cached_property
    def has_a_place(self) -> Lemma:
        placed = [part.has_a_place.statement.args[1] for part in self.parts]
        placed[-1] &= ~self._blocked(P)
        return lemma(f"a {self.move} applies one rule at one place", implies(self.move(P, Q), any_of(placed))).by(
            [part.has_a_place() for part in self.parts], unfold(self.move(P, Q)), depth=0
        )

    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        return self.part(rule).case(rule, names, claim)

    def apply(self, rule: Rule, values: dict[Term, Term], position: Term, behind: Term) -> Exhibited:
        move = self.part(rule).apply(rule, values, position, behind)
        fits = move.fits & ~self._blocked(move.before) if rule.last_resort else move.fits
        return Exhibited(move.before, move.after, fits, [move.hints, unfold(self.move(move.before, move.after))])
