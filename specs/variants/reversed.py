"""The reversed game (arXiv:2309.12748): start at the Zeckendorf decomposition, and play classical moves backwards."""

from zeckproof.prelude import *

from ..classical.game import game as classical
from .recorded import show_reversed
from .sources import cite
from .tables import only_at, small_games

F = classical.sequence
RULES = reversed_rules(classical.rules)


def new_game() -> Game:
    game = Game("reversed", F, ordered=False, rules=RULES, start=F.greedy)
    game.title = "The reversed game"
    return game


P, A = variables("P A", LIST)
(G,), (n, i) = variables("G", LISTS), variables("n i", INT)
logic = new_game().logic


@define
def evenly(A: List, P: List) -> Bool:
    """Each index of A occurs an even number of times in P."""
    return empty(A) | ((count(head(A), P) % 2 == 0) & evenly(tail(A), P))


ends_at_ones = lemma(
    "every game ends at n ones", implies((n >= 1) & logic.finishes(F.greedy(n), G), end(F.greedy(n), G) == ones(n))
)
even_counts_lose = lemma("even counts lose", implies(valid(P) & ascending(P) & evenly(P, P), ~logic.wins(P)))
twice_a_term = lemma("player 1 wins on twice a term", implies(i >= 1, logic.wins(F.greedy(2 * F(i)))))


def lost(P: Term) -> Term:
    a, b, c = (count(index, P) for index in (1, 2, 3))
    return (b % 2 == 0) & if_(a % 2 == 0, (c % 2 == 0) | (a < c), (c % 2 == 0) & (a > c))


def build() -> Game:
    game = new_game()
    source = cite(game, "arXiv:2309.12748", "The rules are from the abstract.")
    game.state("final-position", "Every finished game on n ends at n ones.", by=ends_at_ones, source=source)
    game.state(
        "even-counts-lose",
        "A position whose counts are all even is lost: the opponent copies each move.",
        by=even_counts_lose,
        source=source,
    )
    game.state("twice-a-term", "Player 1 wins when n = 2·F(i).", by=twice_a_term, source=source)
    game.losing(
        "ones-twos-threes",
        """A position of a ones, b twos and c threes is lost exactly when b is even and: a and c are even; or a is odd,
        c even and a > c; or a is even, c odd and a < c.""",
        lost,
        within=lambda P: made_of(P, 1, 2, 3),
        source=source,
    )
    small_games(game, 30, *only_at(1, 3, 5, 8, 9, 11, 13, 14, 19, 20, 23), vary_from=4)
    show_reversed(game)
    return game
