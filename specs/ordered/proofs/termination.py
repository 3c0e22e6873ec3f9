from zeckproof.prelude import *

from ..game import F, game, i, j
from ..notation import A, B, G, P, f, logic, move, n, plays, value
from ..termination import exact_drops, f_decreases, longest_game_bound, terminates

a, b, c = variables("a b c", INT)
sequence = logic.sequence

_once_more = lemma("a multiple, taken once more", implies(c == b + 1, a * c == a * b + a))

# f multiplies a length by a term. As a sum of prefix sums it is linear, which the solvers prefer.
_carried = lemma("f and the prefix sums", sequence.prefix_sums(P, a) == f(P) + a * length(P)).by(
    [_once_more(a=factor, b=length(tail(P)), c=length(P)) for factor in (a, F(head(P)))],
    induct=P,
    cases=[{P: tail(P), a: a + F(head(P))}],
    opaque=[F.function],
)
f_is_prefix_sums = lemma("f is the sum of the prefix sums", f(P) == sequence.prefix_sums(P, 0)).follows_from(
    _carried(a=0)
)

for played, drop in zip(game.rules, exact_drops, strict=True):
    sides = [cons(*side, B) for side in (played.left, played.right)]
    drop.by(
        [(f_is_prefix_sums(P=append(A, X)), sequence.prefix_sums_append(B=X, a=0)) for X in sides],
        sequence.value_at_least_length(P=A),
        [sequence.positive(i=i), sequence.positive(i=i - 1), sequence.monotone(i=j, j=i)],
        opaque=[f],
    )
f_decreases.follows_from(logic.each_rule(exact_drops, only_mentioned=True))

f_counts_moves = lemma(
    "a game lowers f by at least its length", implies(valid(P) & plays(P, G), length(G) <= f(P) - f(end(P, G)))
).by(f_decreases, logic.conserves, induct=G, opaque=[move, f, valid, value])

f_at_least_value = lemma("f is at least the value", implies(valid(P), f(P) >= value(P))).follows_from(
    f_is_prefix_sums(), sequence.prefix_sums_at_least_value(a=0)
)
terminates.follows_from(f_counts_moves(), logic.games_conserve(), f_at_least_value(P=end(P, G)))

f_of_ones = lemma("f starts at n(n + 1)/2", implies(n >= 0, 2 * f(ones(n)) == n * (n + 1))).follows_from(
    f_is_prefix_sums(P=ones(n)), sequence.prefix_sums_of_ones(a=0)
)
longest_game_bound.by(terminates(P=ones(n)), f_of_ones(), of_copies(value)(), valid_copies(x=1))
