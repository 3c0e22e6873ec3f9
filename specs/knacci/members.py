"""Any one game of the family, with its claims and their proofs."""

from zeckproof.prelude import *

from . import left_carry, tables, tribonacci
from .decomposition import conserves_value, final_position
from .game import MEMBERS, ordered_game, unordered_game
from .membership import is_a_member
from .notation import n
from .proofs.membership import prove_membership
from .termination import lists_terminate, longest_game_bound, multisets_terminate, weight
from .winners import large_games, many_players


def ordered(k: int, c: int) -> Game:
    game = ordered_game(k, c)
    logic, facts = game.logic, game.logic.sequence
    prove_membership(is_a_member(game, k, c))
    conserves_value(game).by(game.automatic("conserves-value"), depth=0)
    game.monovariant(lambda P: facts.prefix_sums(P, 0) - logic.value(P))
    terminates = lists_terminate(game).by(game.automatic("terminates"), depth=0)
    at_the_start = [facts.prefix_sums_of_ones(a=0), of_copies(logic.value)(), valid_copies(x=1), facts.first_terms()]
    longest_game_bound(game).by(terminates(P=ones(n)), at_the_start, depth=0)
    final_position(game).by(game.automatic("final-position"), depth=0)
    tables.on_lists(game, k, c)
    if (k, c) == (3, 1):
        tribonacci.long_games(game)
    if (k, c) in MEMBERS:
        left_carry.claims(game, k, c)
    return game


def unordered(k: int, c: int) -> Game:
    game = unordered_game(k, c)
    prove_membership(is_a_member(game, k, c))
    game.monovariant(weight)
    multisets_terminate(game).by(game.automatic("terminates"), depth=0)
    final_position(game).by(game.automatic("final-position"))
    large_games(game, c)
    many_players(game, c)
    tables.on_multisets(game, c)
    return game
