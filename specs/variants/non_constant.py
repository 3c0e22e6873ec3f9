"""The game of a(i + 1) = i·a(i) + a(i − 1), on the terms 1, 2, 5, 17, 73, … (arXiv:2009.12475)."""

from zeckproof.prelude import *

from .sources import cite
from .tables import only_at, small_games

a = Recurrence("a", first=[1, 2], coefficients=lambda i: [i - 1, 1])
(i,) = indices("i")

merge_ones = rule("merge ones", (1, 1), to=(2,))
merge = rule("merge", (i - 1,) + (i,) * i, to=(i + 1,), when=i >= 2)
split_twos = rule("split twos", (2, 2, 2), to=(1, 3))
split = rule("split", (i,) * (i + 1), to=(i - 2,) + (i - 1,) * (i - 2) + (i + 1,), when=i >= 3)

RULES = (merge_ones, merge, split_twos, split)


def new_game() -> Game:
    game = Game("non-constant", a, ordered=False, rules=RULES)
    game.title = "The game of a non-constant recurrence"
    return game


def build() -> Game:
    game = new_game()
    cite(game, "arXiv:2009.12475", "The sequence is from the abstract. The rules are recalled.")
    game.expect("final-position", "proved")
    game.state(
        "no-winner-among-4",
        "Among four players nobody can force a win, from some n on.",
        by=eventual_winner(game, None, players=4),
        source="arXiv:2009.12475",
    )
    small_games(game, 30, *only_at(1, 4, 7, 8, 10, 11, 14, 19, 20, 22, 23, 26, 29, 30), vary_from=6)
    return game
