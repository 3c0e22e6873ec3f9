"""The black-hole game (arXiv:2409.10981): classical moves, but a term that lands on index m or above vanishes."""

from functools import cache

from zeckproof.prelude import *

from ..classical.game import game as classical

F = classical.sequence


@cache
def rules(m: int) -> list[Rule]:
    return black_hole_rules(classical.rules, m)


def new_game(m: int) -> Game:
    game = Game(f"black-hole:m={m}", F, ordered=False, rules=rules(m), modulo=F(m))
    game.title = f"The black-hole game, with the hole at F{m}"
    return game
