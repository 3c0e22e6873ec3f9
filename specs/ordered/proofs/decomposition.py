"""The lemmas down to `uniqueness` are about F alone, so they serve any game on it."""

from zeckproof.prelude import *

from ..decomposition import (
    existence,
    games_end_there,
    greedy,
    largest_term,
    only_final_position,
    spaced,
    top,
    top_fits,
    uniqueness,
)
from ..game import F, i
from ..notation import B, G, P, can_move, logic, m, n, value

sequence = logic.sequence
positive, increasing, monotone = sequence.positive, sequence.increasing, sequence.monotone

first_terms = lemma("the first terms", (F.function(1) == 1) & (F.function(2) == 2) & (F.function(3) == 3))
recurrence = lemma("the recurrence", implies(i >= 1, F(i + 2) == F(i + 1) + F(i)))
at_most_doubles = lemma("a term is at most twice the one before", implies(i >= 1, F(i + 1) <= 2 * F(i))).by(
    first_terms(), recurrence(i=i - 1), increasing(i=i - 1)
)

top_fits.by(first_terms(), [definition(top)(), definition(top)(n=n - 1), increasing(i=top(n - 1) + 1)], induct=n)
top_is_unique = lemma("only top(n) fits", implies(largest_term(m, n), top(n) == m)).by(
    top_fits(), positive(i=m), monotone(i=m + 1, j=top(n)), monotone(i=top(n) + 1, j=m)
)
greedy_step = lemma("the greedy step", implies(largest_term(m, n), greedy(n, B) == greedy(n - F(m), cons(m, B)))).by(
    top_is_unique(), positive(i=m), definition(greedy)()
)


def fits_before(n: Term, B: Term) -> Term:
    """B is a decomposition, and n is too small to carry its least term up to the next."""
    return (n >= 0) & valid(B) & spaced(B) & (empty(B) | (n + F(head(B)) < F(head(B) + 1)))


_gap = lemma(
    "what fits before a term lies two indices below it",
    implies(largest_term(m, n) & (i >= 1), (n + F(i) < F(i + 1)) == (m + 2 <= i)),
).by([first_terms(), positive(i=m), recurrence(i=i - 1), monotone(i=m + 1, j=i - 1), monotone(i=i - 1, j=m)])

_greedy_decomposes = lemma(
    "the greedy terms extend a decomposition",
    implies(fits_before(n, B), valid(greedy(n, B)) & spaced(greedy(n, B)) & (value(greedy(n, B)) == n + value(B))),
).by(
    [top_fits(), positive(i=top(n)), _gap(m=top(n), i=head(B))],
    induct=n,
    cases=[{n: n - F(top(n)), B: cons(top(n), B)}],
    opaque=[F.function, top],
)
existence.by(_greedy_decomposes(B=[]), opaque=[greedy])

_taken = n + F(head(B))
_greedy_finds = lemma(
    "the greedy terms of a sum are its terms", implies(fits_before(n, B), greedy(n + value(B), []) == greedy(n, B))
).by(
    greedy_step(m=head(B), n=_taken, B=tail(B)),
    [positive(i=head(B)), _gap(m=head(B), n=_taken, i=head(tail(B)))],
    induct=B,
    cases=[{B: tail(B), n: _taken}],
    opaque=[F.function, greedy],
)
uniqueness.by(_greedy_finds(n=0, B=P), definition(greedy)(n=0, B=P), increasing(i=head(P)), opaque=[F.function, greedy])

# Two neighbours have a move unless the second index is at least 2 above the first.
stuck_when_spaced = lemma(
    "a position has no move exactly when it is spaced", implies(valid(P), ~can_move(P) == spaced(P))
).by(induct=P)

only_final_position.by(stuck_when_spaced(), uniqueness(), existence(n=value(P)), sequence.value_at_least_length())
games_end_there.by(only_final_position(P=end(P, G)), logic.games_conserve())
