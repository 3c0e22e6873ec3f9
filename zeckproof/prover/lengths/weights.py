"""The best weight g on the indices, by linear programming.

If every move raises the total weight by at least 1, no game is longer than the weight that it gains. If no move raises
it by more than 1, none is shorter. Past a few small indices, g(i) is a sum of terms near F(i), a multiple of i and a
constant, which is the form that the rules of a recurrence force.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import Any, NamedTuple

from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.terms import Term, if_, lift
from zeckproof.prover import reach

MOST_SMALL = 30  # indices with a weight of their own
FAR = 90  # an index at which each rule has settled into its usual form

Counts = Mapping[int, int]


class IndexWeight(NamedTuple):
    """`scale` times g, so that every number is whole. `shifts[k]` multiplies F(i + k)."""

    F: Recurrence
    scale: int
    small: Mapping[int, int]
    shifts: Mapping[int, int]
    slope: int
    offset: int

    def __call__(self, index: int) -> int:
        usual = sum(a * self.F(index + k) for k, a in self.shifts.items()) + self.slope * index + self.offset
        return self.small.get(index, usual)

    def _usual(self, i: Term) -> Term:
        parts = [(a, self.F(i + k)) for k, a in sorted(self.shifts.items(), reverse=True)] + [(self.slope, i)]
        return linear(parts) + self.offset

    def of(self, i: Term) -> Term:
        weight = self._usual(i)
        for index, own in sorted(self.small.items(), reverse=True):
            weight = if_(i == index, own, weight)
        return weight


def linear(parts: Iterable[tuple[int, Term]]) -> Term:
    """The sum of these multiples, written as one would by hand."""
    summed: Term | None = None
    for a, term in sorted((part for part in parts if part[0]), key=lambda part: part[0] < 0):
        if summed is None:
            summed = term if a == 1 else -term if a == -1 else a * term
        else:
            multiple = term if abs(a) == 1 else abs(a) * term
            summed = summed + multiple if a > 0 else summed - multiple
    return lift(0) if summed is None else summed


def _gain(before: Iterable[int], after: Iterable[int]) -> Counter[int]:
    (gain := Counter(after)).subtract(before)
    return gain


def _reduced(vector: Sequence[int], rows: Sequence[Sequence[Fraction]]) -> list[Fraction]:
    """What Gaussian elimination leaves of a vector: zeros, if the rows span it. Each row is reduced by those before."""
    rest = list(map(Fraction, vector))
    for row in rows:
        pivot = next(place for place, entry in enumerate(row) if entry)
        if multiple := rest[pivot] / row[pivot]:
            rest = [a - multiple * b for a, b in zip(rest, row, strict=True)]
    return rest


def best_weight(
    game: Rewriting,
    aims: Sequence[Counts],
    *,
    above: bool,
    held: frozenset[int] | None,
    shifts: Sequence[int],
    never_positive: bool = False,
    at_least_0: Iterable[int] = (),
) -> IndexWeight | None:
    """For a bound from above or from below. It makes each of the gains in `aims` as tight as it can, in turn."""
    import z3

    F, context = game.sequence, z3.Context()
    numbers = [number for rule in game.rules for number in rule.numbers]
    last = max(held) if held else min(MOST_SMALL, max(len(F.first), *numbers) + 2)
    small = {index: z3.Real(f"g{index}", context) for index in held or range(1, last + 1)}
    factors = {k: z3.Real(f"a{k}", context) for k in shifts}
    slope, offset = z3.Reals("slope offset", context)
    unknowns = [*small.values(), *factors.values(), slope, offset]

    def coefficients(counts: Counts) -> list[int]:
        """Of each unknown, in the weight of these counts."""
        large = {index: c for index, c in counts.items() if index > last}
        of_small = [counts.get(index, 0) for index in small]
        of_factors = [sum(c * F(index + k) for index, c in large.items()) for k in factors]
        return [*of_small, *of_factors, sum(c * index for index, c in large.items()), sum(large.values())]

    def weighed(counts: Counts) -> Any:
        parts = zip(coefficients(counts), unknowns, strict=True)
        return z3.Sum(z3.RealVal(0, context), *(c * unknown for c, unknown in parts if c))

    solver = z3.Optimize(ctx=context)
    sign = 1 if above else -1
    solver.set(rlimit=5_000_000, ctrl_c=False)
    for rule in game.rules:
        windows = reach.windows(rule, held or range(1, last + 3 * len(F.first) + 8))
        gains = (tuple(part for part in sorted(_gain(w.left, w.right).items()) if part[1]) for w in windows)
        for gain in dict.fromkeys(islice(gains, 2000)):
            solver.add(sign * (weighed(dict(gain)) - 1) >= 0)
        # What holds far out must go on holding: there the gain may not drift towards its limit.
        far = [rule.window([at] * len(rule.variables)) for at in (FAR, FAR + 60)]
        if not held and len(rule.variables) == 1 and all(rule.rewrite(left) is not None for left in far):
            near, further = (weighed(_gain(left, rule.rewrite(left) or ())) for left in far)
            solver.add(sign * (near - 1) >= 0, sign * (further - near) >= 0)
    if held:
        solver.add(slope == 0, offset == 0, *(small[index] >= 0 for index in sorted(at_least_0)))
    if never_positive:
        solver.add(slope <= 0, weighed({last + 1: 1}) <= 0, *(g <= 0 for g in small.values()))
    elif 0 in shifts:  # adding the value to a weight changes no gain
        solver.add(small[1] == 0)
    if solver.check() != z3.sat:
        return None
    settled: list[list[Fraction]] = []
    for aim in aims:
        new_part = _reduced(coefficients(aim), settled)
        if not any(new_part):  # the earlier aims fix this one
            continue
        solver.push()
        best = solver.minimize(loose := sign * weighed(aim))
        reached = best.value() if solver.check() == z3.sat else None
        solver.pop()
        if z3.is_rational_value(reached) or z3.is_int_value(reached):
            solver.add(loose == reached)
            settled.append(new_part)
    if solver.check() != z3.sat:
        return None
    model = solver.model()

    def value(unknown: Any) -> Fraction:
        return Fraction(model.eval(unknown, model_completion=True).as_fraction())

    own, multiples = ({key: value(unknown) for key, unknown in part.items()} for part in (small, factors))
    return _tidied(F, own, {k: a for k, a in multiples.items() if a}, value(slope), value(offset))


def _tidied(
    F: Recurrence, small: dict[int, Fraction], shifts: dict[int, Fraction], slope: Fraction, offset: Fraction
) -> IndexWeight:
    """With one shifted term if one will do, with no multiple of the value alone, and with whole numbers."""
    order = len(F.first)
    terms = [sum(a * F(order + index + k) for k, a in shifts.items()) for index in range(1, order + 2)]
    for k in range(2 * order + 2) if shifts else ():
        if len(ratios := {Fraction(term, F(order + index + k)) for index, term in enumerate(terms, 1)}) == 1:
            shifts = {k: ratios.pop()}
            break
    if list(shifts) == [0]:
        small = {index: g - shifts[0] * F(index) for index, g in small.items()}
        shifts = {}
    scale = lcm(*(x.denominator for x in (*small.values(), *shifts.values(), slope, offset)))
    usual = IndexWeight(
        F, scale, {}, {k: int(a * scale) for k, a in shifts.items()}, int(slope * scale), int(offset * scale)
    )
    return usual._replace(small={index: int(g * scale) for index, g in small.items() if g * scale != usual(index)})
