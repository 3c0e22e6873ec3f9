"""That `wins` is well defined in any game that has been proved to end: a move shortens the longest game."""

from zeckproof.kernel.functions import Bool, Function, Int, List, Lists, define
from zeckproof.kernel.terms import INT, Term, cons, implies, variables
from zeckproof.prover.lemmas import Lemma, definition, lemma, witnessed
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import G, P, Q, length, valid
from zeckproof.semantics.strategies import all_moves

(d,) = variables("d", INT)


def winning(logic: Vocabulary, ends: Lemma, bound: Term) -> Function:
    """`wins(P)`. The lemma `ends` shows that no game from P is longer than `bound`."""

    @define
    def outlasts(d: Int, P: List, *, G: Lists) -> Bool:
        """Some game from P has more than d moves."""
        return logic.plays(P, G) & (length(G) > d)

    @define
    def has_longest(P: List, *, d: Int) -> Bool:
        """Some d is the length of the longest game from P."""
        return (d >= 0) & outlasts(d - 1, P) & ~outlasts(d, P)

    longest, longer = has_longest.witnesses[0], outlasts.witnesses[0]
    least = lemma("a bound on all games has a least one", implies(~outlasts(d, P), has_longest(P))).by(
        witnessed(has_longest)(),
        [witnessed(outlasts)(d=k, G=[]) for k in (d, d - 1)],
        induct=d,
        opaque=[outlasts, has_longest],
    )
    exists = lemma("a valid position has a longest game", implies(valid(P), has_longest(P))).by(
        least(d=bound), definition(outlasts)(d=bound), ends.at({G: longer(bound, P)})
    )
    one_more = cons(Q, longer(longest(Q) - 1, Q))
    shorter = implies(valid(P) & logic.move(P, Q), (longest(Q) >= 0) & (longest(Q) < longest(P)))
    falls = lemma("a move shortens the longest game", shorter).by(
        [exists(), exists(P=Q), logic.stays_valid(), witnessed(outlasts)(d=longest(P), G=one_more)],
        opaque=[logic.move, valid],
    )
    return all_moves(logic.game).wins(longest(P), [falls()])
