"""The moves of a game on multisets as definitions, generated from its rule objects.

A position is a list of its indices, and an ascending one stays ascending.
"""

from collections.abc import Mapping, Sequence
from functools import reduce

from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Where
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, LIST, Term, any_of, apart, head, if_, split_offset, substitute, variable
from zeckproof.semantics.lists import P, Q, listed
from zeckproof.semantics.multisets import Search, together, within, without
from zeckproof.semantics.play import Moves
from zeckproof.semantics.rule_values import Some


def fits(rule: Rule, blocked: Function | None) -> Term:
    """`blocked(P)` says that one of the game's ordinary rules applies."""
    held = rule.condition & within(listed(rule.takes), P)
    return held & ~blocked(P) if blocked and rule.last_resort else held


def result_of(rule: Rule) -> Term:
    return together(listed(rule.gives), without(listed(rule.takes), P))


def least_taken(rule: Rule) -> Term:
    """Where in an ascending list the rule's move starts."""
    if rule.repeats:
        return head(together(listed(rule.takes), []))
    lowest: dict[Term | None, Term] = {}
    for term in sorted(rule.left, key=lambda t: t.label if t.op == "const" else split_offset(t)[1]):
        lowest.setdefault(None if term.op == "const" else split_offset(term)[0], term)
    return reduce(lambda a, b: if_(a <= b, a, b), lowest.values())


def _place(name: str, fitting: Mapping[Rule, Term], where: Where) -> Function:
    """The first index of P at which one of the rules has a move, or the last."""
    x = apart(variable("place", INT), *fitting.values())
    anywhere = any_of(
        Some(f"{name}starts", rule, fit & (least_taken(rule) == x)).holds for rule, fit in fitting.items()
    )
    search = Search(f"{name}starts_at", x, anywhere, last=where == "rightmost")
    return Function(f"{name}place", (P,), INT, lambda: search.pick(P))


class MultisetMoves(Moves):
    """The moves by some of the rules, at any index or only at the leftmost or rightmost one."""

    def __init__(self, name: str, rules: Sequence[Rule], where: Where, blocked: Function | None) -> None:
        self.blocked = blocked
        self.fits = {rule: fits(rule, blocked) for rule in rules}
        """For each rule, when it is one of these moves: a formula in P and the rule's variables."""
        if where != "anywhere":
            place = _place(name, self.fits, where)
            self.fits = {rule: fit & (least_taken(rule) == place(P)) for rule, fit in self.fits.items()}
        stem = {rule: rule.name.replace(" ", "_") for rule in rules}
        self.by = {r: Some(f"by_{stem[r]}", r, fit & (Q == result_of(r))) for r, fit in self.fits.items()}
        self.can = {r: Some(f"can_{stem[r]}", r, fit) for r, fit in self.fits.items()}
        first = P
        for rule, can in reversed(self.can.items()):
            first = if_(can.holds, substitute(result_of(rule), can.values), first)
        super().__init__(
            name,
            Function(f"{name}move", (P, Q), BOOL, lambda: any_of(some.holds for some in self.by.values())),
            Function(f"{name}can_move", (P,), BOOL, lambda: any_of(some.holds for some in self.can.values())),
            Function(f"{name}next", (P,), LIST, lambda: first),
        )
