"""One proof for every k and c.

A position with no move ascends, holds no index more than c times, and no k consecutive indices c times each. Then its
terms up to S(j) add up to less than S(j + 1), and that is what the greedy choice asks.
"""

from functools import cache
from typing import Any, NamedTuple

from zeckproof.prelude import *

from ..decomposition import greedy_terms
from ..game import Family, i, unordered_game
from ..notation import B, G, P, a, j, n, x


@define(measure=lambda x, P: P)
def onward(x: Int, P: List) -> List:
    """An ascending list, from its first index that is at least x."""
    return if_(empty(P) | (head(P) >= x), P, onward(x, tail(P)))


def run(n: Term, x: Term, B: Term) -> Term:
    return append(copies(n, x), B)


_peel = lemma("the first of n copies", run(n, x, B) == if_(n <= 0, B, cons(x, run(n - 1, x, B))))
_shift = lemma("the last of n copies", implies(n >= 0, run(n, x, cons(x, B)) == run(n + 1, x, B))).by(
    _peel(B=cons(x, B)), _peel(), _peel(n=n + 1), induct=n
)
_runs = lemma(
    "the copies of an index stand together in an ascending list",
    implies(
        ascending(P), (onward(x, P) == run(count(x, P), x, onward(x + 1, P))) & ((head(P) <= x) | (count(x, P) == 0))
    ),
).by([_peel(n=count(x, P), B=onward(x + 1, P)), count_nonnegative(A=tail(P))], induct=P, opaque=[copies, run(n, x, B)])
_from_one = lemma("every index is at least 1", implies(valid(P), onward(1, P) == P))
_scaled = lemma("multiplying an inequality", implies((n <= j) & (a >= 0), n * a <= j * a))


class Legality(NamedTuple):
    crowded: Function
    is_greedy: Lemma


@cache
def _legality(f: Family) -> Legality:
    """What depends on the sequence alone, and so serves the ordered game and the unordered."""
    k, c, S = f.k, f.c, f.S
    facts = unordered_game(k, c).logic.sequence
    value, take = facts.value, greedy_terms(S, facts.positive)

    @define
    def crowded(P: List, *, i: Int) -> Bool:
        """Some index occurs more than c times, or k consecutive ones occur c times each."""
        return (i >= 1) & ((count(i, P) > c) | all_of(count(i + step, P) == c for step in range(k)))

    def up_to(j: Term) -> Term:
        return value(P) - value(onward(j + 1, P))

    legal, held = valid(P) & ascending(P) & ~crowded(P), count(j, P)

    worth = lemma("the value of n copies", implies(n >= 0, value(copies(n, j)) == n * S(j))).by(
        induct=n, opaque=[S.function]
    )
    share = value(copies(held, j))
    shares = lemma(
        "what the copies of one index add",
        implies(
            ascending(P) & (j >= 1),
            (up_to(j) == up_to(j - 1) + share)
            & (share >= 0)
            & all_of(implies(held <= most, share <= most * S(j)) for most in (c - 1, c)),
        ),
    ).by(
        [_runs(x=j), additive(value)(A=copies(held, j), B=onward(j + 1, P)), worth(n=held)],
        [count_nonnegative(x=j, A=P), facts.positive(i=j), _scaled(n=0, j=held, a=S(j))],
        [_scaled(n=held, j=most, a=S(j)) for most in (c - 1, c)],
    )
    last = [j - step for step in range(k)]
    recurrence = lemma(
        "the recurrence, from the start",
        implies(j >= 0, (S(j + 1) == c * sum(map(S, last)) + if_(j < k, 1, 0)) & all_of(S(t) >= 0 for t in last)),
    ).by([(definition(S.function)(i=t), facts.positive(i=t)) for t in (j + 1, *last)])
    # Going down from j, fewer than k indices occur c times before one occurs less often.
    small = lemma(
        "the terms up to S(j) add up to less than S(j + 1)",
        implies(legal & (j >= 0), (up_to(j) >= 0) & (up_to(j) < S(j + 1))),
    ).by(
        [recurrence(), _from_one(), [(shares(j=t), witnessed(crowded)(i=t)) for t in last]],
        induct=j,
        cases=[{j: t - 1} for t in last],
    )

    taken = value(copies(n, j))
    takes_all = lemma(
        "the greedy choice takes every copy",
        implies(
            (j >= 1) & (n >= 0) & (a >= 0) & (a < S(j)),
            (taken >= 0) & (take(a + taken, j, B) == take(a, j - 1, run(n, j, B))),
        ),
    ).by(
        [definition(take)(n=a + taken), definition(copies)(x=j), definition(value)(P=copies(n, j))],
        [_shift(n=n - 1, x=j), _peel(x=j)],
        induct=n,
        cases=[{n: n - 1, B: cons(j, B)}],
    )
    rebuilds = lemma(
        "the greedy choice finds the terms up to S(j)",
        implies(legal & (j >= 0), take(up_to(j), j, onward(j + 1, P)) == P),
    ).by(
        [takes_all(a=up_to(j - 1), n=held, B=onward(j + 1, P)), small(j=j - 1), shares(), _runs(x=j)],
        [count_nonnegative(x=j, A=P), _from_one(), definition(take)(n=0, j=0, B=P)],
        induct=j,
    )
    nothing_beyond = lemma(
        "no index exceeds the value", implies(valid(P), (value(P) >= 0) & ((x <= value(P)) | empty(onward(x, P))))
    ).by(facts.monotone(i=1, j=head(P)), facts.positive(i=1), induct=P, opaque=[S.function])
    is_greedy = lemma(
        "a list that is not crowded is the greedy decomposition", implies(legal, P == take(value(P), value(P), []))
    ).by(rebuilds(j=value(P)), nothing_beyond(x=value(P) + 1), definition(value)(P=[]))
    return Legality(crowded, is_greedy)


def _on_a_multiset(game: Game, f: Family, crowded: Function) -> Hint:
    moves: Any = game.logic.all  # with the lemmas that only a game on multisets has
    where = crowded.witnesses[0](P)
    has_a_move = lemma("a crowded multiset has a move", implies(crowded(P), moves.can_move(P))).by(
        [moves.applies[rule].at({i: where}) for rule in game.rules if rule not in f.merges_from_the_start],
        opaque=moves.internals,
    )
    return has_a_move(), moves.stays_ascending(Q=head(G))


def _on_a_list(game: Game, f: Family, crowded: Function) -> Hint:
    can_move, where = game.logic.can_move, crowded.witnesses[0](P)
    stuck = lemma(
        "a list with no move ascends, and no part of it has a move",
        implies(valid(P) & ~can_move(P), ascending(P) & ~can_move(onward(x, P))),
    ).by(definition(valid)(P=tail(P)), induct=P)

    def peeled(index: Term) -> Hint:
        rest = onward(index + 1, P)
        return _runs(x=index), [_peel(n=count(index, P) - less, x=index, B=rest) for less in range(f.c + 1)]

    too_many = cons(*[where] * (f.c + 1), run(count(where, P) - f.c - 1, where, onward(where + 1, P)))
    in_a_row = cons(*(substitute(t, {i: where}) for t in f.merge.left), onward(where + f.k, P))
    not_crowded = lemma(
        "a list with no move ascends and is not crowded", implies(valid(P) & ~can_move(P), ascending(P) & ~crowded(P))
    ).by(
        [stuck(x=where), definition(crowded)(), [peeled(where + step) for step in range(f.k)]],
        [definition(can_move)(P=front) for front in (too_many, in_a_row)],
    )
    return not_crowded()


def prove_final_position(theorem: Lemma, game: Game, f: Family) -> None:
    crowded, is_greedy = _legality(f)
    logic, after = game.logic, head(G)
    hints = (_on_a_list if game.ordered else _on_a_multiset)(game, f, crowded)
    theorem.by(
        [hints, is_greedy(), logic.conserves(Q=after), definition(logic.plays)(), definition(end)()],
        induct=G,
        cases=[{G: tail(G), P: after}],
    )
