from zeckproof.prelude import *

from ..notation import G, P, Q, n
from ..termination import weight

(A,) = variables("A", LIST)  # the terms left of a move


_never_negative = lemma("a weight is at least 0", implies(valid(P), weight(P) >= 0)).by(induct=P)


def _by_induction_on_the_game(terminates: Lemma, game: Game, falls: Lemma, floor: Hint) -> None:
    terminates.by(
        [falls(Q=head(G)), game.logic.conserves(Q=head(G)), floor],
        unfold(game.logic.plays(P, G), length(G)),
        induct=G,
        cases=[{G: tail(G), P: head(G)}],
    )


def prove_for_multisets(terminates: Lemma, game: Game) -> None:
    falls = lemma("every move lowers the weight", implies(game.logic.move(P, Q), weight(Q) < weight(P)))
    _by_induction_on_the_game(terminates, game, falls.by(game.logic.each_rule()), _never_negative())


def prove_for_lists(terminates: Lemma, longest_game_bound: Lemma, game: Game) -> None:
    logic = game.logic
    facts, S = logic.sequence, game.sequence.function
    falls = lemma(
        "every move lowers f", implies(logic.move(P, Q) & valid(P), facts.prefix_sums(Q, 0) < facts.prefix_sums(P, 0))
    ).by(logic.each_rule(facts.value_at_least_length(P=A), facts.first_terms(), for_rule=logic.arithmetic, opaque=[S]))
    _by_induction_on_the_game(terminates, game, falls, facts.prefix_sums_at_least_value(a=0))
    longest_game_bound.by(
        [terminates(P=ones(n)), facts.prefix_sums_of_ones(a=0), of_copies(logic.value)()],
        [valid_copies(x=1), facts.first_terms()],
    )
