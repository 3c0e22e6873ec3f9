"""A position with no move is the greedy decomposition of its value, for every k and c.

It ascends, or there is a switch. It has at most c copies of an index, and never c of each of k consecutive indices.
So its terms up to any index add up to less than the next term, and the greedy choice finds them from the top down.
"""

from zeckproof.prelude import *

from .. import general
from ..general import stairs
from ..notation import B, P, a, c, i, j, k, m, n
from . import sequence as seq
from .moves import MAKES, RULES, can_move, move
from .opening import two_groups
from .sequence import S, U, at_k_c, fact, value

largest, take = map(at_k_c, (general.largest, general.take))
stuck = valid(P) & ~can_move(P)

# The greedy choice


def _fits(j: Term) -> Term:
    return (j >= 0) & (S(j) <= n) & (n < S(j + 1))


_largest_fits = fact("n lies between its largest term and the next", n >= 0, _fits(largest(n))).by(
    [unfold(largest(n)), seq.increasing(i=largest(n - 1) + 1), seq.first_term(), seq.nothing_below_one(i=0)],
    induct=n,
    depth=0,
)
_takes_one = fact("the greedy step", j >= 1, _fits(j), take(n, B) == take(n - S(j), cons(j, B))).by(
    [unfold(take(n, B)), _largest_fits(), seq.increasing(i=j)],
    [seq.monotone(i=j + 1, j=largest(n)), seq.monotone(i=largest(n) + 1, j=j)],
    depth=0,
)
_run = a + value(copies(m, j))
_takes_copies = fact(
    "the greedy choice takes every copy of the largest term",
    (j >= 1) & (a >= 0) & (_run < S(j + 1)),
    take(_run, B) == take(a, append(copies(m, j), B)),
).by(
    unfold(copies(m, j), value(copies(m, j)), append(copies(m, j), B)),
    _takes_one(n=a + S(j), B=append(copies(m - 1, j), B)),
    [seq.nonnegative(i=j), seq.value_nonnegative(P=copies(m - 1, j))],
    induct=m,
    cases=[{m: m - 1, a: a + S(j)}],
    depth=0,
)

# An ascending list, one index at a time


@define(measure=lambda i, P: P)
def onward(i: Int, P: List) -> List:
    """An ascending list, from its first index that is at least i."""
    return if_(empty(P) | (head(P) >= i), P, onward(i, tail(P)))


def up_to(j: Term) -> Term:
    """The value of the terms of P whose index is at most j."""
    return value(P) - value(onward(j + 1, P))


_absent = lemma("nothing is below the first index", implies(ascending(P) & (head(P) > i), count(i, P) == 0)).by(
    unfold(ascending(P), count(i, P), count(i, tail(P))), induct=P, depth=0
)
_group = copies(count(i, P), i)
_together = lemma(
    "the copies of an index stand together", implies(ascending(P), onward(i, P) == append(_group, onward(i + 1, P)))
).by(
    unfold(ascending(P), ascending(tail(P)), count(i, P), onward(i, P), onward(i + 1, P), onward(i, tail(P))),
    [unfold(_group, append(_group, onward(i + 1, P))), _absent(), count_nonnegative(x=i, A=tail(P))],
    induct=P,
    depth=0,
)
_from_one = lemma("a position starts at index 1", implies(valid(P), onward(1, P) == P))
_from_one.by(unfold(valid(P), onward(1, P)), depth=0)
_runs_out = fact("no index exceeds the value", valid(P), i > value(P), empty(onward(i, P))).by(
    [unfold(valid(P), value(P), onward(i, P)), seq.increasing(i=head(P)), seq.value_nonnegative(P=tail(P))],
    induct=P,
    depth=0,
)

# What a position with no move cannot hold

_movable = witnessed(general.can_move)
_next = general.can_move.witnesses[0](tail(P), k, c)
_further_on = lemma("a move further on is a move", implies(~empty(P) & can_move(tail(P)), can_move(P))).by(
    unfold(can_move(tail(P)), move(P, cons(head(P), _next))), _movable(Q=cons(head(P), _next)), depth=0
)
_from_an_index = lemma("a move from some index on is a move", implies(can_move(onward(i, P)), can_move(P))).by(
    unfold(onward(i, P)), _further_on(), induct=P, depth=0
)


def _has_a_move(name: str) -> Lemma:
    left, to, when = RULES[name]
    made = fact(f"a position that can {name} has a move", when, can_move(append(left, B)))
    return made.by(MAKES[name](), _movable(P=append(left, B), Q=append(to, B)), depth=0)


_first, _second, _rest = head(P), head(tail(P)), tail(P, 2)
ascends = fact("a position with no move ascends", stuck, ascending(P)).by(
    [unfold(ascending(P), valid(P), valid(tail(P))), _further_on()],
    _has_a_move("switch")(i=_first, j=_second, B=_rest),
    unfold(append([_first, _second], _rest), append([_second], _rest), append([], _rest)),
    induct=P,
    depth=0,
)
_few = fact("with no move, an index has at most c copies", stuck, i >= 1, count(i, P) <= c).by(
    [ascends(), _together(), _from_an_index(), two_groups(n=count(i, P), m=c + 1, B=onward(i + 1, P))],
    [
        _has_a_move(name)(B=append(copies(count(i, P) - (c + 1), i), onward(i + 1, P)))
        for name in ("carry", "split at k", "split")
    ],
    depth=0,
)


@define
def gap(j: Int, P: List, c: Int) -> Int:
    """The last index up to j that does not have c copies, or 0."""
    return if_((j <= 0) | (count(j, P) != c), j, gap(j - 1, P, c))


_gap = gap(j, P, c)
_full = lemma(
    "past the gap, each index has c copies",
    implies(j >= 0, (_gap >= 0) & (_gap <= j) & implies((_gap < i) & (i <= j), count(i, P) == c)),
).by(unfold(_gap), induct=j, depth=0)
_stairs = lemma(
    "past the gap there are stairs",
    implies(
        ascending(P) & (j >= 0) & (m >= 0) & (_gap < i) & (i + m <= j + 1),
        onward(i, P) == append(stairs(m, i, c), onward(i + m, P)),
    ),
).by(
    [unfold(stairs(m, i, c), append([], onward(i + m, P))), _full(), _together()],
    append_associates(A=copies(c, i), B=stairs(m - 1, i + 1, c), C=onward(i + m, P)),
    induct=m,
    cases=[{m: m - 1, i: i + 1}],
    depth=0,
)
_near = fact("with no move, the gap is fewer than k indices back", stuck, j >= 0, j - _gap < k).by(
    [ascends(), _full(), _stairs(m=k, i=_gap + 1), _from_an_index(i=_gap + 1)],
    _has_a_move("merge")(i=_gap + 1, B=onward(_gap + 1 + k, P)),
    depth=0,
)

# So its value is small

_grows = lemma("what the copies of one index add", implies(ascending(P), up_to(i) == up_to(i - 1) + value(_group))).by(
    _together(), seq.value_append(A=_group, B=onward(i + 1, P)), depth=0
)
_below_the_stairs = up_to(j) < U(j) - U(_gap - 1) + if_(_gap == 0, 1, 0)
_enough = fact(
    "stairs from the gap are worth at most the next term", stuck, j >= 0, _below_the_stairs, up_to(j) < S(j + 1)
)
_enough.by(_near(), seq.recurrence(i=j), seq.U_rises(j=j - k, i=_gap - 1), depth=0)
_small = fact(
    "with no move, the terms up to an index are worth less than stairs from the gap",
    stuck & (j >= 0),
    _below_the_stairs & (up_to(j) >= 0),
).by(
    [unfold(_gap), ascends(), _from_one(), _enough(j=j - 1), _grows(i=j), _few(i=j), count_nonnegative(x=j, A=P)],
    [seq.c_copies(i=j), seq.fewer_copies(i=j, m=count(j, P), j=c), seq.value_nonnegative(P=copies(count(j, P), j))],
    [seq.nothing_below_one(i=0), seq.nothing_below_one(i=-1)],
    induct=j,
    depth=0,
)
_found = fact("the greedy choice finds the terms up to an index", stuck, j >= 0, take(up_to(j), onward(j + 1, P)) == P)
_found.by(
    [ascends(), _from_one(), unfold(take(0, P)), _small(), _small(j=j - 1), _enough(), _grows(i=j), _together(i=j)],
    _takes_copies(a=up_to(j - 1), m=count(j, P), B=onward(j + 1, P)),
    induct=j,
    depth=0,
)
is_greedy = fact("a position with no move is greedy", stuck, P == take(value(P), [])).by(
    [_found(j=value(P)), _runs_out(i=value(P) + 1), seq.value_nonnegative(), unfold(value([]))], depth=0
)
