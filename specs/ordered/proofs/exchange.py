"""In the counting game, the move that the LGS prefers begins a heaviest path.

Take a heaviest path that begins with a rival move. By induction it may go on with the preferred move, and the two can
be exchanged at no loss. But a rival merge can make a higher index repeat, and the LGS would split that first. So the
induction is on more than the LGS: it lets such a carry travel upwards, since it meets nothing below it.

The detours round a merge and the travelling carry are ideas from the Lean work in the-omega-institute/trureturing.
"""

from zeckproof.prelude import *

from ..counting import after, heaviest, larger, legal, mass, mass_falls
from ..notation import P
from ..repetition import repeated
from .heaviest import (
    FOLDED,
    a,
    b,
    bellman,
    best_is_heaviest,
    best_move,
    count_after,
    one_if,
    same_counts,
    telling,
    through,
)
from .lgs_counts import repeated_is_largest, repeated_repeats

c, d = variables("c d", INT)
Pair = tuple[Term, Term]


@define
def optimal(P: List, a: Int, b: Int) -> Bool:
    """The move (a, b) begins a heaviest path from P."""
    return legal(P, a, b) & (through(P, a, b) >= heaviest(P))


def _detour(moves: list[Pair], instead_of: list[Pair]) -> Hint:
    """The facts that compare two ways from P to the same counts."""
    routes = []
    for route in (moves, instead_of):
        positions = [P]
        for move in route:
            positions.append(after(positions[-1], *move))
        routes.append((route, positions))
    ends = [positions[-1] for _, positions in routes]
    hints: list[Hint] = [same_counts(*ends)]
    for route, positions in routes:
        for step, (position, move) in enumerate(zip(positions, route, strict=False)):
            later = [index for low, high in route[step + 1 :] for index in (low - 1, low, high)]
            hints += [count_after(P=position, a=move[0], b=move[1], x=index) for index in (*later, telling(*ends))]
            if route is moves and step:
                hints.append(bellman(P=position, a=move[0], b=move[1]))
    return hints


# A merge is never needed where it takes a repeated index, or where the merge just below it is possible.

_merge = [(c, c + 1)]
_upper_repeats = lemma(
    "splitting the upper index does as well as merging it",
    implies(optimal(P, c, c + 1) & (count(c + 1, P) >= 2), optimal(P, c + 1, c + 1)),
).by(_detour([(c + 1, c + 1), (larger(c - 1, 1), c)], _merge), count_nonnegative(x=c - 1, A=P), opaque=FOLDED)

_lower_repeats = lemma(
    "splitting the lower index does as well as merging it",
    implies(optimal(P, c, c + 1) & (count(c, P) >= 2) & (count(c + 1, P) == 1), optimal(P, c, c)),
).by(
    _detour([(c, c), (c + 1, c + 1)], _merge),
    _detour([(c, c), (c + 1, c + 1), (larger(c - 2, 1), c - 1)], _merge),
    [count_nonnegative(x=c - below, A=P) for below in (1, 2, 3)],
    opaque=FOLDED,
)

_merge_lower = lemma(
    "the merge just below does as well",
    implies(optimal(P, c, c + 1) & (c >= 2) & (count(c - 1, P) >= 1), optimal(P, c - 1, c)),
).by(_detour([(c - 1, c), (c + 1, c + 1)], _merge), opaque=FOLDED)


@define
def may_precede(P: List, a: Int, b: Int, c: Int, d: Int) -> Bool:
    """Cases in which (a, b) and then (c, d) weigh at least as much as in the other order."""
    passes = ((c == d) & (c != a) & ((a == 1) | (c < a))) | ((c != d) & (count(c, P) == 1) & (count(d, P) == 1))
    return (c >= a + 3) | ((a == b) & passes)


_exchange = lemma(
    "two moves may be exchanged",
    implies(
        legal(P, a, b) & may_precede(P, a, b, c, d) & optimal(P, c, d) & optimal(after(P, c, d), a, b), optimal(P, a, b)
    ),
).by(_detour([(a, b), (c, d)], [(c, d), (a, b)]), opaque=FOLDED)


@define
def outranked(P: List, a: Int, b: Int, *, x: Int) -> Bool:
    """The LGS would rather move at some index x than play (a, b), and x is not a carry that travels well above."""
    travels = all_of(x >= a + 3, count(x, P) == 2, count(x - 1, P) == 0, count(x - 2, P) == 0)
    splits = (count(x, P) >= 2) & ((x > a) | (a != b)) & ~travels
    merges = (a != b) & (x < a) & (count(x, P) >= 1) & (count(x + 1, P) >= 1)
    return (b != 1) & (x >= 1) & (splits | merges)


def preferred(P: Term, a: Term, b: Term) -> Term:
    return legal(P, a, b) & ~outranked(P, a, b)


_r = repeated(P)
_carry_above = (b != 1) & (_r > a)


@define
def rival(P: List, a: Int, b: Int, c: Int, d: Int) -> Bool:
    """The moves (c, d) that are left to compare with (a, b)."""
    single = (count(c, P) == 1) & (count(d, P) == 1) & ((a == b) | (c >= a + 3))
    return if_((b != 1) & (repeated(P) > a), (c == repeated(P)) & (d == c), if_(c == d, (c != a) | (d != b), single))


_next = after(P, c, d)
_x = outranked.witnesses[0](_next, a, b)
_stays_preferred = lemma(
    "a move stays preferred after a rival, and may precede it",
    implies(
        preferred(P, a, b) & legal(P, c, d) & rival(P, a, b, c, d), preferred(_next, a, b) & may_precede(P, a, b, c, d)
    ),
).by(
    [count_after(a=c, b=d, x=index) for index in (a, b, _x - 2, _x - 1, _x, _x + 1)],
    [(witnessed(outranked)(x=index), repeated_is_largest(x=index)) for index in (c, _x)],
    opaque=[*FOLDED, repeated],
)

_top = outranked.witnesses[0](P, _r, _r)
top_split_is_preferred = lemma("nothing outranks the highest split", implies(_r >= 1, preferred(P, _r, _r))).by(
    repeated_repeats(), repeated_is_largest(x=_top), opaque=[*FOLDED, repeated]
)


@define
def challenged(P: List, a: Int, b: Int, *, c: Int, d: Int) -> Bool:
    """Some rival of (a, b) begins a heaviest path."""
    return optimal(P, c, d) & rival(P, a, b, c, d)


_c, _d = best_move(P)
_optimal_or_challenged = lemma(
    "a preferred move is optimal, or else a rival is",
    implies(preferred(P, a, b) & implies(_carry_above, optimal(P, _r, _r)), optimal(P, a, b) | challenged(P, a, b)),
).by(
    best_is_heaviest(),
    bellman(P=after(P, a, b)),
    count_nonnegative(x=a - 1, A=P),
    [_upper_repeats(c=_c), _lower_repeats(c=_c), _merge_lower(c=a + 2), _merge_lower(c=a + 1)],
    [witnessed(challenged)(c=low, d=high) for low, high in ((_r, _r), (_c, _c), (_d, _d), (_c, _d))],
    witnessed(outranked)(x=_c),
    opaque=[*FOLDED, repeated, outranked, challenged],
)

_c, _d = (witness(P, a, b) for witness in challenged.witnesses)
preferred_is_optimal = lemma("a preferred move begins a heaviest path", implies(preferred(P, a, b), optimal(P, a, b)))
preferred_is_optimal.by(
    top_split_is_preferred(),
    _optimal_or_challenged(),
    _stays_preferred(c=_c, d=_d),
    _exchange(c=_c, d=_d),
    mass_falls(i=_c, j=_d),
    induct=(mass(P), one_if(_carry_above)),
    cases=[{a: _r, b: _r}, {P: after(P, _c, _d)}],
    opaque=[*FOLDED, repeated, outranked, rival, may_precede],
)
