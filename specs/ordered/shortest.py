"""Proposition 1.4: the shortest game."""

from zeckproof.prelude import *

from .decomposition import Z
from .game import GREEDY, game
from .notation import G, P, Q, logic, n

greedily = logic.under(GREEDY)  # always the rightmost merge, of ones or of neighbouring terms

merge_shortens = lemma("a greedy move removes one term", implies(greedily.move(P, Q), length(Q) == length(P) - 1))


@define(
    measure=lambda P: length(P),
    because=[greedily.has_move(), merge_shortens(Q=greedily.next(P)), length_nonnegative(A=greedily.next(P))],
)
def greedy_game(P: List) -> Lists:
    """Make the rightmost merge for as long as there is one."""
    return if_(greedily.can_move(P), cons(greedily.next(P), greedy_game(greedily.next(P))), lift([], LISTS))


none_is_shorter = lemma(
    "no finished game is shorter than n − Z(n)",
    implies((n >= 1) & logic.finishes(ones(n), G), length(G) >= n - Z(n)),
)
from_any_position = lemma(
    "a finished game has a move for each term that goes",
    implies(valid(P) & logic.finishes(P, G), length(G) >= length(P) - Z(logic.value(P))),
)
greedy_attains = lemma(
    "the greedy game is finished after n − Z(n) moves",
    implies(n >= 1, logic.finishes(ones(n), greedy_game(ones(n))) & (length(greedy_game(ones(n))) == n - Z(n))),
)


def agrees_with_the_solver(n: int) -> bool:
    return bool(game.shortest(n, engine="reference") == len(game.play(n, GREEDY)) == n - evaluate(Z(n)))


def claims(spec: Game) -> None:
    spec.state(
        "shortest-game",
        """No finished game from n ones is shorter than n − Z(n), where Z(n) counts the terms of the Zeckendorf
        decomposition. Always making the rightmost merge gives a finished game of that length. From any position, a
        finished game has a move for each term by which it exceeds the decomposition of its value.""",
        source="Proposition 1.4",
        latex=r"\min |G| = n - Z(n)",
        by=[none_is_shorter, greedy_attains, from_any_position],
        support=exhaustive(agrees_with_the_solver, n=range(1, 19)),
    )
