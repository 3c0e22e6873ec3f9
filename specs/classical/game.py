"""The classical Zeckendorf game: the ordered game's rules other than the switch, on a multiset."""

from zeckproof import Game

from ..ordered.game import F, merge, merge_ones, split, split_twos

game = Game("classical", F, ordered=False, rules=[merge, merge_ones, split, split_twos])
game.title = "The classical game"
