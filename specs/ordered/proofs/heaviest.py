"""The counting game: it ends, its heaviest path obeys Bellman's equation, and only the counts matter."""

from zeckproof.prelude import *

from ..counting import REWRITES, after, heaviest, heaviest_with, legal, mass, mass_falls, weight, without
from ..game import i, j
from ..notation import P, Q

a, b, x, y = variables("a b x y", INT)
(L,) = variables("L", LIST)

# What an argument about counts has no need to look into.
FOLDED = [count, after, heaviest, mass]


def one_if(condition: Term) -> Term:
    return if_(condition, 1, 0)


def through(P: Term, a: Term, b: Term) -> Term:
    """The weight of the heaviest path from P that begins with (a, b)."""
    return weight(P, a, b) + heaviest(after(P, a, b))


count_without = lemma(
    "the counts without one term", implies(count(y, P) >= 1, count(x, without(y, P)) == count(x, P) - one_if(x == y))
).by(induct=P)
mass_without = lemma(
    "the mass without one term", (mass(P) >= 0) & implies(count(y, P) >= 1, mass(P) == mass(without(y, P)) + mass([y]))
).by(induct=P)


def _outcomes(a: Term, b: Term) -> list[Term]:
    """What `after(P, a, b)` is under each rule."""
    return [cons(*rule.on((a, b))[1], without(a, without(b, P))) for rule in REWRITES]


mass_falls.by(
    [mass(outcome) for outcome in _outcomes(i, j)],
    count_without(x=i, y=j),
    mass_without(y=j),
    mass_without(y=i, P=without(j, P)),
    mass_without(P=without(i, without(j, P))),
)

_made = one_if(x == b + 1) + one_if((a == b) & (a >= 2) & (x == if_(a == 2, 1, a - 2)))
count_after = lemma(
    "the counts after a move of the counting game",
    implies(legal(P, a, b), count(x, after(P, a, b)) == count(x, P) - one_if(x == a) - one_if(x == b) + _made),
).by(
    count_without(x=a, y=b),
    count_without(y=b),
    count_without(y=a, P=without(b, P)),
    [count(x, outcome) for outcome in _outcomes(a, b)],
)


@define
def begins(P: List, k: Int, *, a: Int, b: Int) -> Bool:
    """Some move from P begins a heaviest path of weight k."""
    return legal(P, a, b) & (through(P, a, b) == k)


def best_move(P: Term) -> tuple[Term, Term]:
    """The first move of a heaviest path, unless that weighs nothing."""
    first, second = (witness(P, heaviest(P)) for witness in begins.witnesses)
    return first, second


_at_least = lemma(
    "the heaviest path is at least as heavy as each one",
    (heaviest_with(P, L) >= 0) & implies(legal(P, a, b) & (count(a, L) >= 1), through(P, a, b) <= heaviest_with(P, L)),
).by(induct=L, opaque=[after, weight])
_reached = lemma("the heaviest path has a first move", (heaviest_with(P, L) == 0) | begins(P, heaviest_with(P, L))).by(
    definition(heaviest_with)(),
    [witnessed(begins)(k=heaviest_with(P, L), a=head(L), b=head(L) + step) for step in (0, 1)],
    induct=L,
    opaque=[after, weight, legal, begins, heaviest_with],
)

bellman = lemma(
    "no first move does better than the heaviest path",
    (heaviest(P) >= 0) & implies(legal(P, a, b), through(P, a, b) <= heaviest(P)),
).by(_at_least(L=P), opaque=[count, after, weight, heaviest_with])

best_is_heaviest = lemma(
    "the best move begins a heaviest path",
    (heaviest(P) == 0) | (legal(P, *best_move(P)) & (through(P, *best_move(P)) == heaviest(P))),
).by(_reached(L=P), opaque=[legal, after, weight, heaviest_with])


@define
def differ(P: List, Q: List, *, x: Int) -> Bool:
    """Some index occurs more often in one list than in the other."""
    return count(x, P) != count(x, Q)


def telling(P: Term, Q: Term) -> Term:
    """An index whose counts differ, if any do. To show that two lists have the same counts, check this one."""
    return differ.witnesses[0](P, Q)


_a, _b = best_move(P)
_next = after(P, _a, _b), after(Q, _a, _b)
_no_heavier = lemma("the same counts allow the same paths", differ(P, Q) | (heaviest(P) <= heaviest(Q))).by(
    best_is_heaviest(),
    bellman(P=Q, a=_a, b=_b),
    mass_falls(i=_a, j=_b),
    [witnessed(differ)(x=index) for index in (_a - 1, _a, _b, telling(*_next))],
    [count_after(P=side, a=_a, b=_b, x=telling(*_next)) for side in (P, Q)],
    induct=mass(P),
    cases=[{P: _next[0], Q: _next[1]}],
    opaque=FOLDED,
)
_counts_decide = lemma(
    "the heaviest path depends on the counts alone",
    implies(count(telling(P, Q), P) == count(telling(P, Q), Q), heaviest(P) == heaviest(Q)),
).by(_no_heavier(), _no_heavier(P=Q, Q=P), witnessed(differ)(x=telling(Q, P)), opaque=FOLDED)


def same_counts(P: Term, Q: Term) -> Hint:
    """The two lists have equally heavy paths, once `telling(P, Q)` is seen to occur equally often in them."""
    return _counts_decide(P=P, Q=Q)
