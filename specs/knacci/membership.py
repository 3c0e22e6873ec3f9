"""A game that is played is the game of general.py or of unordered.py, at its own k and c."""

from typing import NamedTuple

from zeckproof.prelude import *

from . import general
from .notation import P, Q, i
from .unordered import unordered_move


class Membership(NamedTuple):
    game: Game
    k: int
    c: int
    same_terms: Lemma
    same_moves: Lemma


def is_a_member(game: Game, k: int, c: int, name: str = "is-a-member", spec: Spec | None = None) -> Membership:
    """The claim belongs to the game, unless another spec is given."""
    move = general.move if game.ordered else unordered_move
    same_terms = lemma("the terms are the family's", game.sequence(i) == general.S(i, k, c))
    same_moves = lemma("the moves are the family's", game.logic.move(P, Q) == move(P, Q, k, c))
    (spec or game).state(
        name,
        f"The game {game.name} has just the terms and the moves that the theorems for every k and c "
        f"are about, at k = {k} and c = {c}.",
        by=[same_terms, same_moves],
        new=True,
    )
    return Membership(game, k, c, same_terms, same_moves)
