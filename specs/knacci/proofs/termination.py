from zeckproof.prelude import *

from ..notation import G, P, Q
from ..termination import weight

_never_negative = lemma("a weight is at least 0", implies(valid(P), weight(P) >= 0)).by(induct=P)


def prove_for_multisets(terminates: Lemma, game: Game) -> None:
    logic = game.logic
    falls = lemma("every move lowers the weight", implies(logic.move(P, Q), weight(Q) < weight(P)))
    terminates.by_induction_on_the_game(
        [falls.by(logic.each_rule())(Q=head(G)), logic.conserves(Q=head(G)), _never_negative()],
        unfold(logic.plays(P, G), length(G)),
    )
