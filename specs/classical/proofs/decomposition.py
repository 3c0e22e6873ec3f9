from typing import Any

from zeckproof.prelude import *

from ...ordered.decomposition import Z, existence, spaced, uniqueness
from ...ordered.game import i, merge, merge_ones
from ...ordered.proofs.decomposition import first_terms
from ..decomposition import can_last, games_end_there, none_is_shorter, one_is_that_short, only_final_position
from ..game import game
from ..notation import C, G, P, Q, can_move, logic, m, move, n, plays, value

moves: Any = logic.all  # with the lemmas that only a game on multisets has


@define
def crowded_at(P: List) -> Int:
    """The first index of P that the next one equals or follows directly."""
    return if_(empty(P) | (head(P) + 2 > head(tail(P))), head(P), crowded_at(tail(P)))


def crowded(i: Term) -> Term:
    return (count(i, P) >= 1) & (count(i, P) + count(i + 1, P) >= 2)


_where = crowded_at(P)
_crowded = lemma(
    "an ascending list that is not spaced is crowded",
    implies(valid(P) & ascending(P) & ~spaced(P), (_where >= 1) & crowded(_where)),
).by([count_nonnegative(x=_where + step, A=tail(P, 2)) for step in (0, 1)], induct=P)
_sparse = lemma(
    "a spaced list holds at most one of two consecutive indices",
    implies(spaced(P), ascending(P) & (count(i, P) + count(i + 1, P) <= 1) & ((head(P) <= i) | (count(i, P) == 0))),
).by(induct=P, cases=[{P: tail(P), i: i + 1}])

_next = moves.next(P)
_taken = [
    substitute(rule.left[0], {v: substitute(t, {Q: _next}) for v, t in moves.values(rule).items()})
    for rule in game.rules
]
stuck_when_spaced = lemma(
    "a position has no move exactly when it is spaced", implies(valid(P) & ascending(P), ~can_move(P) == spaced(P))
).by(
    [_crowded(), [moves.applies[rule].at({i: _where}) for rule in game.rules], count_nonnegative(x=_where + 1, A=P)],
    [moves.has_move(), moves.has_a_place(Q=_next), [(_sparse(i=t), count_nonnegative(x=t + 1, A=P)) for t in _taken]],
    opaque=[*moves.internals, moves.next, valid, ascending, spaced, crowded_at],
)
only_final_position.by(
    [stuck_when_spaced(), uniqueness(), existence(n=value(P)), logic.sequence.value_at_least_length()]
)

games_end_there.by(game.automatic("final-position"))
none_is_shorter.by(game.automatic("shortest-at-least"))

_from_ones = lemma(
    "a finished game on n ends with Z(n) terms",
    implies((n >= 1) & logic.finishes(ones(n), G), length(ones(n)) - length(end(ones(n), G)) == n - Z(n)),
).by(
    [games_end_there(P=ones(n)), of_copies(value)(), first_terms(), definition(Z)()],
    [valid_copies(x=1), ascending_copies(x=1), length_copies(x=1)],
)

# The short game counts up to n: it moves one of its m spare ones to a decomposition C, and carries by merging.


def spare(m: Term, C: Term) -> Term:
    return append(ones(m), C)


def can_carry(C: Term) -> Term:
    first, second = head(C), head(tail(C))
    return ~empty(C) & ~empty(tail(C)) & ((second == first + 1) | ((first == 1) & (second == 1)))


def carrying(C: Term) -> Term:
    """Spaced, but for a carry that is due in the first two terms."""
    return valid(C) & (spaced(C) | (can_carry(C) & spaced(tail(C))))


def carried(C: Term) -> Term:
    return cons(head(tail(C)) + 1, tail(C, 2))


_shorter = lemma(
    "a carry removes a term", implies(can_carry(C), (length(carried(C)) == length(C) - 1) & (length(C) >= 1))
).by(length_nonnegative(A=tail(C)))


@define(measure=lambda m, C: (m, length(C)), because=[_shorter()])
def counting_up(m: Int, C: List) -> Lists:
    """The game of merges from m ones and C."""
    merged = cons(spare(m, carried(C)), counting_up(m, carried(C)))
    return if_(can_carry(C), merged, if_(m <= 0, lift([], LISTS), counting_up(m - 1, cons(1, C))))


_spare = lemma(
    "ones in front of a position",
    implies(
        (m >= 0) & valid(C) & ascending(C),
        ascending(spare(m, C))
        & (empty(spare(m, C)) | (head(spare(m, C)) >= 1))
        & (count(i, spare(m, C)) == if_(i == 1, m, 0) + count(i, C)),
    ),
).by(induct=m)
_one_over = lemma("the last spare one", implies(m >= 1, spare(m - 1, cons(1, C)) == spare(m, C))).by(induct=m)
_stays = lemma(
    "counting up keeps its shape",
    implies(carrying(C), ascending(C) & if_(can_carry(C), carrying(carried(C)), spaced(C) & carrying(cons(1, C)))),
).by(_sparse(P=tail(C)), _sparse(P=C), opaque=[count])


def _carry_by(rule: Rule, applies: Term) -> Lemma:
    before, after = spare(m, C), spare(m, carried(C))
    shapes = valid(C) & ascending(C) & valid(carried(C)) & ascending(carried(C))
    return lemma(
        f"a carry by {rule.name} is a move", implies((m >= 0) & shapes & can_carry(C) & applies, move(before, after))
    ).by(
        moves.by_counts(rule, {i: head(C)}, before, after),
        [_spare, count_nonnegative, definition(valid)(P=C)],
        opaque=[*moves.internals, valid, ascending, before, ones(m)],
    )


_twins = head(C) == head(tail(C))
_game, _start = counting_up(m, C), spare(m, C)
_counts_up = lemma(
    "counting up finishes the game, and each move removes a term",
    implies(
        (m >= 0) & carrying(C),
        logic.finishes(_start, _game) & (length(_game) == m + length(C) - length(end(_start, _game))),
    ),
).by(
    [_stays(), _stays(C=carried(C)), _shorter(), _one_over(), stuck_when_spaced(P=C)],
    [_carry_by(merge, ~_twins)(), _carry_by(merge_ones, _twins)()],
    unfold(_game, plays(_start, _game), end(_start, _game), length(_game), length(cons(1, C)), _start, ones(m)),
    induct=(m, length(C)),
    cases=[{C: carried(C)}, {m: m - 1, C: cons(1, C)}],
)
one_is_that_short.by(
    [_counts_up(m=n, C=[]), _from_ones(G=counting_up(n, [])), append_nothing(A=ones(n)), length_copies(x=1)],
    witnessed(can_last)(moves=n - Z(n), G=counting_up(n, [])),
    unfold(valid([]), spaced([]), length([])),
)
