"""The monovariant without order, and what a move of the counting game does to it.

An ascending list has f = value + pairs, where `pairs` adds up the smaller term of each pair of terms. A move lowers
that by its weight and by a loss, and raises the height Σ i·F(i). For a split with nothing in its way, the loss is
φ/√5 times the rise, give or take a constant. This is where the constant comes from.
"""

from zeckproof.prelude import *

from ..counting import REWRITES, after, heaviest, legal, mass, mass_falls, weight, without
from ..game import F, i, split
from ..notation import P, logic, value
from ..sharp_constant import kappa
from ..upper_bounds import height, pile
from .decomposition import first_terms, recurrence
from .heaviest import a, b, best_is_heaviest, best_move, count_without, x, y

sequence = logic.sequence
u, v, w = variables("u v w", REAL)


@define(measure=lambda x, P: P)
def capped(x: Int, P: List) -> Int:
    """The value of P if no term counts for more than F(x)."""
    return if_(empty(P), 0, if_(head(P) <= x, F(head(P)), F(x)) + capped(x, tail(P)))


@define
def pairs(P: List) -> Int:
    """The smaller term of each pair of terms, added up."""
    return if_(empty(P), 0, capped(head(P), tail(P)) + pairs(tail(P)))


@define
def scaled(x: Real) -> Real:
    """(φ/√5)·x. The lemmas below say all that the proof needs of it, so that the rest is linear."""
    return kappa * x


_root = lemma("√5 lies between 2.2 and 2.3", (10 * sqrt(5) > 22) & (10 * sqrt(5) < 23))
scaled_adds = lemma("scaling a sum", implies(w == u + v, scaled(w) == scaled(u) + scaled(v)))
scaled_bounds = lemma(
    "φ/√5 lies between 0.72 and 0.73", implies(u >= 0, (100 * scaled(u) >= 72 * u) & (100 * scaled(u) <= 73 * u))
).by(_root())


def _error(x: Term, y: Term) -> Term:
    return kappa * (2 * y - x) - y


def _small(error: Term) -> Term:
    return (-1 <= 2 * error) & (2 * error <= 1)


_next_error = lemma(
    "each error is −1/φ times the last", implies(w == u + v, _error(v, w) == (3 - 5 * kappa) * _error(u, v))
)
_shrinks = lemma("a small error stays small", implies(_small(u), _small((3 - 5 * kappa) * u)))


def _term(index: Term) -> Term:
    return lift(F(index), REAL)


_ratio = lemma(
    "F(i + 1) is about φ/√5 times 2F(i + 1) − F(i)", implies(i >= 1, _small(_error(_term(i), _term(i + 1))))
).by(
    [first_terms(), recurrence(i=i - 1), _root()],
    [_next_error(u=F(i - 1), v=F(i), w=F(i + 1)), _shrinks(u=_error(_term(i - 1), _term(i)))],
    induct=i,
)
_RISE = 2 * _term(i - 1) - _term(i - 2)
_split_pays = lemma(
    "the scaled rise under a split is about F(i − 1)", implies(i >= 3, _small(scaled(_RISE) - F(i - 1)))
).follows_from(_ratio(i=i - 2), definition(scaled)(x=_RISE))
_merge_rises = lemma(
    "the height that a merge gains", implies(i >= 1, pile(i + 2) - pile(i + 1) - pile(i) == F(i + 1) + 2 * F(i))
).by(recurrence(), opaque=[F.function])
_split_rises = lemma(
    "the height that a split gains", implies(i >= 3, pile(i - 2) + pile(i + 1) - 2 * pile(i) == 2 * F(i - 1) - F(i - 2))
).follows_from(_merge_rises(i=i - 1), _merge_rises(i=i - 2), recurrence(i=i - 2))
first_piles = lemma("the first piles", (pile(1) == 1) & (pile(2) == 4) & (pile(3) == 9))

never_negative = lemma("F is positive from index 1, and 0 below", if_(i >= 1, F(i) >= 1, F(i) == 0)).by(
    sequence.positive()
)
capped_bounds = lemma(
    "capping lowers the value", (capped(x, P) >= 0) & (capped(x, P) <= value(P)) & (pairs(P) >= 0)
).by(
    [never_negative(i=x), never_negative(i=head(P)), sequence.monotone(i=x, j=head(P))],
    induct=P,
    cases=[{P: tail(P), x: head(P)}],
    opaque=[F.function],
)

_rest = without(y, P)
_capped_without = lemma(
    "capping without one term", implies(count(y, P) >= 1, capped(x, P) == capped(x, cons(y, _rest)))
).by(capped(x, cons(head(P), without(y, tail(P)))), induct=P, opaque=[F.function])
totals_without = lemma(
    "the sums without one term",
    implies(count(y, P) >= 1, all_of(total(P) == total(cons(y, _rest)) for total in (pairs, value, height))),
).by(
    _capped_without(x=head(P), P=tail(P)),
    [total(cons(head(P), without(y, tail(P)))) for total in (pairs, value, height)],
    capped(y, cons(head(P), without(y, tail(P)))),
    induct=P,
    opaque=[F.function, pile],
)


def loss(P: Term, a: Term, b: Term) -> Term:
    return pairs(P) - pairs(after(P, a, b)) - weight(P, a, b)


def unhindered(P: Term, a: Term) -> Term:
    """When a is split, the lower term that it leaves has only twos to pass."""
    return (a <= 2) | ((count(a, P) == 2) & ((a == 3) | (count(a - 1, P) == 0)))


def effect(a: Term, b: Term) -> Term:
    """The move keeps the value and loses at least 0; and unhindered, the scaled rise exceeds the loss by little."""
    Q = after(P, a, b)
    excess = scaled(height(Q)) - scaled(height(P)) - loss(P, a, b)
    close = implies((a == b) & unhindered(P, a), (excess >= 0) & (2 * excess <= 3))
    return implies(legal(P, a, b), (value(Q) == value(P)) & (loss(P, a, b) >= 0) & close)


def _effect_of(rule: Rule) -> Lemma:
    low, high = rule.left
    terms = [first_terms(), recurrence(), recurrence(i=i - 1), recurrence(i=i - 2)]
    terms += [sequence.positive(), sequence.positive(i=i - 2), sequence.increasing(i=i - 2)]

    whole = cons(low, high, P)
    spare = sum(capped(t, P) for t in rule.left) - sum(capped(t, P) for t in rule.right) - weight(whole, low, high) + 1
    passes = lemma(
        f"what {rule.name} does to the pairs with the other terms",
        implies(rule.condition, (spare >= 0) & implies((low == high) & unhindered(whole, low), spare == 0)),
    ).by(
        [terms, never_negative(i=head(P)), [count_nonnegative(x=t, A=tail(P)) for t in (low - 1, low)]],
        induct=P,
        opaque=[F.function],
    )

    one_less = without(high, P)
    rest = without(low, one_less)
    made = cons(*rule.right, rest)
    rise = _RISE if rule is split else lift(2)
    return lemma(f"the loss under {rule.name}", implies(rule.condition, effect(low, high))).by(
        [terms, passes(P=rest), pairs(made), value(made), height(made)],
        [totals_without(y=high), totals_without(y=low, P=one_less), _capped_without(x=high, y=low, P=one_less)],
        [(count_without(x=t, y=high), count_without(x=t, y=low, P=one_less)) for t in (low - 1, low, high)],
        [_split_rises(), _split_pays()] if rule is split else [first_piles(), scaled_bounds(u=2)],
        scaled_adds(w=height(after(P, low, high)), u=height(P), v=rise),
        opaque=[F.function, pile, scaled, without],
    )


effect_of_a_move = lemma("the loss under a move of the counting game", effect(a, b)).follows_from(
    [_effect_of(rule).at({i: a}) for rule in REWRITES], definition(legal)()
)

_a, _b = best_move(P)
heaviest_at_most_pairs = lemma("no path is heavier than the pairs", heaviest(P) <= pairs(P)).by(
    [best_is_heaviest(), effect_of_a_move(a=_a, b=_b), mass_falls(i=_a, j=_b), capped_bounds()],
    induct=mass(P),
    cases=[{P: after(P, _a, _b)}],
)
