"""A move of an ordered game applies one rule at one place."""

from functools import cached_property

from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import LIST, Term, cons, empty, head, if_, implies, substitute, tail
from zeckproof.prover.lemmas import Lemma, lemma
from zeckproof.prover.moves.play import Case, RulePlay
from zeckproof.semantics.lists import A, B, P, Q, append
from zeckproof.semantics.ordered_moves import OrderedMoves, window


class OrderedPlay(RulePlay):
    def __init__(self, moves: OrderedMoves) -> None:
        super().__init__(moves, moves.rules)
        self._front = moves.front
        self.moved.by(induct=P)
        self.has_move.by(induct=P)

    def _at_the_place(self, name: str, found: Term, keep: bool = False) -> Function:
        def walk() -> Term:
            rest = made(tail(P), tail(Q))
            return if_(empty(P) | self._front(P, Q), found, cons(head(P), rest) if keep else rest)

        made: Function = Function(name, (P, Q), LIST, walk, decreasing=(P,))
        return made

    @cached_property
    def place(self) -> tuple[Term, Term, Term]:
        """For a move from P to Q: the terms left of it, the rest of P, and the rest of Q."""
        return (
            self._at_the_place("before", append([]), keep=True)(P, Q),
            self._at_the_place("rest", P)(P, Q),
            self._at_the_place("result", Q)(P, Q),
        )

    @cached_property
    def has_a_place(self) -> Lemma:
        before, rest, result = self.place
        split = (P == append(before, rest)) & (Q == append(before, result)) & self._front(rest, result)
        return lemma(f"a {self.move} applies one rule at one place", implies(self.move(P, Q), split)).by(
            induct=P, opaque=[self.can_move]
        )

    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        left, right = ([substitute(t, names) for t in side] for side in (rule.left, rule.right))
        before, rest, _ = self.place
        found = {names[A]: before, names[B]: tail(rest, len(left))}
        found |= {names[v]: t for v, t in rule.values_in(window(rule, rest)).items()}
        sides = [append(names[A], cons(*side, names[B])) for side in (left, right)]
        return Case(sides[0], sides[1], found, [], (names[A],))
