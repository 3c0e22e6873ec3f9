"""The perimeter starts at 4(n − 1) or less and never grows, but a full board has 4n sides on its rim."""

from zeckproof.prelude import *

from ..zombie_perimeter import (
    G,
    S,
    after,
    exposed,
    first_cell,
    legal,
    listed,
    n,
    neighbours,
    never_grows,
    on_board,
    position,
    rules,
    x,
    y,
)
from ..zombie_threshold import diagonal, diagonal_suffices, healthy, healthy_in_row, healthy_in_rows, stops, too_few
from .zombie_perimeter import later, never_negative, next_move

k, u, v = variables("k u v", INT)
plays, final = rules.plays, rules.end(S, G)
_x, _y = first_cell(G)


def one_if(condition: Term) -> Term:
    return if_(condition, 1, 0)


def up_to(k: Term, x: Term) -> Term:
    return (x >= 1) & (x <= k)


def around(x: Term, y: Term) -> list[tuple[Term, Term]]:
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


# Counting the healthy cells.
is_healthy = listed(S, x, y) == 0
in_row = lemma("a healthy cell counts in its row", healthy_in_row(k, y, S) >= one_if(is_healthy & up_to(k, x)))
in_row.by(induct=k, opaque=[listed])
in_rows = lemma("a healthy cell counts", healthy_in_rows(k, n, S) >= one_if(is_healthy & up_to(n, x) & up_to(k, y)))
in_rows.by(in_row(k=n, y=k), definition(healthy_in_rows)(), induct=k)

one_more = lemma("a move lists one cell", listed(later, u, v) == listed(S, u, v) + one_if((u == x) & (v == y)))
row_falls = lemma(
    "a move takes a cell from its row",
    implies(is_healthy, healthy_in_row(k, v, later) == healthy_in_row(k, v, S) - one_if((v == y) & up_to(k, x))),
).by(one_more(u=k), induct=k, opaque=[listed, after])
rows_fall = lemma(
    "a move takes a cell from the board",
    implies(is_healthy & up_to(n, x), healthy_in_rows(k, n, later) == healthy_in_rows(k, n, S) - one_if(up_to(k, y))),
).by(row_falls(k=n, v=k), induct=k, opaque=[listed, after, healthy_in_row])
stops.by(
    [rows_fall(k=n, x=_x, y=_y), in_rows(k=n)],
    induct=G,
    cases=next_move,
    opaque=[after, listed, neighbours, healthy_in_rows],
)

# The perimeter at the start.
at_most_four = lemma("a cell has four sides", exposed(G, S) <= 4 * length(G)).by(
    [never_negative(x=u, y=v) for u, v in around(_x, _y)], induct=G, opaque=[listed]
)


# The perimeter of a full board.
@define
def rim(G: Lists, n: Int, k: Int) -> Int:
    """The sides of the cells G that lie on the first k units of an edge of the board."""
    x, y = first_cell(G)
    sides = sum(one_if((a == edge) & up_to(k, b)) for a, b in ((x, y), (y, x)) for edge in (1, n))
    return if_(empty(G), 0, sides + rim(tail(G), n, k))


once = lemma(
    "a position lists only cells of the board, and those once",
    implies(position(n, S), listed(S, x, y) <= one_if(on_board(n, x, y))),
).by(induct=S)
rim_is_exposed = lemma(
    "the rim is exposed", implies(position(n, S) & position(n, G), rim(G, n, n) <= exposed(G, S))
).by([once(x=u, y=v) for u, v in around(_x, _y)], induct=G, opaque=[listed])

rim_cells = [(lift(1), k), (n, k), (k, lift(1)), (k, n)]
rim_starts = lemma("a count of sides is at least 0", rim(S, n, k) >= 0).by(induct=S)
rim_step = lemma(
    "one more unit of each edge",
    implies(k >= 1, rim(S, n, k) == rim(S, n, k - 1) + sum(listed(S, *cell) for cell in rim_cells)),
).by(induct=S)
full_rim = lemma("a full board has the whole rim", implies((healthy(n, S) < 1) & (k <= n), rim(S, n, k) >= 4 * k)).by(
    [(in_rows(k=n, x=u, y=v), never_negative(x=u, y=v)) for u, v in rim_cells], [rim_starts(), rim_step()], induct=k
)

stays_position = lemma("play leads to positions", implies(position(n, S) & plays(n, S, G), position(n, final)))
stays_position.by(position(n, after(S, _x, _y)), induct=G, cases=next_move, opaque=[listed, neighbours])
too_few.by(
    [at_most_four(G=S), never_grows(), stays_position(), rim_is_exposed(S=final, G=final), full_rim(S=final, k=n)]
)

# The diagonal: a cell off it has two neighbours that are nearer to it.
on_diagonal = lemma("the cells of the diagonal", implies(up_to(n, x), listed(diagonal(n), x, x) >= 1))
on_diagonal.by(never_negative(S=diagonal(n - 1), y=x), induct=n)
no_cure = lemma("no cell recovers", listed(final, u, v) >= listed(S, u, v))
no_cure.by(one_more(x=_x, y=_y), induct=G, cases=next_move, opaque=[after, listed])

_final = rules.end(diagonal(n), G)
diagonal_suffices.by(
    [on_diagonal(), no_cure(S=diagonal(n), u=x, v=x)],
    [witnessed(rules.can_move)(S=_final), definition(legal)(S=_final), definition(neighbours)(S=_final)],
    [never_negative(S=_final, x=u, y=v) for u, v in [(x, y), *around(x, y)]],
    induct=if_(x >= y, x - y, y - x),
    cases=[{x: u, y: v} for u, v in around(x, y)],
).example(n=1, x=1, y=1, G=[])
