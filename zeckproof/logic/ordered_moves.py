"""The moves of an ordered game as definitions, generated from its rule objects."""

from collections.abc import Sequence
from functools import cached_property

from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Where
from zeckproof.logic.lemmas import Lemma, lemma
from zeckproof.logic.lists import A, B, P, Q, append
from zeckproof.logic.play import Case, RuleMoves
from zeckproof.terms.functions import Function
from zeckproof.terms.syntax import (
    BOOL,
    LIST,
    Term,
    all_of,
    any_of,
    cons,
    empty,
    head,
    if_,
    implies,
    split_offset,
    substitute,
    tail,
)


def window(rule: Rule, position: Term) -> list[Term]:
    return [head(tail(position, k)) for k in range(len(rule.left))]


def at_front(rule: Rule, position: Term) -> tuple[Term, Term]:
    """Whether the rule applies to the first terms of the position, and the position that results."""
    width = len(rule.left)
    applies, right = rule.on(window(rule, position))
    long_enough = all_of(~empty(tail(position, k)) for k in range(width))
    return long_enough & applies, cons(*right, tail(position, width))


class OrderedMoves(RuleMoves):
    """The moves by some of the rules, at any place or only at the leftmost or rightmost one."""

    def __init__(self, name: str, rules: Sequence[Rule], where: Where, can_move: Function | None = None) -> None:
        self.rules = rules
        fronts = [at_front(rule, P) for rule in rules]
        fits = any_of(applies for applies, _ in fronts)
        front_result = P
        for applies, result in reversed(fronts):
            front_result = if_(applies, result, front_result)

        def anywhere() -> Term:
            return ~empty(P) & (fits | self.can_move(tail(P)))

        def move() -> Term:
            further = ~empty(Q) & (head(P) == head(Q)) & self.move(tail(P), tail(Q))
            here = self._front(P, Q)
            return ~empty(P) & (here | further if where == "anywhere" else if_(take_front(), here, further))

        def take_front() -> Term:
            return ~self.can_move(tail(P)) if where == "rightmost" else fits

        def first() -> Term:
            return if_(empty(P), P, if_(take_front(), front_result, cons(head(P), self.next(tail(P)))))

        super().__init__(
            name,
            Function(f"{name}move", (P, Q), BOOL, move, decreasing=(P,), about="Q is one move from P."),
            can_move or Function(f"{name}can_move", (P,), BOOL, anywhere, decreasing=(P,), about="P has a move."),
            Function(f"{name}next", (P,), LIST, first, decreasing=(P,), about="One of the positions after P."),
        )
        self.moved.by(induct=P)
        self.has_move.by(induct=P)

    def _front(self, before: Term, after: Term) -> Term:
        fronts = [at_front(rule, before) for rule in self.rules]
        return any_of(applies & (after == result) for applies, result in fronts)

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
        for pattern, term in zip(left, window(rule, rest), strict=True):
            base, offset = split_offset(pattern)
            if base.op == "var":
                found.setdefault(base, term - offset)
        sides = [append(names[A], cons(*side, names[B])) for side in (left, right)]
        return Case(sides[0], sides[1], found, [], (names[A],))
