"""Any one game of the family, with its claims and their proofs."""

from zeckproof.prelude import *

from . import tables, tribonacci
from .decomposition import final_position
from .game import ordered_game, unordered_game
from .proofs.termination import prove_for_lists, prove_for_multisets
from .termination import lists_terminate, longest_game_bound, multisets_terminate
from .winners import large_games


def ordered(k: int, c: int) -> Game:
    game = ordered_game(k, c)
    prove_for_lists(lists_terminate(game), longest_game_bound(game), game)
    final_position(game)
    tables.on_lists(game, k, c)
    if (k, c) == (3, 1):
        tribonacci.long_games(game)
    return game


def unordered(k: int, c: int) -> Game:
    game = unordered_game(k, c)
    prove_for_multisets(multisets_terminate(game), game)
    final_position(game)
    large_games(game, c)
    tables.on_multisets(game, c)
    return game
