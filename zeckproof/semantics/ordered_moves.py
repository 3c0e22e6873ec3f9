"""The moves of an ordered game as definitions, generated from its rule objects."""

from collections.abc import Sequence
from functools import cache

from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Where
from zeckproof.kernel.functions import Function, Int, List, define
from zeckproof.kernel.terms import BOOL, LIST, Term, all_of, any_of, cons, empty, head, if_, lift, substitute, tail
from zeckproof.semantics.lists import P, Q, listed
from zeckproof.semantics.play import Moves
from zeckproof.semantics.rule_values import Some


def window(rule: Rule, position: Term) -> list[Term]:
    return [head(tail(position, k)) for k in range(len(rule.left))]


@define
def drop(n: Int, P: List) -> List:
    """P without its first n terms."""
    return if_(n <= 0, P, drop(n - 1, tail(P)))


def beyond(rule: Rule, position: Term) -> Term:
    """The position without as many terms as the rule takes."""
    for _, times in rule.takes.runs:
        position = tail(position) if times is lift(1) else drop(times, position)
    return position


def at_front(rule: Rule, position: Term) -> tuple[Term, Term]:
    """Whether the rule applies to the first terms of the position, and the position that results.

    If it repeats a term, these mention its variables, since the position need not fix them.
    """
    if rule.repeats:
        rest = beyond(rule, position)
        return rule.condition & (position == listed(rule.takes, rest)), listed(rule.gives, rest)
    width = len(rule.left)
    applies, right = rule.on(window(rule, position))
    long_enough = all_of(~empty(tail(position, k)) for k in range(width))
    return long_enough & applies, cons(*right, tail(position, width))


class Front:
    """A rule at the front of P: whether it `fits`, whether it `leads` to Q, and one `result`."""

    def __init__(self, rule: Rule) -> None:
        self.fits, self.result = at_front(rule, P)
        self.leads = self.fits & (Q == self.result)
        if rule.repeats:
            stem = rule.name.replace(" ", "_")
            self.can = Some(f"can_{stem}", rule, self.fits)
            self.by = Some(f"by_{stem}", rule, self.leads)
            self.fits = self.can.holds
            self.leads = self.by.holds
            self.result = substitute(self.result, self.can.values)


front_of = cache(Front)


class OrderedMoves(Moves):
    """The moves by some of the rules, at any place or only at the leftmost or rightmost one."""

    def __init__(self, name: str, rules: Sequence[Rule], where: Where, can_move: Function | None = None) -> None:
        self.rules = rules
        fronts = [(front_of(rule).fits, front_of(rule).result) for rule in rules]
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
        return any_of(substitute(front_of(rule).leads, {P: before, Q: after}) for rule in self.rules)


class WithLastResort(Moves):
    """The `ordinary` moves; and the `last` ones unless `blocked(P)`, which says that the game has an ordinary move."""

    def __init__(self, name: str, ordinary: OrderedMoves | None, last: OrderedMoves, blocked: Function) -> None:
        self.last, self.blocked = last, blocked
        move = ~blocked(P) & last.move(P, Q)
        can_move = ~blocked(P) & last.can_move(P)
        first = last.next(P)
        if ordinary:
            move = ordinary.move(P, Q) | move
            can_move = ordinary.can_move(P) | can_move
            first = if_(ordinary.can_move(P), ordinary.next(P), first)
        super().__init__(
            name,
            Function(f"{name}move", (P, Q), BOOL, lambda: move, about="Q is one move from P."),
            Function(f"{name}can_move", (P,), BOOL, lambda: can_move, about="P has a move."),
            Function(f"{name}next", (P,), LIST, lambda: first, about="One of the positions after P."),
        )
