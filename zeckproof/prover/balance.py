"""The arithmetic of one rule: why its two sides have the same value, for any linear recurrence.

What one variable adds to the difference of the sides obeys the recurrence too. So if it is the same at
enough consecutive indices, induction shows that it stays so.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import permutations

from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import INT, Term, implies, lift, split_offset, subterms
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.library.sequences import facts_about

WRITTEN_OUT = 600  # terms up to this index may be listed one by one in a proof


def _sum(F: Recurrence, terms: Counter[Term]) -> Term:
    parts = [F(t) if copies == 1 else copies * F(t) for t, copies in terms.items()]
    return sum(parts[1:], parts[0]) if parts else lift(0)


@cache
def balanced(F: Recurrence, rule: Rule, modulo: int = 0) -> Lemma:
    left, right = Counter(rule.left), Counter(rule.right)
    reach = max(abs(split_offset(t)[1]) for t in (*left, *right))
    numbers = [t.label for t in subterms(rule.guard, *left, *right) if t.op == "const" and t.sort == INT]
    highest = max([len(F.first), *(number for number in numbers if number <= WRITTEN_OUT)]) + 2 * reach + 1
    same = (_sum(F, right) - _sum(F, left)) % modulo == 0 if modulo else _sum(F, left) == _sum(F, right)
    made = lemma(f"the sides of {rule.name} have one value", implies(rule.condition, same))
    return made.by(
        lambda _: [steady() for v in rule.variables if (steady := steady_share(F, rule, v))],
        F(lift(highest)),
        _first(F),
    )


def _first(F: Recurrence) -> list[Term]:
    return [F(lift(k)) for k in range(1, len(F.first) + 1)]


@cache
def steady_share(F: Recurrence, rule: Rule, v: Term) -> Lemma | None:
    """That the terms in `v` add a constant to the difference, from some index on, if the numbers say so."""
    left, right = (Counter(t for t in side if split_offset(t)[0] is v) for side in (rule.left, rule.right))
    left, right = left - right, right - left
    offsets = [split_offset(t)[1] for t in (*left, *right)]
    if not offsets or max(map(abs, offsets)) > WRITTEN_OUT // 2:
        return None

    def share(index: int) -> int:
        return sum(
            sign * c * F(index + split_offset(t)[1]) for sign, side in ((1, left), (-1, right)) for t, c in side.items()
        )

    order, least = len(F.coefficients), max(1, 1 - min(offsets))
    settled = least + len(F.first)  # from here on, every term obeys the recurrence
    if len({share(index) for index in range(settled, settled + order + 1)}) > 1:
        return None
    start = min(k for k in range(least, settled + 1) if all(share(m) == share(settled) for m in range(k, settled)))
    statement = implies(v >= start, _sum(F, left) == _sum(F, right) + share(settled))
    small = [F(lift(k)) for k in range(1, settled + order + max(offsets) + 1)]
    return lemma(f"the terms of {rule.name} in {v.label} differ by a constant", statement).by(
        small, induct=v, cases=[{v: v - k} for k in range(1, order + 1)], depth=1
    )


def comparisons(F: Recurrence, rule: Rule) -> Iterator[Hint]:
    """The terms that the rule touches are positive, and, if the sequence increases, in the order of their indices."""
    facts, terms = facts_about(F), list(dict.fromkeys([*rule.left, *rule.right]))
    yield [facts.positive(i=t) for t in terms]
    if F.increases:
        for low, high in permutations(terms, 2):
            (a, x), (b, y) = split_offset(low), split_offset(high)
            if x < y if a is b else not (a.op == b.op == "const" and a.label > b.label):
                yield facts.monotone(i=low, j=high)
