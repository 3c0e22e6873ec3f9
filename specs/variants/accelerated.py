"""The accelerated game (Fibonacci Quarterly 62 (2024), 3–14): a turn is one classical move, made m ≥ 1 times."""

from zeckproof.prelude import *

from ..classical.game import game as classical
from .recorded import show_accelerated
from .sources import cite
from .tables import only_at, small_games

F = classical.sequence
RULES = accelerated_rules(classical.rules)


def new_game() -> Game:
    game = Game("accelerated", F, ordered=False, rules=RULES)
    game.title = "The accelerated game"
    return game


P, Q = variables("P Q", LIST)
(n,) = variables("n", INT)
(G,) = variables("G", LISTS)
game = new_game()


def wins_first(position: Term) -> Term:
    return game.logic.move(ones(n), position) & ~game.logic.wins(position)


one_winning_move = lemma("at most one first move wins", implies((n >= 1) & wins_first(P) & wins_first(Q), P == Q))


@define
def lasts(n: Int, k: Int, *, G: Lists) -> Bool:
    """Some finished game on n has k turns."""
    return game.logic.finishes(ones(n), G) & (length(G) == k)


fewest = game.logic.largest(n) - 1
none_is_shorter = lemma(
    "no finished game has fewer than k − 1 turns",
    implies((n >= 1) & game.logic.finishes(ones(n), G), length(G) >= fewest),
)
one_is_that_short = lemma("some finished game has k − 1 turns", implies(n >= 1, lasts(n, fewest)))


def agrees_with_the_solver(n: int) -> bool:
    return game.shortest(n) == max(F.greedy(n)) - 1


def build() -> Game:
    spec = new_game()
    source = cite(spec, "Fibonacci Quarterly 62 (2024), 3–14", "The rules are from the authors' code.")
    spec.expect("final-position", "proved")
    spec.state("one-winning-move", "At most one first move wins.", by=one_winning_move, source=source)
    spec.state(
        "shortest-game",
        "The shortest game has k − 1 turns, where k is the largest index in the Zeckendorf decomposition of n.",
        by=[none_is_shorter, one_is_that_short],
        support=exhaustive(agrees_with_the_solver, n=range(1, 36), deep=range(1, 145)),
        source=source,
    )

    @spec.claim(n=range(10, 61), deep=range(10, 151), source=source)
    def first_player_wins(n: int) -> bool:
        """Player 1 wins for n > 9. This is an open conjecture."""
        return game.winner(n, engine="fast") == 1

    small_games(spec, 20, *only_at(1, 3, 4, 5, 9), vary_from=4)
    show_accelerated(spec)
    return spec
