"""The game of a(i + 1) = i·a(i) + a(i − 1), on the terms 1, 2, 5, 17, 73, … (arXiv:2009.12475)."""

from zeckproof.prelude import *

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
