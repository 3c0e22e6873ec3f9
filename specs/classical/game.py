"""The classical Zeckendorf game: the ordered game's rules other than the switch, on a multiset."""

from zeckproof import Game

from ..ordered.game import F, merge, merge_ones, split, split_twos


def classical_game() -> Game:
    game = Game("classical", F, ordered=False, rules=[merge, merge_ones, split, split_twos])
    game.title = "The classical game"
    return game


game = classical_game()
