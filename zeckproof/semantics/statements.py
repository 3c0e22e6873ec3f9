"""What the standard claims say. A user's function fills one gap, and cannot reach the variables around it."""

from collections.abc import Callable

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import (
    BOOL,
    INT,
    REAL,
    TRUE,
    Like,
    Sort,
    Term,
    apart,
    free_variables,
    implies,
    lift,
    negation,
    substitute,
    variable,
)
from zeckproof.semantics.lists import G, H, P, Q, ascending, end, length, n, valid
from zeckproof.semantics.play import Moves
from zeckproof.semantics.strategies import all_moves
from zeckproof.semantics.sums import value_of


def filled(function: Callable[..., Like], *parameters: Term, sort: Sort | None = None) -> Term:
    """`function(*parameters)`, a number unless `sort` says otherwise. Any P, Q or G of its own becomes P′, Q′ or G′."""
    if not callable(function):
        raise SpecError(f"{function!r} is not a function: write lambda {', '.join(p.label for p in parameters)}: …")
    own = [variable(f"the {p.label} given", p.sort) for p in parameters]
    term = lift(function(*own), sort)
    if sort is None and term.sort not in (INT, REAL):
        raise SpecError(f"a measure or a bound must be a number, not of sort {term.sort.name}")
    return substitute(term, {v: apart(v, term) for v in (P, Q, G)} | dict(zip(own, parameters, strict=True)))


def formula(function: Callable[..., Like], *parameters: Term) -> Term:
    return filled(function, *parameters, sort=BOOL)


def keeps_value(game: Rewriting, before: Term, after: Term) -> Term:
    """The two positions have one value, or values that are congruent if the game has a `modulo`."""
    old = value_of(game.sequence)(before)
    new = value_of(game.sequence)(after)
    return (new - old) % game.modulo == 0 if game.modulo else new == old


def conserves_value(game: Rewriting) -> Term:
    """Every move keeps the value, and leads from a valid position to a valid one."""
    return implies(all_moves(game).move(P, Q), keeps_value(game, P, Q) & implies(valid(P), valid(Q)))


def ends_within(moves: Moves, bound: Term) -> Term:
    """No game from a position P is longer than `bound`."""
    return implies(valid(P) & moves.plays(P, G), length(G) <= bound)


def bound_in(moves: Moves, statement: Term) -> Term | None:
    """The bound, if the statement says that every game ends. One that mentions the game itself says no such thing."""
    if statement.op == "=>" and statement.args[1].op == "<=":
        bound = statement.args[1].args[1]
        if statement is ends_within(moves, bound) and G not in set(free_variables(bound)):
            return bound
    return None


def throughout(moves: Moves, start: Term, holds: Term) -> Term:
    """`holds`, a formula in P and n, is true of every position that a game from the start on n reaches."""
    return implies((n >= 1) & moves.plays(start, G), substitute(holds, {P: end(start, G)}))


def no_game_longer(moves: Moves, start: Term, bound: Term) -> Term:
    return implies((n >= 1) & moves.plays(start, G), length(G) <= bound)


def from_then_on(least: int, holds: Term, exception: bool) -> Term:
    """`holds`, a formula in n, is true from `least` on. With `exception`, it is false just before."""
    return implies(n >= least, holds) & (negation(substitute(holds, {n: least - 1})) if exception else TRUE)


def _position(game: Rewriting) -> Term:
    return valid(P) if game.ordered else valid(P) & ascending(P)


def always_ends_at(game: Rewriting, final: Term) -> Term:
    """Every finished game from any position P ends at `final`, a term in P."""
    return implies(_position(game) & all_moves(game).finishes(P, G), end(P, G) == final)


def ends_at(game: Rewriting, start: Term, final: Term) -> Term:
    """Every finished game from the start on n ends at `final`, a term in n."""
    return implies((n >= 1) & all_moves(game).finishes(start, G), end(start, G) == final)


def finished_within(game: Rewriting, start: Term, bound: Term, *, above: bool) -> Term:
    """Every finished game from the start on n has at most `bound` moves, or at least."""
    return implies((n >= 1) & all_moves(game).finishes(start, G), length(G) <= bound if above else length(G) >= bound)


def lost_exactly(game: Rewriting, wins: Function, region: Term, lost: Term) -> Term:
    """Of the positions P in the region, the player to move loses just those that meet `lost`."""
    return implies(_position(game) & region, ~wins(P) == lost)


def ends_alike(game: Rewriting) -> Term:
    """Any two finished games from one position end in the same position."""
    moves = all_moves(game)
    return implies(_position(game) & moves.finishes(P, G) & moves.finishes(P, H), end(P, G) == end(P, H))
