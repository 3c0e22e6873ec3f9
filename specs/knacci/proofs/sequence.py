"""The terms, for every k and c. Products are met here alone: U(i) hides c·T(i), and the rest is linear."""

from collections.abc import Callable

from zeckproof.prelude import *

from .. import general
from ..general import T, in_the_family, stairs
from ..notation import A, B, P, c, i, j, k, m


def at_k_c(function: Function) -> Callable[..., Term]:
    return lambda *arguments: function(*arguments, k, c)


def fact(name: str, *parts: Term) -> Lemma:
    """For every k ≥ 2 and c ≥ 1, the last formula follows from the others."""
    return lemma(name, implies(all_of(in_the_family, *parts[:-1]), parts[-1]))


@define(name="U")
def _U(i: Int, k: Int, c: Int) -> Int:
    """The value of c copies of each index up to i."""
    return c * T(i, k, c)


S, U, value = map(at_k_c, (general.S, _U, general.value))

nothing_below_one = fact("there are no terms below index 1", i <= 0, (S(i) == 0) & (U(i) == 0)).by(
    unfold(S(i), U(i), T(i, k, c), T(i - 1, k, c)), depth=0
)
recurrence = fact("the recurrence", i >= 0, S(i + 1) == U(i) - U(i - k) + if_(i < k, 1, 0)).by(
    unfold(S(i + 1), T(i + 1, k, c), U(i), U(i - k)), nothing_below_one(i=i - k), depth=0
)
_step_of_U = lemma("what one index adds to U", U(i) - U(i - 1) == c * S(i)).by(unfold(S(i), U(i), U(i - 1)), depth=0)
_multiple = lemma("a multiple is no smaller", implies((j >= 0) & (m >= 1), m * j >= j))
_adds_a_term = fact("an index adds its term to U, or more", S(i) >= 0, U(i) - U(i - 1) >= S(i)).by(
    _step_of_U(), _multiple(m=c, j=S(i)), depth=0
)

U_rises = fact("U never falls", j <= i, U(j) <= U(i)).by(
    [recurrence(i=i - 1), _adds_a_term(), nothing_below_one(), nothing_below_one(i=j)],
    induct=i,
    cases=[{i: i - 1, j: i - 1 - k}],
    depth=0,
)
nonnegative = fact("no term is negative", S(i) >= 0).by(
    recurrence(i=i - 1), U_rises(i=i - 1, j=i - 1 - k), nothing_below_one(), depth=0
)
first_term = fact("the first term is 1", S(1) == 1).by(
    recurrence(i=0), nothing_below_one(i=0), nothing_below_one(i=0 - k), depth=0
)
_two_before = fact("a term is at least the two before it", i >= 0, S(i + 1) >= S(i) + S(i - 1) + if_(i < k, 1, 0)).by(
    [recurrence(), U_rises(i=i - 2, j=i - k)], [(_adds_a_term(i=t), nonnegative(i=t)) for t in (i, i - 1)], depth=0
)
increasing = fact("the terms increase", i >= 0, (S(i) < S(i + 1)) & (S(i) >= i)).by(
    [_two_before(), nonnegative(), nonnegative(i=i - 1)], induct=i, depth=0
)
monotone = fact("the terms rise with the index", i >= 0, i <= j, S(i) + j - i <= S(j)).by(
    increasing(i=j - 1), induct=j, depth=0
)

# The values of lists

value_append = lemma("values add", value(append(A, B)) == value(A) + value(B)).by(induct=A, opaque=[general.S])
value_nonnegative = fact("no value is negative", value(P) >= 0).by(
    nonnegative(i=head(P)), unfold(value(P)), induct=P, depth=0
)
one_more_copy = lemma("one more copy", implies(m >= 0, value(copies(m + 1, i)) == value(copies(m, i)) + S(i))).by(
    unfold(copies(m + 1, i), value(copies(m + 1, i))), depth=0
)
value_of_copies = lemma("the value of m copies", implies(m >= 0, value(copies(m, i)) == m * S(i))).by(
    unfold(copies(m, i), value(copies(m, i))), induct=m, depth=0
)
c_copies = fact("the value of c copies", value(copies(c, i)) == U(i) - U(i - 1)).by(
    value_of_copies(m=c), _step_of_U(), depth=0
)
fewer_copies = fact("fewer copies are worth less", m >= 0, m < j, value(copies(m, i)) + S(i) <= value(copies(j, i))).by(
    one_more_copy(m=j - 1), nonnegative(), induct=j, depth=0
)
value_of_stairs = fact("the value of stairs", m >= 0, value(stairs(m, i, c)) == U(i + m - 1) - U(i - 1)).by(
    [unfold(stairs(m, i, c), value([])), value_append(A=copies(c, i), B=stairs(m - 1, i + 1, c)), c_copies()],
    induct=m,
    cases=[{m: m - 1, i: i + 1}],
    depth=0,
)
