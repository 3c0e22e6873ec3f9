"""Any one game of the family, with its claims and their proofs."""

from zeckproof.prelude import *

from . import left_carry, tables, theorems, tribonacci
from .decomposition import conserves_value, final_position
from .game import MEMBERS, ordered_game, unordered_game
from .membership import is_a_member
from .proofs.membership import prove_as_instances, prove_membership
from .proofs.termination import prove_for_multisets
from .proofs.theorems import prove
from .termination import lists_terminate, longest_game_bound, multisets_terminate
from .winners import large_games


def for_every_member(spec: Spec | None = None) -> theorems.Theorems:
    """As claims of the spec. With none they are plain lemmas, so that a report on one game holds their proofs."""
    stated = theorems.claims(spec or Spec("knacci"))
    if spec is None:
        stated = theorems.Theorems(*(lemma(each.name, each.statement) for each in stated))
    prove(stated)
    return stated


def ordered(k: int, c: int, general: theorems.Theorems | None = None) -> Game:
    game = ordered_game(k, c)
    prove_membership(member := is_a_member(game, k, c))
    prove_as_instances(
        member,
        general or for_every_member(),
        conserves=conserves_value(game),
        terminates=lists_terminate(game),
        bound=longest_game_bound(game),
        ends=final_position(game),
    )
    tables.on_lists(game, k, c)
    if (k, c) == (3, 1):
        tribonacci.long_games(game)
    if (k, c) in MEMBERS:
        left_carry.claims(game, k, c)
    return game


def unordered(k: int, c: int) -> Game:
    game = unordered_game(k, c)
    prove_for_multisets(multisets_terminate(game), game)
    final_position(game).by(game.automatic("final-position"))
    large_games(game, c)
    tables.on_multisets(game, c)
    return game
