from zeckproof.prelude import *

from ..zombie_perimeter import (
    G,
    S,
    after,
    at_once,
    exposed,
    first_cell,
    legal,
    listed,
    n,
    neighbours,
    never_grows,
    one_by_one,
    perimeter,
    x,
    y,
)

later = after(S, x, y)
never_negative = lemma("a cell is listed at least 0 times", listed(S, x, y) >= 0).by(induct=S)

hides = lemma("a new cell hides a side of each neighbour", exposed(G, later) == exposed(G, S) - neighbours(G, x, y))
hides.by(induct=G)
change = lemma(
    "a new cell brings four sides, and each neighbour takes two away",
    perimeter(later) == perimeter(S) + 4 - 2 * neighbours(S, x, y),
).by(hides(G=later))
one_move = lemma("a move adds no perimeter", implies(legal(n, S, x, y), perimeter(later) <= perimeter(S))).by(
    change(), definition(legal)()
)
_x, _y = first_cell(G)
next_move = [{G: tail(G), S: after(S, _x, _y)}]
never_grows.by(one_move(x=_x, y=_y), induct=G, cases=next_move, opaque=[legal, after, exposed])

still_falls = lemma(
    "another infection saves no cell", implies(at_once(n, S, G) & (listed(G, x, y) == 0), at_once(n, later, G))
).by(never_negative(S=tail(G)), induct=G)
one_by_one.by(still_falls(G=tail(G), x=_x, y=_y), induct=G, cases=next_move, opaque=[legal, after, listed])
