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
game = new_game()


def wins_first(position: Term) -> Term:
    return game.logic.move(ones(n), position) & ~game.logic.wins(position)


one_winning_move = lemma("at most one first move wins", implies((n >= 1) & wins_first(P) & wins_first(Q), P == Q))


def build() -> Game:
    spec = new_game()
    source = cite(spec, "Fibonacci Quarterly 62 (2024), 3–14", "The rules are from the authors' code.")
    spec.expect("final-position", "proved")
    spec.state("one-winning-move", "At most one first move wins.", by=one_winning_move, source=source)

    @spec.claim(n=range(1, 36), deep=range(1, 145), source=source)
    def shortest_game(n: int) -> bool:
        """The shortest game has k − 1 turns, where k is the largest index in the Zeckendorf decomposition of n."""
        return game.shortest(n) == max(F.greedy(n)) - 1

    @spec.claim(n=range(10, 61), deep=range(10, 151), source=source)
    def first_player_wins(n: int) -> bool:
        """Player 1 wins for n > 9. This is an open conjecture."""
        return game.winner(n, engine="fast") == 1

    small_games(spec, 20, *only_at(1, 3, 4, 5, 9), vary_from=4)
    show_accelerated(spec)
    return spec
