"""That a formula holds for some values of a rule's variables, as a function that can be computed."""

from typing import NamedTuple

from zeckproof.games.rules import Repeating, Rule
from zeckproof.kernel.functions import Int, List, define
from zeckproof.kernel.terms import ByVariable, Term, apart, cons, if_, split_offset, substitute
from zeckproof.semantics.lists import P, count
from zeckproof.semantics.multisets import Search


@define
def down_from(n: Int) -> List:
    """n, n − 1, …, 1."""
    return if_(n <= 0, [], cons(n, down_from(n - 1)))


class Sought(NamedTuple):
    """`variable + offset` is looked for among the items of a list."""

    variable: Term
    offset: int
    among: Term
    search: Search


def _ranges(rule: Rule) -> list[tuple[Term, int, Term]]:
    """Where each variable must lie if P holds the left side, the innermost first."""
    if not isinstance(rule, Repeating):
        offsets = dict(split_offset(t) for t in rule.left)
        return [(v, offsets[v], P) for v in rule.variables]
    counts = [(v, 0, down_from(count(run.item, P) - run.base)) for v, run in rule.multiples.items()]
    return counts + [(v, offset, P) for v, offset in rule.offsets.items()]


class Some:
    """`body` says at least that P holds the rule's left side. If it `holds` for any values, it does for `values`."""

    def __init__(self, name: str, rule: Rule, body: Term) -> None:
        self.searches: list[Sought] = []  # the outermost first
        for v, offset, among in _ranges(rule):
            item = apart(v, body, *rule.variables)
            search = Search(name, item, substitute(body, {v: item - offset}))
            self.searches.insert(0, Sought(v, offset, among, search))
            body = search.holds(among)
        self.holds = body
        self.values: dict[Term, Term] = ByVariable()
        for v, offset, among, search in self.searches:
            self.values[v] = substitute(search.pick(among), self.values) - offset
