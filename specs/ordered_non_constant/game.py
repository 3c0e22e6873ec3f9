"""The rules of `non-constant` on a list. The paper on the ordered game asks for such a game; these rules are ours."""

from zeckproof import Game

from ..ordered.game import switch
from ..variants.non_constant import RULES, a


def new_game() -> Game:
    """A rule's left side must stand side by side in the order written, and neighbours out of order may be switched."""
    game = Game("ordered-non-constant", a, ordered=True, rules=[*RULES, switch])
    game.title = "The ordered game of a non-constant recurrence"
    return game
