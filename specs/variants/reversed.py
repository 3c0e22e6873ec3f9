"""The reversed game (arXiv:2309.12748): start at the Zeckendorf decomposition, and play classical moves backwards."""

from zeckproof.prelude import *

from ..classical.game import game as classical

F = classical.sequence
RULES = reversed_rules(classical.rules)


def new_game() -> Game:
    game = Game("reversed", F, ordered=False, rules=RULES, start=F.greedy)
    game.title = "The reversed game"
    return game
