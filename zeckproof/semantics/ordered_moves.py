"""The moves of an ordered game as definitions, generated from its rule objects."""

from collections.abc import Sequence

from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Where
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, LIST, Term, all_of, any_of, cons, empty, head, if_, tail
from zeckproof.semantics.lists import P, Q
from zeckproof.semantics.play import Moves


def window(rule: Rule, position: Term) -> list[Term]:
    return [head(tail(position, k)) for k in range(len(rule.left))]


def at_front(rule: Rule, position: Term) -> tuple[Term, Term]:
    """Whether the rule applies to the first terms of the position, and the position that results."""
    width = len(rule.left)
    applies, right = rule.on(window(rule, position))
    long_enough = all_of(~empty(tail(position, k)) for k in range(width))
    return long_enough & applies, cons(*right, tail(position, width))


class OrderedMoves(Moves):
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
            here = self.front(P, Q)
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

    def front(self, before: Term, after: Term) -> Term:
        fronts = [at_front(rule, before) for rule in self.rules]
        return any_of(applies & (after == result) for applies, result in fronts)
