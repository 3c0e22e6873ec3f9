"""A few powers of a large base add up to less than one higher power. The lemmas serve every game."""

from zeckproof.kernel.functions import Int, List, define
from zeckproof.kernel.terms import INT, Term, empty, head, if_, implies, tail, variables
from zeckproof.prover.lemmas import lemma, unfold
from zeckproof.prover.library.lists import length_append, length_nonnegative
from zeckproof.semantics.highest_index import power, powers
from zeckproof.semantics.lists import A, B, C, append, copies, length, n, x

base, a, b, h = variables("base a b h", INT)


def _larger(one: Term, other: Term | int) -> Term:
    return if_(one >= other, one, other)


@define
def highest(A: List) -> Int:
    """The highest index, or 0 if there is none."""
    return if_(empty(A), 0, _larger(head(A), highest(tail(A))))


_highest_nonnegative = lemma("the highest index is at least 0", highest(A) >= 0).by(induct=A, depth=1)
highest_append = lemma("the highest index of two lists", highest(append(A, B)) == _larger(highest(A), highest(B)))
highest_append.by(_highest_nonnegative(A=B), induct=A)
highest_copies = lemma("the highest index of a run", highest(copies(n, x)) == if_(n <= 0, 0, _larger(x, 0)))
highest_copies.by(induct=n)

_multiple = lemma("a larger multiple", implies((a <= b) & (x >= 0), a * x <= b * x))
_positive = lemma("a power is positive", implies(base >= 1, power(base, h) >= 1)).by(
    unfold(power(base, h)), _multiple(a=1, b=base, x=power(base, h - 1)), induct=h, depth=0
)
_grows = lemma("powers grow", implies((base >= 1) & (x <= h), power(base, x) <= power(base, h))).by(
    [unfold(power(base, h), power(base, x)), _positive(h=h - 1), _multiple(a=1, b=base, x=power(base, h - 1))],
    induct=h,
    depth=0,
)

powers_append = lemma("powers add over two lists", powers(append(A, B), base) == powers(A, base) + powers(B, base))
powers_append.by(induct=A, opaque=[power])

_at_most = lemma(
    "no power is above the highest",
    implies((base >= 1) & (highest(A) <= h), powers(A, base) <= length(A) * power(base, h)),
).by(_grows(x=head(A)), induct=A, opaque=[power], depth=1)
_at_least = lemma(
    "the highest power is among the powers",
    implies(base >= 1, powers(A, base) >= if_(highest(A) >= 1, power(base, highest(A)), 0)),
).by(_positive(h=head(A)), _positive(h=highest(tail(A))), induct=A, opaque=[power], depth=1)

below_a_power = lemma(
    "fewer powers than the base add up to less than a higher one",
    implies((length(A) < base) & (highest(A) < h), powers(A, base) < power(base, h)),
).by(
    [_at_most(h=h - 1), _positive(h=h - 1), _multiple(a=length(A) + 1, b=base, x=power(base, h - 1))],
    [unfold(power(base, h)), length_nonnegative(), _highest_nonnegative()],
    depth=0,
)

_before, _after = append(A, B), append(C, B)
raises_the_powers = lemma(
    "a higher index raises the sum of the powers",
    implies((length(_before) < base) & (highest(A) < highest(C)), powers(_before, base) < powers(_after, base)),
).by(
    [below_a_power(h=highest(C)), _at_least(A=C), powers_append(), powers_append(A=C), _highest_nonnegative()],
    [length_append(), length_nonnegative(), length_nonnegative(A=B)],
    depth=0,
)
