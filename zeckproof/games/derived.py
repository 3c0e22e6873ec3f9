"""The rules of a variant, made from the rules of another game."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, product

from zeckproof.errors import SpecError
from zeckproof.games.repeats import can_hold
from zeckproof.games.rules import Rule, rule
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


def _listed(rules: Iterable[Rule]) -> list[Rule]:
    listed = list(rules) if isinstance(rules, Iterable) else [rules]
    if not all(isinstance(r, Rule) for r in listed):
        raise SpecError("give a list of rules, such as game.rules")
    return listed


def reversed_rules(rules: Iterable[Rule]) -> list[Rule]:
    """Each move, played backwards. The rule `merge` becomes `undo merge`."""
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
    """Each move, made any number m ≥ 1 of times at once: every term on both sides stands m times."""

    def accelerated(r: Rule) -> Rule:
        if r.repeats:
            raise SpecError(f"rule {r.name!r} repeats a term already, so its counts would not be linear")
        m = apart(variable("m", INT), *r.left)
        runs = ([list(run) for _, run in groupby(side, id)] for side in (r.left, r.right))
        left, right = (Runs(tuple((run[0], len(run) * m if run[1:] else m) for run in side)) for side in runs)
        return rule(r.name, left, to=right, when=r.guard, last_resort=r.last_resort)

    return list(map(accelerated, _listed(rules)))


def black_hole_rules(rules: Iterable[Rule], hole: int) -> list[Rule]:
    """The moves among the indices below `hole`. A term that would land on that index or above vanishes."""
    hole, made = integer(hole, "the index of the hole", least=2), list[Rule]()
    for r in _listed(rules):
        cases = list(_below(r, hole))
        losing = [case for case in cases if len(case[1].runs) < len(r.gives.runs)]
        for case in cases:
            place = next((k for k, other in enumerate(losing, 1) if other is case), 0)
            name = r.name + " into the hole" * bool(place) + f" {place}" * (place > 1)
            made.append(rule(name, case[0], to=case[1], when=case[2], last_resort=r.last_resort))
    return made


def _below(r: Rule, hole: int) -> Iterator[tuple[Runs, Runs, Term]]:
    """The two sides and the guard, for each range of the variables in which the same terms vanish."""
    taken, given = ([split_offset(t) for t, _ in side.runs] for side in (r.takes, r.gives))
    if any(t.op == "const" and t.label >= hole for t, _ in taken):
        return
    ranges: dict[Term, list[tuple[int, int]]] = {}
    for v in free_variables(*(t for t, _ in taken)):
        end = hole - max(offset for t, offset in taken if t is v)
        cuts = sorted({1, end, *(hole - offset for t, offset in given if t is v)})
        ranges[v] = list(pairwise(cut for cut in cuts if 1 <= cut <= end))
    for v in (t for t, _ in given if t.op == "var" and t not in ranges):
        raise SpecError(f"rule {r.name!r} makes an index of its count {v.label}, so no hole can be cut into it")
    for chosen in product(*ranges.values()):
        spans = dict(zip(ranges, chosen, strict=True))
        lowest, fixed = {v: a for v, (a, _) in spans.items()}, {v: a for v, (a, b) in spans.items() if b == a + 1}
        inside = all_of((v >= a if a > 1 else TRUE) & (v < b) for v, (a, b) in spans.items())
        if can_hold(r.condition & inside):
            kept = [run for run in r.gives.runs if substitute(run[0], lowest).label < hole]
            left, right = (
                Runs(tuple((substitute(t, fixed), substitute(c, fixed)) for t, c in runs))
                for runs in (r.takes.runs, kept)
            )
            yield left, right, substitute(r.guard & inside, fixed)
