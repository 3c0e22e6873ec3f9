"""The Fibonacci quilt game (arXiv:1909.01938), on the terms 1, 2, 3, 4, 5, 7, 9, 12, …"""

from zeckproof.prelude import *

from .sources import cite
from .tables import small_games

q = Recurrence("q", first=[1, 2, 3, 4], coefficients=[0, 1, 1])
(i,) = indices("i")

RULES = [
    rule("neighbours 1", (1, 2), to=(3,)),
    rule("neighbours", (i, i + 1), to=(i + 3,), when=i >= 2),
    rule("one and three", (1, 3), to=(4,)),
    rule("four apart", (i, i + 4), to=(i + 5,), when=i >= 2),
    rule("one and five", (1, 5), to=(2, 4), last_resort=True),
    rule("pair 1", (1, 1), to=(2,)),
    rule("pair 2", (2, 2), to=(4,)),
    rule("pair 3", (3, 3), to=(2, 4)),
    rule("pair 4a", (4, 4), to=(1, 6)),
    rule("pair 4b", (4, 4), to=(3, 5)),
    rule("pair 5", (5, 5), to=(1, 7)),
    rule("pair 6a", (6, 6), to=(2, 8)),
    rule("pair 6b", (6, 6), to=(5, 7)),
    rule("pair", (i, i), to=(i - 5, i + 2), when=i >= 7),
    rule("three apart 1, 2", (i, i + 3), to=(i + 4,), when=i <= 2),
    rule("three apart 3 to 5", (i, i + 3), to=(1, i + 4), when=(i >= 3) & (i <= 5)),
    rule("three apart 6", (6, 9), to=(2, 10)),
    rule("three apart", (i, i + 3), to=(i - 5, i + 4), when=i >= 7),
]


def new_game() -> Game:
    game = Game("quilt", q, ordered=False, rules=RULES)
    game.title = "The Fibonacci quilt game"
    game.expect("final-position", "refuted")
    return game


def build() -> Game:
    game = new_game()
    paper = cite(game, "arXiv:1909.01938", "The rules are from two transcriptions by others, which agree.")
    game.state(
        "second-player-wins",
        "Player 2 wins for every n ≥ 5.",
        by=eventual_winner(game, 2, from_n=5),
        source=f"{paper} is said to leave this open",
        new=True,
    )
    small_games(game, 20, "player 1 wins only at n = 2 and 4", lambda n: n not in (2, 4), vary_from=6)
    return game
