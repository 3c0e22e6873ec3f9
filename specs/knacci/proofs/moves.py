"""Every move keeps the value and lowers f, for every k and c: first each rule alone, then at any place."""

from zeckproof.prelude import *

from .. import general
from ..general import replaces, rules, stairs
from ..notation import A, B, L, P, Q, R, a, b, c, i, j, k, m, n
from . import sequence as seq
from .sequence import S, at_k_c, fact, value

f, at_front, move, can_move, plays = map(
    at_k_c, (general.prefix_sums, general.at_front, general.move, general.can_move, general.plays)
)
RULES = rules(i, j, k, c)

# Prefix sums

_f_append = lemma("the prefix sums of two lists", f(append(A, B), a) == f(A, a) + f(B, a + value(A))).by(
    unfold(append(A, B), f(append(A, B), a), f(A, a), value(A)),
    induct=A,
    cases=[{A: tail(A), a: a + S(head(A))}],
    depth=0,
)
_f_with_last = lemma("the last prefix sum", f(append(A, [i]), a) == f(A, a) + a + value(append(A, [i]))).by(
    _f_append(B=[i]), seq.value_append(B=[i]), opaque=[general.S, append(A, B)]
)
f_at_least = fact("the last prefix sum is the whole value", a >= 0, f(P, a) >= value(P) + if_(empty(P), 0, a)).by(
    [unfold(f(P, a), value(P), value(tail(P))), seq.nonnegative(i=head(P))],
    induct=P,
    cases=[{P: tail(P), a: a + S(head(P))}],
    depth=0,
)
_f_of_two = fact(
    "f counts the first of several terms twice",
    (a >= 0) & ~empty(P) & ~empty(tail(P)),
    f(P, a) >= 2 * a + S(head(P)) + value(P),
).by(unfold(f(P, a), value(P)), f_at_least(P=tail(P), a=a + S(head(P))), seq.nonnegative(i=head(P)), depth=0)
_f_of_copies = lemma(
    "smaller copies have smaller prefix sums",
    implies((m >= 1) & (a <= b) & (S(j) < S(i)), f(copies(m, j), a) < f(copies(m, i), b)),
).by(induct=m, cases=[{m: m - 1, a: a + S(j), b: b + S(i)}], opaque=[general.S], depth=2)
f_of_ones = fact("the prefix sums of n ones", n >= 0, 2 * f(ones(n), a) == 2 * a * n + n * (n + 1)).by(
    lemma(
        "the prefix sums of n terms worth 1",
        implies((n >= 0) & (S(1) == 1), 2 * f(ones(n), a) == 2 * a * n + n * (n + 1)),
    ).by(unfold(ones(n), f(ones(n), a)), induct=n, cases=[{n: n - 1, a: a + 1}], depth=0)(),
    seq.first_term(),
    depth=0,
)

# The sides of the rules

_last_copy = lemma("one more copy at the end", implies(m >= 0, copies(m + 1, i) == append(copies(m, i), [i])))
_last_copy.by(induct=m)
_stairs_start = fact(
    "how stairs start",
    m >= 1,
    ~empty(stairs(m, i, c)) & (head(stairs(m, i, c)) == i),
).by(unfold(stairs(m, i, c), copies(c, i), append(copies(c, i), stairs(m - 1, i + 1, c))), depth=0)
_long_stairs = fact("two stairs have two terms", m >= 2, ~empty(tail(stairs(m, i, c)))).by(
    unfold(stairs(m, i, c), copies(c, i), append(copies(c, i), stairs(m - 1, i + 1, c))),
    [unfold(append(copies(c - 1, i), stairs(m - 1, i + 1, c))), _stairs_start(m=m - 1, i=i + 1)],
    depth=0,
)

# Each rule


def _written_out(side: Term) -> Hint:
    """The value, the prefix sums and the indices of a list of one or two terms."""
    rest, running = tail(side), a + S(head(side))
    return unfold(
        *(value(t) for t in (side, rest, lift([]))),
        *(valid(t) for t in (side, rest, lift([]))),
        *(f(side, a), f(rest, running), f([], running + S(head(rest)))),
    )


def _improves(P: Term, Q: Term) -> Term:
    return (value(Q) == value(P)) & implies(valid(P), valid(Q)) & (f(Q, a) < f(P, a))


_too_many = [seq.one_more_copy(m=c), seq.c_copies(), seq.recurrence(), seq.recurrence(i=i - 1)]
_none_before = [seq.nothing_below_one(i=i - k), seq.nothing_below_one(i=i - 1 - k)]
_KEEPS: dict[str, Hint] = {
    "merge": [seq.value_of_stairs(m=k), seq.recurrence(i=i + k - 1)],
    "merge from the start": [
        [unfold(value(RULES["merge from the start"].left)), seq.value_of_stairs(m=j - 1, i=1), seq.first_term()],
        [seq.recurrence(i=j - 1), seq.nothing_below_one(i=0), seq.nothing_below_one(i=j - 1 - k)],
    ],
    "carry": [_too_many, _none_before],
    "split at k": [_too_many, _none_before, seq.first_term()],
    "split": [_too_many, seq.value_append(A=copies(c, i - k), B=[i + 1]), seq.c_copies(i=i - k)],
    "switch": _written_out(lift([i, j])),
}
_two_copies = [unfold(copies(c + 1, i), copies(c, i)), _f_of_two(P=copies(c + 1, i)), seq.increasing()]
_LOWERS: dict[str, Hint] = {
    "merge": [_f_of_two(P=stairs(k, i, c)), _stairs_start(m=k), _long_stairs(m=k), seq.increasing()],
    "merge from the start": [
        _f_of_two(P=RULES["merge from the start"].left),
        [_stairs_start(m=j - 1, i=1), seq.first_term()],
    ],
    "carry": _two_copies,
    "split at k": [_two_copies, seq.first_term()],
    "split": [  # both sides have c + 1 terms
        [_last_copy(m=c), _f_of_copies(m=c, j=i - k, b=a), seq.monotone(i=i - k, j=i)],
        [_f_with_last(A=copies(c, i)), _f_with_last(A=copies(c, i - k), i=i + 1)],
        [valid_append(A=copies(c, i - k), B=[i + 1]), valid_copies(n=c, x=i - k)],
    ],
    "switch": [_written_out(lift([i, j])), seq.monotone(i=j, j=i)],
}


def _each_rule() -> dict[str, Lemma]:
    found = {}
    for name, (left, to, when) in RULES.items():
        sides = _written_out(lift([i + 1]) if name == "split" else to)
        keeps = fact(f"{name} keeps the value", when, value(to) == value(left)).by(_KEEPS[name], sides, depth=0)
        found[name] = fact(f"{name} lowers f", when, a >= 0, _improves(left, to))
        found[name].by(keeps(), _LOWERS[name], sides, depth=0)
    return found


# At any place


@define
def _after(L: List, P: List) -> List:
    """P without as many terms as L has."""
    return if_(empty(L), P, _after(tail(L), tail(P)))


@define(name="improves")
def _in_a_word(P: List, Q: List, a: Int, k: Int, c: Int) -> Bool:
    """Q has the value of P and a smaller f. Left folded, this makes the choice among the rules a matter of logic."""
    return _improves(P, Q)


rest_after, _improved = _after(L, P), _in_a_word(P, Q, a, k, c)
same_rest = lemma(
    "a replacement leaves the rest",
    implies(replaces(L, R, P, Q), (P == append(L, rest_after)) & (Q == append(R, rest_after))),
).by(
    unfold(replaces(L, R, P, Q), rest_after, append(L, rest_after)), induct=L, cases=[{L: tail(L), P: tail(P)}], depth=0
)
_replacing = lemma("the rest changes nothing", implies(replaces(L, R, P, Q) & _improves(L, R), _improved)).by(
    [same_rest(), unfold(_improved)],
    [law(A=side, B=rest_after) for side in (L, R) for law in (seq.value_append, valid_append, _f_append)],
    depth=0,
)


def _at_the_front(name: str, by_rule: Lemma) -> Hint:
    left, to, when = RULES[name]
    made = fact(f"{name} at the front", when, a >= 0, replaces(left, to, P, Q), _improved)
    found = {i: head(P), j: head(Q)}
    return made.by(by_rule(), _replacing(L=left, R=to), depth=0).at(found)


_front = fact("a move at the front keeps the value and lowers f", a >= 0, at_front(P, Q), _improved).by(
    unfold(at_front(P, Q)), [_at_the_front(*item) for item in _each_rule().items()], depth=0
)
improves = fact("a move keeps the value and lowers f", a >= 0, move(P, Q), _improves(P, Q)).by(
    [_front(), unfold(_improved), seq.nonnegative(i=head(P))],
    unfold(move(P, Q), value(P), value(Q), valid(P), valid(Q), f(P, a), f(Q, a)),
    induct=P,
    cases=[{P: tail(P), Q: tail(Q), a: a + S(head(P))}],
    depth=0,
)

# Making a move

_replaced = lemma("a list can be replaced", replaces(L, R, append(L, B), append(R, B))).by(
    unfold(replaces(L, R, append(L, B), append(R, B)), append(L, B)), induct=L, depth=0
)
behind = lemma("a move behind other terms", implies(move(P, Q), move(append(A, P), append(A, Q)))).by(
    unfold(move(append(A, P), append(A, Q)), append(A, P), append(A, Q)), induct=A, depth=0
)


def _is_a_move(name: str, start: Hint) -> Lemma:
    left, to, when = RULES[name]
    before, after = append(left, B), append(to, B)
    return fact(f"{name} is a move", when, move(before, after)).by(
        unfold(move(before, after), at_front(before, after), before, after), _replaced(L=left, R=to), start, depth=0
    )


MAKES = {name: _is_a_move(name, unfold(copies(c + 1, i))) for name in ("carry", "split at k", "split", "switch")}
MAKES["merge"] = _is_a_move("merge", _stairs_start(m=k))
