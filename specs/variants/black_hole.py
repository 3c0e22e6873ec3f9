"""The black-hole game (arXiv:2409.10981): classical moves, but a term that lands on index m or above vanishes."""

from functools import cache

from zeckproof.prelude import *

from ..classical.game import game as classical
from .sources import cite
from .tables import small_games

F = classical.sequence


@cache
def rules(m: int) -> list[Rule]:
    return black_hole_rules(classical.rules, m)


def new_game(m: int) -> Game:
    game = Game(f"black-hole:m={m}", F, ordered=False, rules=rules(m), modulo=F(m))
    game.title = f"The black-hole game, with the hole at F{m}"
    return game


def lost_with_two_indices(P: Term) -> Term:
    a, b = count(1, P), count(2, P)
    return any_of((a % 3 == x) & (b % 3 == y) for x, y in ((0, 0), (0, 1), (1, 0)))


def table_for_three(a: Term, b: Term, c: Term) -> Term:
    """With a = 3A + x ones, b ≤ 1 twos and c = 4G + y threes. The rows are by b and x, and the columns by y."""
    A, G = a // 3, c // 4
    table: dict[tuple[int, int], list[Term | bool]] = {
        (0, 0): [A >= G, A >= G - 1, False, False],
        (0, 1): [True, True, A <= G, A <= G - 1],
        (0, 2): [A >= G + 1, A >= G, False, False],
        (1, 0): [A <= G, A <= G - 1, A <= G - 2, A <= G + 2],
    }
    return any_of(
        (b == twos) & (a % 3 == x) & (c % 4 == y) & cell
        for (twos, x), row in table.items()
        for y, cell in enumerate(row)
    )


def lost_with_three_indices(P: Term) -> Term:
    return table_for_three(count(1, P), count(2, P), count(3, P))


def build(m: int) -> Game:
    game = new_game(m)
    source = cite(game, "arXiv:2409.10981", "The rules are from the abstract and the authors' code.")
    game.expect("final-position", "proved")
    if m == 3:
        words = "With a ones and b twos, a position is lost exactly when (a, b) is (0, 0), (0, 1) or (1, 0) modulo 3."
        game.losing("losing-positions", words, lost_with_two_indices, source=source)
        small_games(game, 24, "player 1 wins exactly when n mod 3 is 2", lambda n: n % 3 != 2, vary_from=4)
        return game
    if m == 4:
        words = """A position of a ones, b ≤ 1 twos and c threes is lost exactly as the formula says: for each b,
            a mod 3 and c mod 4, it is lost always, never, or by how ⌊a/3⌋ compares with ⌊c/4⌋."""
        game.losing("losing-positions", words, lost_with_three_indices, within=lambda P: count(2, P) <= 1)
    game.state("eventual-winner", "Player 2 wins for n > 2.", by=eventual_winner(game, 2, from_n=3), source=source)
    small_games(game, 24, "player 1 wins only at n = 2", lambda n: n != 2, vary_from=4)
    return game
