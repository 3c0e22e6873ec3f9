from zeckproof import Game
from zeckproof.logic import (
    LIST,
    Lemma,
    definition,
    head,
    implies,
    lemma,
    length,
    of_copies,
    ones,
    tail,
    valid,
    valid_copies,
    variables,
)

from ..notation import G, P, Q, n

(A,) = variables("A", LIST)  # the terms left of a move


def prove_termination(terminates: Lemma, longest_game_bound: Lemma, game: Game) -> None:
    logic, after = game.logic, head(G)
    facts, S = logic.sequence, game.sequence.function
    falls = lemma(
        "every move lowers f", implies(logic.move(P, Q) & valid(P), facts.prefix_sums(Q, 0) < facts.prefix_sums(P, 0))
    ).by(logic.each_rule(facts.value_at_least_length(P=A), facts.first_terms(), for_rule=logic.arithmetic, opaque=[S]))
    terminates.by(
        [falls(Q=after), logic.conserves(Q=after), facts.prefix_sums_at_least_value(a=0)],
        [definition(logic.plays)(), definition(length(G).label)(L=G)],
        induct=G,
        cases=[{G: tail(G), P: after}],
        depth=0,
    )
    longest_game_bound.by(
        [terminates(P=ones(n)), facts.prefix_sums_of_ones(a=0), of_copies(logic.value)()],
        [valid_copies(x=1), facts.first_terms()],
        depth=0,
    )
