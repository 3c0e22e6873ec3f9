"""The rules of a variant, made from the rules of another game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise, product

from zeckproof.errors import SpecError
from zeckproof.games.repeats import can_hold
from zeckproof.games.rules import Rule, rule
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import (
    INT,
    TRUE,
    Runs,
    Term,
    all_of,
    apart,
    free_variables,
    split_offset,
    substitute,
    variable,
)
from zeckproof.kernel.values import integer
from zeckproof.notation.formulas import show

Run = tuple[Term, Term]  # an index, and its number of copies


def _listed(rules: Iterable[Rule]) -> list[Rule]:
    listed = list(rules) if isinstance(rules, Iterable) else [rules]
    if not all(isinstance(r, Rule) for r in listed):
        raise SpecError("give a list of rules, such as game.rules")
    return listed


def reversed_rules(rules: Iterable[Rule]) -> list[Rule]:
    """Each move, played backwards. The rule `merge` becomes `undo merge`.

    >>> from zeckproof import rule
    >>> reversed_rules([rule("carry", (1, 1), to=(2,))])
    [undo carry: indices (2) → (1, 1)]
    """
    for r in (rules := _listed(rules)):
        if r.last_resort:
            raise SpecError(f"rule {r.name!r} has no reverse: as a last resort, it depends on the whole position")
        if not r.gives.runs or set(r.variables) - set(free_variables(*(t for run in r.gives.runs for t in run))):
            raise SpecError(f"rule {r.name!r} has no reverse: its right side does not tell what it took")
    return [rule(f"undo {r.name}", r.gives, to=r.takes, when=_whole_guard(r)) for r in rules]


def _whole_guard(r: Rule) -> Term:
    """With what the left side demanded by itself, as (i − 1,) demands i ≥ 2."""
    if r.lowered is not TRUE and can_hold(all_of(v >= 1 for v in r.variables) & r.guard & ~r.lowered):
        return r.guard & r.lowered
    return r.guard


def accelerated_rules(rules: Iterable[Rule]) -> list[Rule]:
    """Each move, made any number m ≥ 1 of times at once: every term on both sides stands m times.

    >>> from zeckproof import rule
    >>> accelerated_rules([rule("carry", (1, 1), to=(2,))])
    [carry: indices (1 × (2·m)) → (2 × m)]
    """

    def accelerated(r: Rule) -> Rule:
        if r.repeats:
            raise SpecError(f"rule {r.name!r} repeats a term already, so its counts would not be linear")
        m = apart(variable("m", INT), *r.left)
        runs = ([list(run) for _, run in groupby(side, id)] for side in (r.left, r.right))
        left, right = (Runs(tuple((run[0], len(run) * m if len(run) > 1 else m) for run in side)) for side in runs)
        return rule(r.name, left, to=right, when=r.guard, last_resort=r.last_resort)

    return list(map(accelerated, _listed(rules)))


def black_hole_rules(rules: Iterable[Rule], hole: int) -> list[Rule]:
    """The moves among the indices below `hole`. A term that would land on that index or above vanishes.

    >>> from zeckproof import indices, rule
    >>> (i,) = indices("i")
    >>> black_hole_rules([rule("carry", (i, i), to=(i + 1,))], 3)
    [carry: indices (1, 1) → (2), carry into the hole: indices (2, 2) → ()]
    """
    hole = integer(hole, "the index of the hole", least=2)
    made = []
    for r in _listed(rules):
        names = Counter[str]()
        for left, right, guard in _below(r, hole):
            name = r.name if len(right.runs) == len(r.gives.runs) else f"{r.name} into the hole"
            names[name] += 1
            if names[name] > 1:
                name = f"{name} {names[name]}"
            made.append(rule(name, left, to=right, when=guard, last_resort=r.last_resort))
    return made


def _below(r: Rule, hole: int) -> Iterator[tuple[Runs, Runs, Term]]:
    """The two sides and the guard, for each range of the variables in which the same terms lie in the hole."""
    ranges = _ranges(r, hole)
    for chosen in product(*ranges.values()):
        lowest = dict[Term, int]()
        fixed = dict[Term, int]()
        inside = TRUE
        for v, (first, beyond) in zip(ranges, chosen, strict=True):
            lowest[v] = first
            if beyond == first + 1:
                fixed[v] = first
            inside &= (v < beyond) if first == 1 else (v >= first) & (v < beyond)
        left, absent = _split_at(hole, r.takes, lowest)
        right, _ = _split_at(hole, r.gives, lowest)
        # The hole holds nothing, so a move can ask only for 0 copies of what lies in it.
        inside &= all_of(count == 0 for _, count in absent)
        if can_hold(r.condition & inside):
            for _, count in absent:
                fixed |= _where_zero(r, substitute(count, fixed))
            yield _at(left, fixed), _at(right, fixed), substitute(r.guard & inside, fixed)


def _ranges(r: Rule, hole: int) -> dict[Term, list[tuple[int, int]]]:
    """For each variable that stands for an index: its values, cut wherever one of its terms reaches the hole."""
    taken = [split_offset(t) for t, _ in r.takes.runs]
    given = [split_offset(t) for t, _ in r.gives.runs]
    ranges = {}
    for v in free_variables(*(t for t, _ in taken)):
        end = hole - min(offset for t, offset in taken if t is v)
        cuts = {1, *(hole - offset for t, offset in taken + given if t is v)}
        ranges[v] = list(pairwise(sorted(cut for cut in cuts if 1 <= cut <= end)))
    for v, _ in given:
        if v.op == "var" and v not in ranges:
            raise SpecError(f"rule {r.name!r} makes an index of its count {v.label}, so no hole can be cut into it")
    return ranges


def _split_at(hole: int, side: Runs, indices: Mapping[Term, int]) -> tuple[list[Run], list[Run]]:
    """The runs that lie below the hole when the variables have these values, and the others."""
    below, others = [], []
    for item, count in side.runs:
        if substitute(item, indices).label < hole:
            below.append((item, count))
        else:
            others.append((item, count))
    return below, others


def _where_zero(r: Rule, count: Term) -> dict[Term, int]:
    """The value of its variable at which a linear count is 0."""
    unknowns = free_variables(count)
    if not unknowns:
        return {}
    if len(unknowns) > 1:
        raise SpecError(f"rule {r.name!r} takes {show(count)} terms from the hole: write the rules near it by hand")
    at_0, at_1 = (evaluate(count, {unknowns[0]: value}) for value in (0, 1))
    return {} if at_0 == at_1 else {unknowns[0]: at_0 // (at_0 - at_1)}


def _at(runs: Iterable[Run], values: Mapping[Term, int]) -> Runs:
    return Runs(tuple((substitute(item, values), substitute(count, values)) for item, count in runs))
