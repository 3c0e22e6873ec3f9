"""The moves of a game on multisets as definitions, generated from its rule objects.

A position is a list of its indices, and an ascending one stays ascending.
"""

from collections.abc import Sequence

from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, LIST, Term, any_of, apart, if_, split_offset, substitute
from zeckproof.semantics.lists import P, Q
from zeckproof.semantics.multisets import Search, together, within, without
from zeckproof.semantics.play import Moves


class Some:
    """That `body` holds for some values of a rule's variables. They are looked for among the indices of P."""

    def __init__(self, name: str, rule: Rule, body: Term) -> None:
        offsets = dict(split_offset(t) for t in rule.left)
        self.searches: list[tuple[Term, int, Search]] = []  # the outermost first
        for v in rule.variables:
            item = apart(v, body)
            search = Search(name, item, substitute(body, {v: item - offsets[v]}))
            self.searches.insert(0, (v, offsets[v], search))
            body = search.holds(P)
        self.holds = body
        self.values: dict[Term, Term] = {}
        for v, offset, search in self.searches:
            self.values[v] = substitute(search.pick(P), self.values) - offset


def fits(rule: Rule) -> Term:
    return rule.condition & within(rule.left, P)


def result_of(rule: Rule) -> Term:
    return together(rule.right, without(rule.left, P))


class MultisetMoves(Moves):
    def __init__(self, name: str, rules: Sequence[Rule]) -> None:
        stem = {rule: rule.name.replace(" ", "_") for rule in rules}
        self.by = {r: Some(f"by_{stem[r]}", r, fits(r) & (Q == result_of(r))) for r in rules}
        self.can = {r: Some(f"can_{stem[r]}", r, fits(r)) for r in rules}
        first = P
        for rule, can in reversed(self.can.items()):
            first = if_(can.holds, substitute(result_of(rule), can.values), first)
        super().__init__(
            name,
            Function(f"{name}move", (P, Q), BOOL, lambda: any_of(some.holds for some in self.by.values())),
            Function(f"{name}can_move", (P,), BOOL, lambda: any_of(some.holds for some in self.can.values())),
            Function(f"{name}next", (P,), LIST, lambda: first),
        )
