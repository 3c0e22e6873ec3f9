"""A move of an ordered game applies one rule at one place."""

from functools import cached_property

from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import LIST, Term, all_of, cons, empty, head, if_, implies, substitute, tail
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.moves.play import Case, Exhibited, RulePlay
from zeckproof.semantics.lists import A, B, P, Q, append
from zeckproof.semantics.ordered_moves import OrderedMoves, at_front, window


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

    @cached_property
    def _behind(self) -> Lemma:
        made = lemma("a move behind other terms", implies(self.move(P, Q), self.move(append(A, P), append(A, Q))))
        return made.by(unfold(self.move(append(A, P), append(A, Q)), append(A, P), append(A, Q)), induct=A, depth=0)

    def apply(self, rule: Rule, values: dict[Term, Term], position: Term, behind: Term) -> Exhibited:
        fits, result = at_front(rule, position)
        found = rule.values_in(window(rule, position))
        fits &= all_of(found[v] == value for v, value in values.items())
        hints: list[Hint] = [unfold(self.move(position, result))]
        if behind.op == "nil":
            return Exhibited(position, result, fits, hints)
        hints.append(self._behind(A=behind, P=position, Q=result))
        return Exhibited(append(behind, position), append(behind, result), fits, hints)

    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        left, right = ([substitute(t, names) for t in side] for side in (rule.left, rule.right))
        before, rest, _ = self.place
        found = {names[A]: before, names[B]: tail(rest, len(left))}
        found |= {names[v]: t for v, t in rule.values_in(window(rule, rest)).items()}
        sides = [append(names[A], cons(*side, names[B])) for side in (left, right)]
        return Case(sides[0], sides[1], found, [], (names[A],))
