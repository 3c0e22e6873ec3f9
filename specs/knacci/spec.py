"""The theorems for every k and c, and the built-in games of the family. k = 2, c = 1 are `ordered` and `classical`."""

from zeckproof.prelude import *

from . import theorems
from .game import MEMBERS, ordered_game, unordered_game
from .members import ordered, unordered
from .membership import is_a_member
from .proofs.membership import prove_membership
from .proofs.theorems import prove


def fibonacci_is_a_member(n: int) -> bool:
    """At k = 2, c = 1 the family's rules give the terms and the moves of the paper's game, and of the classical game,
    in every position that a game on n reaches."""
    for member, known in (ordered_game(2, 1), load_game("ordered")), (unordered_game(2, 1), load_game("classical")):
        reached: set[Position] = set()
        waiting = {member.position(n)}
        while waiting:
            reached.add(position := waiting.pop())
            ours, theirs = ({move.next for move in game.moves(position)} for game in (member, known))
            if ours != theirs or member.value(position) != known.value(position):
                return False
            waiting |= ours - reached
    return True


def build() -> list[Spec]:
    spec = Spec("knacci")
    spec.title = "The (c, k)-nacci games"
    prove(theorems.claims(spec))
    prove_membership(is_a_member(load_game("ordered"), 2, 1, "the-papers-game-is-a-member", spec))
    prove_membership(is_a_member(load_game("classical"), 2, 1, "the-classical-game-is-a-member", spec))
    spec.note(
        """The rules of the unordered games have not been compared with the text of arXiv:1809.04883, which defines
        them. The ordered games of this family are our own."""
    )
    spec.claim(n=range(1, 13), deep=range(1, 19))(fibonacci_is_a_member)
    return [spec, *(game for k, c in MEMBERS for game in (ordered(k, c), unordered(k, c)))]
