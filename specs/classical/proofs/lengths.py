"""Every move raises the allowance, which starts at 0. Each term's allowance is at most 3·F(i) − i − 3, but for a 1."""

from zeckproof.prelude import *

from ...ordered.game import F
from ..game import game
from ..lengths import allowance, sharp_bound, three_n_bound
from ..notation import G, P, Q, logic, m, move, n, plays, value

i = head(P)

rises = lemma("a move raises the allowance", implies(move(P, Q), allowance(Q) > allowance(P))).by(logic.each_rule())
gained = lemma("a game gains its length", implies(plays(P, G), length(G) <= allowance(end(P, G)) - allowance(P)))
gained.by_induction_on_the_game(rises(Q=head(G)), opaque=[move, allowance])
sharp_bound.by(
    [gained(P=ones(n)), of_copies(allowance)(), logic.sequence.first_terms(), game.automatic("final-position")],
    depth=0,
)

loose = 3 * value(P) - 3 * length(P) - logic.index_sum(P) + if_(m == 0, 1, 0)
loosened = lemma(
    "the allowance of a decomposition", implies(valid(P) & (m >= 0) & logic.is_greedy(P, m), allowance(P) <= loose)
).by(
    [
        unfold(F(i + 2), F(i + 1), F(i)),
        logic.sequence.first_terms(),
        [logic.sequence.positive(i=i - k) for k in (0, 2)],
    ],
    induct=P,
    cases=[{P: tail(P), m: m + F(i)}],
    opaque=[F.function],
)
three_n_bound.by(
    [sharp_bound(), loosened(P=F.greedy(n), m=0), logic.greedy.exists(), unfold(logic.Z(n), logic.IZ(n))], depth=0
)
