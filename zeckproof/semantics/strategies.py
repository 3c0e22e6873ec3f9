"""Which definitions a game, a kind of move or a strategy has."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, cast

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Priority, Strategy, Where, anywhere
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import BOOL, FALSE, LIST, Term, any_of, if_
from zeckproof.ordering import needs_first
from zeckproof.semantics.lists import P, Q
from zeckproof.semantics.multiset_moves import MultisetMoves
from zeckproof.semantics.ordered_moves import OrderedMoves, WithLastResort
from zeckproof.semantics.play import Moves


class Kind(NamedTuple):
    """The tag of a `move`, a `can_move` or a `next`: the moves that it was first generated for, and their rules."""

    game: Rewriting
    where: Where
    moves: "RuleMoves"
    rules: Sequence[Rule]


RuleMoves = OrderedMoves | WithLastResort | MultisetMoves


def _mark(kind: Kind) -> None:
    for function in (kind.moves.move, kind.moves.can_move, kind.moves.next):
        function._mark(kind)


def rules_of(function: Function) -> Sequence[Rule]:
    """The rules that the function was generated from, if any."""
    return function.tag.rules if isinstance(function.tag, Kind) else ()


def is_about_moves(function: Function) -> bool:
    """Whether it is a generated `move` or `can_move`."""
    return isinstance(function.tag, Kind) and function is not function.tag.moves.next


def kind_of(function: Function) -> Kind:
    assert isinstance(function.tag, Kind)
    return function.tag


def _label(rules: Sequence[Rule], where: Where) -> str:
    """What the names of these moves' functions begin with, as in `leftmost_merge_`."""
    names = "_or_".join(rule.name.replace(" ", "_") for rule in rules)
    return f"{names}_" if where == "anywhere" else f"{where}_{names}_"


def among(rules: Sequence[Rule], like: Priority) -> Priority:
    return Priority(like.where, tuple(rule.name for rule in rules))


@cache
def _unblocked(game: Rewriting, rules: tuple[Rule, ...], where: Where) -> OrderedMoves:
    """The moves that rules of last resort would have in a list, were they ordinary."""
    can_move = None if where == "anywhere" else _unblocked(game, rules, "anywhere").can_move
    moves = OrderedMoves(f"unblocked_{_label(rules, where)}", rules, where, can_move)
    _mark(Kind(game, where, moves, rules))
    return moves


@cache
def moves_of(game: Rewriting, priority: Priority) -> RuleMoves:
    """The moves of one kind, such as `leftmost("merge")`."""
    rules = [rule for rule in game.rules if rule.name in priority.rules]
    for name in set(priority.rules) - {rule.name for rule in rules}:
        raise SpecError(f"the game has no rule {name!r}")
    ordinary, last = (tuple(rule for rule in rules if rule.last_resort is kind) for kind in (False, True))
    label = _label(rules, priority.where)
    if priority.where == "anywhere" and not set(game.ordinary) - set(rules):
        label = "" if len(rules) == len(game.rules) else label if last else "ordinary_"
    blocked = moves_of(game, anywhere(*game.ordinary)).can_move if last else None
    moves: RuleMoves
    if not game.ordered:
        moves = MultisetMoves(label, rules, priority.where, blocked)
    elif blocked:
        first = cast(OrderedMoves, moves_of(game, among(ordinary, priority))) if ordinary else None
        moves = WithLastResort(label, first, _unblocked(game, last, priority.where), blocked)
    else:
        can_move = None if priority.where == "anywhere" else moves_of(game, anywhere(*priority.rules)).can_move
        moves = OrderedMoves(label, rules, priority.where, can_move)
    _mark(Kind(game, priority.where, moves, rules))
    return moves


def all_moves(game: Rewriting) -> RuleMoves:
    return moves_of(game, anywhere(*game.rules))


@cache
def moves_under(strategy: Strategy) -> Moves:
    """A move of the first kind that has one."""
    name = strategy.name
    kinds = [moves_of(strategy.rewriting, priority) for priority in strategy.priorities]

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


def games_in(statement: Term) -> list[Rewriting]:
    """The games whose moves the statement mentions, directly or in the definitions that can be read by now."""

    def uses(function: Function) -> Sequence[Function]:
        try:
            return () if rules_of(function) else function.uses
        except (NameError, AttributeError, LookupError):  # it mentions a later definition
            return ()

    functions = needs_first(functions_in(statement), uses)
    return [kind_of(function).game for function in functions if rules_of(function)]
