"""The accelerated game (Fibonacci Quarterly 62 (2024), 3–14): a turn is one classical move, made m ≥ 1 times."""

from zeckproof.prelude import *

from ..classical.game import game as classical

F = classical.sequence
RULES = accelerated_rules(classical.rules)


def new_game() -> Game:
    game = Game("accelerated", F, ordered=False, rules=RULES)
    game.title = "The accelerated game"
    return game
