"""Which definitions a game, a kind of move or a strategy has."""

from collections.abc import Sequence
from functools import cache

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Priority, Strategy, anywhere
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, FALSE, LIST, Term, any_of, if_
from zeckproof.semantics.lists import P, Q
from zeckproof.semantics.multiset_moves import MultisetMoves
from zeckproof.semantics.ordered_moves import OrderedMoves
from zeckproof.semantics.play import Moves

RULES_OF: dict[Function, Sequence[Rule]] = {}  # the rules that each `move`, `can_move` and `next` is generated from


@cache
def moves_of(game: Rewriting, priority: Priority) -> OrderedMoves | MultisetMoves:
    """The moves of one kind, such as `leftmost("merge")`."""
    rules = [rule for rule in game.rules if rule.name in priority.rules]
    for name in set(priority.rules) - {rule.name for rule in rules}:
        raise SpecError(f"the game has no rule {name!r}")
    for rule in (rule for rule in game.rules if rule.last_resort):
        raise SpecError(f"rule {rule.name!r} is a last resort, which has no formula")
    label = "_or_".join(rule.name.replace(" ", "_") for rule in rules) + "_"
    moves: OrderedMoves | MultisetMoves
    if priority.where == "anywhere":
        label = "" if len(rules) == len(game.rules) else label
        moves = OrderedMoves(label, rules, "anywhere") if game.ordered else MultisetMoves(label, rules)
    elif game.ordered:
        can_move = moves_of(game, anywhere(*priority.rules)).can_move
        moves = OrderedMoves(f"{priority.where}_{label}", rules, priority.where, can_move)
    else:
        moves = MultisetMoves(f"{priority.where}_{label}", rules, priority.where)
    RULES_OF.update(dict.fromkeys((moves.move, moves.can_move, moves.next), rules))
    return moves


def all_moves(game: Rewriting) -> OrderedMoves | MultisetMoves:
    return moves_of(game, anywhere(*game.rules))


@cache
def moves_under(strategy: Strategy) -> Moves:
    """A move of the first kind that has one."""
    name, kinds = strategy.name, [moves_of(strategy.rewriting, priority) for priority in strategy.priorities]

    def choose(options: Sequence[Term], otherwise: Term) -> Term:
        for kind, option in reversed(list(zip(kinds, options, strict=True))):
            otherwise = if_(kind.can_move(P), option, otherwise)
        return otherwise

    return Moves(
        f"{name}_",
        Function(f"{name}_move", (P, Q), BOOL, lambda: choose([k.move(P, Q) for k in kinds], FALSE)),
        Function(f"{name}_can_move", (P,), BOOL, lambda: any_of(k.can_move(P) for k in kinds)),
        Function(f"{name}_next", (P,), LIST, lambda: choose([k.next(P) for k in kinds], P)),
    )
