"""The moves of the unordered game, for every k and c: that they lower the mass, and what they are in the opening."""

from typing import NamedTuple

from zeckproof.prelude import *

from ..general import stairs
from ..notation import A, B, P, Q, a, b, c, i, j, k, m, t, u
from ..unordered import exchanges, mass, players, unordered_move, unordered_rules
from .sequence import fact
from .stairs import count_stairs

RULES = unordered_rules(i, j, k, c)


def move(before: Term, after: Term) -> Term:
    return unordered_move(before, after, k, c)


def _chosen(before: Term, after: Term) -> dict[Term, Term]:
    """The i and j of a move."""
    return {v: witness(before, after, k, c) for v, witness in zip((i, j), unordered_move.witnesses, strict=True)}


# Every move lowers the mass


def _of(index: Term) -> Term:
    return if_(index <= 1, 3, index + 3)


_no_mass_is_negative = lemma("no mass is negative", mass(P) >= 0).by(induct=P)
_of_copies = lemma("the mass of copies", implies(m >= 1, mass(copies(m, i)) >= _of(i))).by(
    unfold(copies(m, i), mass(copies(m, i))), _no_mass_is_negative(P=copies(m - 1, i)), depth=0
)
_of_smaller_copies = lemma(
    "smaller copies have less mass",
    implies((j >= 1) & (i >= j + 2), mass(copies(m, i)) >= mass(copies(m, j)) + if_(m >= 1, 2, 0)),
).by(unfold(copies(m, i), copies(m, j), mass(copies(m, i)), mass(copies(m, j))), induct=m, depth=0)
_upper = stairs(m - 1, i + 1, c)
_of_stairs = fact("the mass of stairs", m >= 1, i >= 1, mass(stairs(m, i, c)) >= _of(i + m - 1) + if_(m >= 2, 3, 0)).by(
    [
        unfold(stairs(m, i, c)),
        additive(mass)(A=copies(c, i), B=_upper),
        _of_copies(m=c),
        _no_mass_is_negative(P=_upper),
    ],
    induct=m,
    cases=[{m: m - 1, i: i + 1}],
    depth=0,
)
_sides = fact(
    "each right side has less mass", all_of(implies(row.when, mass(row.to) < mass(row.left)) for row in RULES.values())
).by(
    [_of_stairs(m=k), _of_stairs(m=j - 1, i=1), _of_copies(m=c), _of_smaller_copies(m=c, j=i - k)],
    unfold(copies(c + 1, i), mass(copies(c + 1, i)), mass(RULES["merge from the start"].left)),
    unfold(mass([i + k]), mass([j]), mass([i + 1]), mass([1, i + 1]), mass([])),
    additive(mass)(A=copies(c, i - k), B=[i + 1]),
    depth=0,
)
_found = _chosen(P, Q)
players.shrinks.by(
    [unfold(move(P, Q)), _sides.at(_found), _no_mass_is_negative(P=Q)],
    [exchanged(mass)(A=substitute(row.left, _found), B=substitute(row.to, _found)) for row in RULES.values()],
    depth=0,
)

# The moves from a ones, b twos, t threes and u fours

position = FewIndices(4)
EXTRA_ONE = if_(k >= 3, 1, 0)  # a three is worth c twos, c ones, and this
ONES_BACK = if_(k == 2, c, if_(k == 3, 1, 0))  # c + 1 threes are worth a four, and so many ones


class Option(NamedTuple):
    """A move takes so many ones, twos and threes, and then the counts of the four indices are `after`."""

    fits: Term
    after: tuple[Term, Term, Term, Term]


_ones_merged = c + EXTRA_ONE - ONES_BACK
OPTIONS = {
    "carry ones": Option(a >= c + 1, (a - c - 1, b + 1, t, u)),
    "merge to a three": Option((a >= c + EXTRA_ONE) & (b >= c), (a - c - EXTRA_ONE, b - c, t + 1, u)),
    "carry twos": Option(b >= c + 1, (a + 1 - EXTRA_ONE, b - c - 1, t + 1, u)),
    "merge to a four": Option((a >= _ones_merged) & (b >= c) & (t >= c), (a - _ones_merged, b - c, t - c, u + 1)),
    "carry threes": Option(t >= c + 1, (a + ONES_BACK, b, t - c - 1, u + 1)),
}
_here = position(a, b, t, u)
_is_early = (a >= 0) & (b >= 0) & (t >= 0) & ((u == 0) | ((u == 1) & (t == 0)))  # so no move makes a five


def _is_small(items: Term) -> Term:
    return made_of(items, 1, 2, 3, 4)


_small_append = lemma("two lists of small indices", _is_small(append(A, B)) == (_is_small(A) & _is_small(B)))
_small_append.by(induct=A)
_small_copies = lemma("copies of a small index", _is_small(copies(m, i)) == ((m <= 0) | ((i >= 1) & (i <= 4))))
_small_copies.by(induct=m)
_small_stairs = fact("small stairs", _is_small(stairs(m, i, c)) == ((m <= 0) | ((i >= 1) & (i + m <= 5)))).by(
    [unfold(stairs(m, i, c), _is_small(lift([], LIST))), _small_append(A=copies(c, i), B=_upper), _small_copies(m=c)],
    induct=m,
    cases=[{m: m - 1, i: i + 1}],
    depth=0,
)


# The counts of the four indices in each side of a rule, and whether it holds any other.
_INDICES = range(1, 5)


def _in_stairs(height: Term, lowest: Term | int) -> Hint:
    return _small_stairs(m=height, i=lowest), [count_stairs(n=y, m=height, i=lowest) for y in _INDICES]


def _in_copies(times: Term, index: Term) -> Hint:
    return _small_copies(m=times, i=index), [count_copies(n=times, x=index, y=y) for y in _INDICES]


def _in_first_terms(side: Term, terms: int) -> Hint:
    rests = [tail(side, place) for place in range(terms)]
    return [unfold(_is_small(rest), *(count(y, rest) for y in _INDICES)) for rest in rests]


_lower = copies(c, i - k)
_SIDES: dict[str, Hint] = {
    "merge": [_in_stairs(k, i), _in_first_terms(RULES["merge"].to, 2)],
    "merge from the start": [
        [_in_first_terms(RULES["merge from the start"].left, 1), _in_stairs(j - 1, 1)],
        _in_first_terms(RULES["merge from the start"].to, 2),
    ],
    "carry": [_in_copies(c + 1, i), _in_first_terms(RULES["carry"].to, 2)],
    "split at k": [_in_copies(c + 1, i), _in_first_terms(RULES["split at k"].to, 3)],
    "split": [
        [_in_copies(c + 1, i), _in_copies(c, i - k), _in_first_terms(lift([i + 1]), 2)],
        [_small_append(A=_lower, B=[i + 1]), [count_append(x=y, A=_lower, B=[i + 1]) for y in _INDICES]],
    ],
}

# For each rule, the options that it can give, and when it does.
_GIVES = {
    "merge": {"merge to a three": (k == 2) & (i == 1), "merge to a four": (k <= 3) & (i == 4 - k)},
    "merge from the start": {"merge to a three": (k >= 3) & (j == 3), "merge to a four": (k >= 4) & (j == 4)},
    "carry": {"carry ones": i == 1, "carry twos": (k >= 3) & (i == 2), "carry threes": (k >= 4) & (i == 3)},
    "split at k": {"carry twos": (k == 2) & (i == 2), "carry threes": (k == 3) & (i == 3)},
    "split": {"carry threes": (k == 2) & (i == 3)},
}


def _by_rule(name: str) -> Lemma:
    row = RULES[name]
    ways = [(when, OPTIONS[option].fits, position(*OPTIONS[option].after)) for option, when in _GIVES[name].items()]
    listed = any_of(when & fits & (Q == after) for when, fits, after in ways)
    return fact(f"{name}, in the opening", _is_early, exchanges(row, _here, Q) == listed).by(
        [position.replacing(_here, row.left, row.to, after) for _, _, after in ways],
        _SIDES[name],
        depth=0,
    )


_BY_RULE = [_by_rule(name) for name in RULES]
_VALUES = [{i: 1, j: 3}, {i: 2, j: 4}, {i: 3, j: 4}]  # between them, every way in _GIVES
_listed = any_of(option.fits & (Q == position(*option.after)) for option in OPTIONS.values())
_options = fact("the options in the opening", _is_early, move(_here, Q) == _listed).by(
    [unfold(move(_here, Q)), [made.at(_chosen(_here, Q)) for made in _BY_RULE]],
    [(witnessed(unordered_move).at({P: _here, **at}), [made.at(at) for made in _BY_RULE]) for at in _VALUES],
    depth=0,
)

_won = any_of(option.fits & ~players.wins(position(*option.after)) for option in OPTIONS.values())
outcome = fact("who wins a position of the opening", _is_early, players.wins(_here) == _won).by(
    [players.has_a_best_move(P=_here), _options(Q=players.best_move(_here))],
    [(players.by_a_move(P=_here, Q=position(*o.after)), _options(Q=position(*o.after))) for o in OPTIONS.values()],
    depth=0,
)
