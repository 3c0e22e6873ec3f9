from zeckproof.prelude import *

from ..decomposition import (
    existence,
    games_end_there,
    only_final_position,
    spaced,
    uniqueness,
    zeckendorf,
)
from ..game import F, i
from ..notation import G, P, can_move, logic, m, n, value

sequence = logic.sequence
positive, increasing, monotone = sequence.positive, sequence.increasing, sequence.monotone

first_terms = lemma("the first terms", (F.function(1) == 1) & (F.function(2) == 2) & (F.function(3) == 3))
recurrence = lemma("the recurrence", implies(i >= 1, F(i + 2) == F(i + 1) + F(i)))
at_most_doubles = lemma("a term is at most twice the one before", implies(i >= 1, F(i + 1) <= 2 * F(i))).follows_from(
    first_terms(), recurrence(i=i - 1), increasing(i=i - 1)
)

a, is_greedy = variables("a", INT)[0], logic.is_greedy
_gap = lemma(
    "the next term leaves room exactly when it lies two indices on",
    implies((m >= 1) & (F(m) <= n) & (n < F(m + 1)) & (i >= 1), (n + F(i) < F(i + 1)) == (m + 2 <= i)),
).follows_from([first_terms(), positive(i=m), recurrence(i=i - 1), monotone(i=m + 1, j=i - 1), monotone(i=i - 1, j=m)])
_greedy_is_spaced = lemma(
    "a list is greedy exactly when it is spaced",
    implies(valid(P) & (a >= 0) & (empty(P) | (a + F(head(P)) < F(head(P) + 1))), is_greedy(P, a) == spaced(P)),
).by(
    [_gap(m=head(P), n=a + F(head(P)), i=head(tail(P))), positive(i=head(P))],
    induct=P,
    cases=[{P: tail(P), a: a + F(head(P))}],
    opaque=[F.function],
)
existence.by(logic.greedy.exists(), _greedy_is_spaced(P=zeckendorf(n), a=0), opaque=[F.function, zeckendorf, spaced])
uniqueness.by(logic.greedy.unique(), _greedy_is_spaced(a=0), increasing(i=head(P)), opaque=[F.function, zeckendorf])

# Two neighbours have a move unless the second index is at least 2 above the first.
stuck_when_spaced = lemma(
    "a position has no move exactly when it is spaced", implies(valid(P), ~can_move(P) == spaced(P))
).by(induct=P)

only_final_position.follows_from(
    stuck_when_spaced(), uniqueness(), existence(n=value(P)), sequence.value_at_least_length()
)
games_end_there.follows_from(only_final_position(P=end(P, G)), logic.games_conserve())
