"""Any one game of the family, with its claims and their proofs."""

from functools import cache

from zeckproof import Game

from . import tables, tribonacci
from .decomposition import final_position
from .game import family, ordered_game, unordered_game
from .proofs.decomposition import prove_final_position
from .proofs.termination import prove_termination
from .termination import longest_game_bound, terminates
from .winners import large_games


@cache
def ordered(k: int, c: int) -> Game:
    game = ordered_game(k, c)
    prove_termination(terminates(game), longest_game_bound(game), game)
    prove_final_position(final_position(game), game, family(k, c))
    tables.on_lists(game, k, c)
    if (k, c) == (3, 1):
        tribonacci.long_games(game)
    return game


@cache
def unordered(k: int, c: int) -> Game:
    game = unordered_game(k, c)
    prove_final_position(final_position(game), game, family(k, c))
    large_games(game, c)
    tables.on_multisets(game, c)
    return game
