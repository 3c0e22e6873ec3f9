from zeckproof.prelude import *

from ..devilish_coins import (
    D,
    G,
    N,
    Points,
    R,
    T,
    after,
    apart,
    clear,
    ends,
    legal,
    mirrored,
    on_table,
    opens,
    replies,
    rules,
    square,
    table,
    x,
    y,
)
from ..notation import first, second

(s, t, u, v), (a, b, c, d) = variables("s t u v", REAL), variables("a b c d", INT)
end, geometry = rules.end, [apart, on_table]


def point(T: Term) -> tuple[Term, Term]:
    return first(head(T)), second(head(T))


# All that is needed of squares. Kept folded from here on, they leave the arithmetic linear.
values = lemma("two squares", (square(0) == 0) & (square(1) == 1))
even = lemma("a square ignores the sign", implies(u == -x, square(u) == square(x)))
doubled = lemma("twice the side", implies(u == 2 * x, square(u) == 4 * square(x)))
grows = lemma("a longer side", implies((x >= 0) & (x < u), square(x) < square(u)))
rises = lemma("squares rise with the distance from 0", implies((-u <= x) & (x <= u), square(x) <= square(u)))
rises.by(grows(), grows(x=-x), even(u=-x))
positive = lemma("a square is at least 0", square(x) >= 0).by(rises(x=0, u=x), rises(x=0, u=-x), even(u=-x), values())

opens.by(positive(x=R - 1), values(), opaque=[square]).example(R=1)

# The mirror: the table stays symmetric, and a coin that misses the central one misses its own image.
reflects = lemma("the mirror keeps distances", implies((s == -u) & (t == -v), apart(x, y, u, v) == apart(-x, -y, s, t)))
reflects.by(even(x=x - u, u=-x - s), even(x=y - v, u=-y - t), opaque=[square])
round_table = lemma("the table is symmetric", on_table(R, x, y) == on_table(R, -x, -y))
round_table.by(even(u=-x), even(x=y, u=-y), opaque=[square])
own_image = lemma("a coin misses its image", implies(apart(x, y, 0, 0), apart(-x, -y, x, y)))
own_image.by([(even(x=z, u=-z), doubled(x=-z, u=-z - z)) for z in (x, y)], opaque=[square])
lays = lemma("a new coin is in the way", clear(after(T, u, v), x, y) == (apart(x, y, u, v) & clear(T, x, y)))
lays.by(opaque=geometry)


def symmetric(T: Term) -> Term:
    return clear(T, x, y) == clear(T, -x, -y)


_u, _v = point(D)
one, both = after(T, _u, _v), after(after(T, _u, _v), -_u, -_v)
one_round = lemma("a coin and its image", end(T, mirrored(D)) == if_(empty(D), T, end(both, mirrored(tail(D)))))
one_round.by(opaque=[after])
stays = lemma(
    "mirroring keeps the table symmetric, and frees no place",
    implies(symmetric(T), symmetric(end(T, mirrored(D))) & implies(clear(end(T, mirrored(D)), x, y), clear(T, x, y))),
).by(
    [one_round(), reflects(u=_u, v=_v, s=-_u, t=-_v), reflects(u=-_u, v=-_v, s=_u, t=_v)],
    [(lays(u=_u, v=_v, x=s, y=t), lays(T=one, u=-_u, v=-_v, x=s, y=t)) for s, t in ((x, y), (-x, -y))],
    induct=D,
    cases=[{D: tail(D), T: both}],
)
replies.by(
    [
        stays(T=after([], 0, 0)),
        reflects(u=0, v=0, s=0, t=0),
        round_table(),
        own_image(),
        lays(T=table, u=x, v=y, x=-x, y=-y),
    ],
    opaque=[*geometry, end, mirrored],
).example(R=3, D=[], x=2, y=0)


# The end: a unit square holds at most one centre, and 2N × 2N of them cover the table.
def inside(x: Term, y: Term, a: Term, b: Term, c: Term, d: Term) -> Term:
    return (a <= x) & (x < b) & (c <= y) & (y < d)


@define
def centres(T: Points, a: Int, b: Int, c: Int, d: Int) -> Int:
    """How many centres lie in [a, b) × [c, d)."""
    return if_(empty(T), 0, if_(inside(*point(T), a, b, c, d), 1, 0) + centres(tail(T), a, b, c, d))


@define
def packed(T: Points, R: Real) -> Bool:
    """The coins are on the table, and no two overlap."""
    return empty(T) | (legal(R, tail(T), *point(T)) & packed(tail(T), R))


def near(s: Term, t: Term) -> Term:
    return (s - t <= 1) & (t - s <= 1)


close = lemma("near coins overlap", implies(near(x, u) & near(y, v), ~apart(x, y, u, v)))
close.by(rises(x=x - u, u=1), rises(x=y - v, u=1), values(), opaque=[square])
bounded = lemma("the table lies in a square", implies(on_table(R, x, y), (-R < x) & (x < R) & (-R < y) & (y < R)))
bounded.by(
    [(positive(x=z), even(x=z, u=-z), grows(x=R - 1, u=z), grows(x=R - 1, u=-z)) for z in (x, y)], opaque=[square]
)

unit = (a, a + 1, c, c + 1)
alone = lemma("a coin has its square to itself", implies(clear(T, x, y) & inside(x, y, *unit), centres(T, *unit) == 0))
alone.by(close(u=point(T)[0], v=point(T)[1]), induct=T, opaque=geometry)
in_square = lemma("a unit square holds at most one centre", implies(packed(T, R), centres(T, *unit) <= 1))
in_square.by(alone(T=tail(T), x=point(T)[0], y=point(T)[1]), induct=T, opaque=[*geometry, clear])

whole = centres(T, a, b, c, d)
no_room = lemma("an empty box", implies((b <= a) | (d <= c), whole == 0)).by(induct=T)
top_row = lemma(
    "a box and its top row", implies(c < d, whole == centres(T, a, b, c, d - 1) + centres(T, a, b, d - 1, d))
).by(induct=T)
last_column = lemma(
    "a box and its last column", implies(a < b, whole == centres(T, a, b - 1, c, d) + centres(T, b - 1, b, c, d))
).by(induct=T)
in_column = lemma("the centres in a column", implies(packed(T, R) & (c <= d), centres(T, a, a + 1, c, d) <= d - c))
in_column.by(no_room(b=a + 1), top_row(b=a + 1), in_square(c=d - 1), induct=d - c, cases=[{d: d - 1}])
in_box = lemma("the centres in a box", implies(packed(T, R) & (a <= b) & (c <= d), whole <= (b - a) * (d - c)))
in_box.by(no_room(), last_column(), in_column(a=b - 1), induct=b - a, cases=[{b: b - 1}])

all_inside = lemma(
    "the box holds every centre", implies(packed(T, R) & (R <= N), centres(T, -N, N, -N, N) == length(T))
)
all_inside.by(bounded(x=point(T)[0], y=point(T)[1]), induct=T, opaque=[*geometry, clear])
_next = after(T, *point(G))
packs = lemma(
    "play packs the table",
    implies(packed(T, R) & rules.plays(R, T, G), packed(end(T, G), R) & (length(end(T, G)) == length(T) + length(G))),
).by(packed(_next, R), length(_next), induct=G, cases=[{G: tail(G), T: _next}], opaque=[legal])
ends.by(
    [packs(T=[]), all_inside(T=end([], G)), in_box(T=end([], G), a=-N, b=N, c=-N, d=N)],
    opaque=[legal, centres, end, rules.plays],
).example(R=1, N=1, G=[])
