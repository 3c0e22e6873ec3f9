"""The classical Zeckendorf game: the ordered game's rules other than the switch, on a multiset."""

from zeckproof import Game, leftmost, rightmost

from ..ordered.game import F, merge, merge_ones, split, split_twos


def classical_game() -> Game:
    game = Game("classical", F, ordered=False, rules=[merge, merge_ones, split, split_twos])
    game.title = "The classical game"
    # The strategies of arXiv:2006.16457 take one kind of move first and then the other, both from one end.
    splits = (split, split_twos)
    game.strategy("combine-largest", rightmost(merge), rightmost(merge_ones), rightmost(*splits))
    game.strategy("split-largest", rightmost(*splits), rightmost(merge), rightmost(merge_ones))
    game.strategy("combine-smallest", leftmost(merge_ones), leftmost(merge), leftmost(*splits))
    game.strategy("split-smallest", leftmost(*splits), leftmost(merge_ones), leftmost(merge))
    return game


game = classical_game()
