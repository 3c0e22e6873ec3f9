"""The arithmetic of one rule: why its two sides have the same value, for any linear recurrence.

What one variable adds to the difference of the sides obeys the recurrence too. So if it is the same at
enough consecutive indices, induction shows that it stays so.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice, permutations

from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Rule
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import (
    INT,
    Runs,
    Term,
    free_variables,
    implies,
    lift,
    split_offset,
    subterms,
    variables,
)
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.sequences import facts_about

WRITTEN_OUT = 600  # terms up to this index may be listed one by one in a proof
LONGEST_PERIOD = 12


a, b, k = variables("a b k", INT)
_scaled = lemma("equal numbers have equal multiples", implies(a == b, k * a == k * b))


def _sum(F: Recurrence, terms: Mapping[Term, Term | int]) -> Term:
    parts = [F(t) if lift(copies) is lift(1) else copies * F(t) for t, copies in terms.items()]
    return sum(parts[1:], parts[0]) if parts else lift(0)


def _counts(side: Runs) -> dict[Term, Term]:
    counts: dict[Term, Term] = {}
    for t, copies in side.runs:
        counts[t] = counts[t] + copies if t in counts else copies
    return counts


def _layers(rule: Rule) -> Iterator[tuple[Term, Counter[Term], Counter[Term]]]:
    """The sides as a sum of sides of fixed width: one taken once, and one taken m times for each m in a count."""
    zeros = dict.fromkeys(free_variables(*(c for _, c in (rule.takes + rule.gives).runs)), 0)

    def sides(at: dict[Term, int]) -> list[Counter[Term]]:
        return [Counter({t: evaluate(c, at) for t, c in _counts(side).items()}) for side in (rule.takes, rule.gives)]

    left, right = sides(zeros)
    yield lift(1), left, right
    for m in zeros:
        more = sides(zeros | {m: 1})
        for side, once in zip(more, (left, right), strict=True):
            side.subtract(once)
        yield m, more[0], more[1]


@cache
def balanced(F: Recurrence, rule: Rule, modulo: int = 0) -> Lemma:
    left, right = _counts(rule.takes), _counts(rule.gives)
    reach = max(abs(split_offset(t)[1]) for t in (*left, *right))
    numbers = [t.label for t in subterms(rule.guard, *left, *right) if t.op == "const" and t.sort == INT]
    highest = max([len(F.first), *(number for number in numbers if number <= WRITTEN_OUT)]) + 2 * reach + 1
    same = (_sum(F, right) - _sum(F, left)) % modulo == 0 if modulo else _sum(F, left) == _sum(F, right)
    return lemma(f"the sides of {rule.name} have one value", implies(rule.condition, same)).by(
        lambda _: [share() for v in rule.variables for share in constant_shares(F, rule, v)],
        [_scaled(k=m, a=_sum(F, taken), b=_sum(F, given)) for m, taken, given in islice(_layers(rule), 1, None)],
        unfold(*map(F, [*left, *right])) if F.varies else (),
        F(lift(highest)),
        _first(F),
    )


def _first(F: Recurrence) -> list[Term]:
    return [F(lift(k)) for k in range(1, len(F.first) + 1)]


@cache
def constant_shares(F: Recurrence, rule: Rule, v: Term) -> list[Lemma]:
    found = (_constant_share(F, rule, v, left, right) for _, left, right in _layers(rule))
    return [] if F.varies else [share for share in found if share]


def _constant_share(F: Recurrence, rule: Rule, v: Term, *sides: Counter[Term]) -> Lemma | None:
    """That the terms in `v` add a constant to the difference, from some index on, if the numbers say so."""
    left, right = (Counter({t: c for t, c in side.items() if split_offset(t)[0] is v}) for side in sides)
    left, right = left - right, right - left
    offsets = [split_offset(t)[1] for t in (*left, *right)]
    if not offsets or max(map(abs, offsets)) > WRITTEN_OUT // 2:
        return None

    def share(index: int) -> int:
        return sum(
            sign * c * F(index + split_offset(t)[1]) for sign, side in ((1, left), (-1, right)) for t, c in side.items()
        )

    order = len(F.coefficients)
    least = max(1, 1 - min(offsets))
    settled = least + len(F.first)  # from here on, every term obeys the recurrence
    period, residue = 1, 0
    if len({share(index) for index in range(settled, settled + order + 1)}) > 1:
        period, residue = residue_class(rule, v)
        settled += (residue - settled) % period
    if len({share(settled + period * step) for step in range(order + 1)}) > 1:
        return None
    start = settled
    while start - period >= least and share(start - period) == share(settled):
        start -= period
    given = v >= start if period == 1 else (v >= start) & (v % period == residue)
    statement = implies(given, _sum(F, left) == _sum(F, right) + share(settled))
    small = [F(lift(k)) for k in range(1, settled + order + max(offsets) + 1)]
    return lemma(f"the terms of {rule.name} in {v.label} differ by a constant", statement).by(
        small, induct=v, cases=[{v: v - k} for k in range(1, order + 1)], depth=1
    )


def residue_class(rule: Rule, v: Term) -> tuple[int, int]:
    """p and r, if the guard has a part v % p == r with a small p. Otherwise 1 and 0."""
    for part in subterms(rule.guard):
        if part.op == "=" and part.args[0].op == "mod" and part.args[0].args[0] is v:
            period, residue = part.args[0].args[1], part.args[1]
            if period.op == residue.op == "const" and 1 <= period.label <= LONGEST_PERIOD:
                return period.label, residue.label
    return 1, 0


def comparisons(F: Recurrence, rule: Rule) -> Iterator[Hint]:
    """The terms that the rule touches are positive, and, if the sequence increases, in the order of their indices."""
    facts = facts_about(F)
    terms = list(_counts(rule.takes + rule.gives))
    yield [facts.positive(i=t) for t in terms]
    if F.increases:
        for low, high in permutations(terms, 2):
            (a, x), (b, y) = split_offset(low), split_offset(high)
            if x < y if a is b else not (a.op == b.op == "const" and a.label > b.label):
                yield facts.monotone(i=low, j=high)
