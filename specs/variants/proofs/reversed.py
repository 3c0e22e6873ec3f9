"""From even counts the opponent copies each move, which makes them even again. From 2·F(i), one move leaves a pair."""

from typing import Any

from zeckproof.prelude import *

from ..reversed import RULES, A, F, P, ends_at_ones, even_counts_lose, evenly, i, logic, n, new_game, twice_a_term

(Q,), (x,) = variables("Q", LIST), variables("x", INT)
moves: Any = logic.all

ends_at_ones.by(new_game().automatic("final-position"), append_nothing(A=ones(n)), opaque=[logic.plays, logic.can_move])


@define
def odd_one(A: List, P: List) -> Int:
    """An index of A that occurs an odd number of times in P, if there is one."""
    return if_(empty(A) | (count(head(A), P) % 2 == 1), head(A), odd_one(tail(A), P))


even_or_odd = lemma("the counts are even, or one is odd", evenly(A, P) | (count(odd_one(A, P), P) % 2 == 1))
even_or_odd.by(induct=A, opaque=[count])
each_even = lemma("each count is even", implies(evenly(A, P), (count(x, A) == 0) | (count(x, P) % 2 == 0)))
each_even.by(unfold(count(x, A)), induct=A, opaque=[count])


def copied(rule: Rule) -> tuple[Lemma, Term]:
    """That a move from even counts can be made again; and the position after both."""
    at = {"i": i} if rule.variables else {}
    first = logic.apply(rule, P, **at)
    again = logic.apply(rule, first.after, **at)
    last, odd = again.after, odd_one(again.after, again.after)
    restored = logic.move(first.after, last) & evenly(last, last)
    return lemma(f"{rule.name} can be copied", implies(evenly(P, P) & first.fits, restored)).by(
        [first, again, even_or_odd(A=last, P=last), [each_even(A=P, x=index) for index in (odd, *rule.left)]],
        opaque=[*moves.internals, evenly, odd_one, ascending],
    ), last


best, hints, replies = logic.best_move(P), list[Hint](), []
for undo in RULES:
    values = {v: substitute(t, {Q: best}) for v, t in moves.values(undo).items()}
    copying, last = copied(undo)
    replies.append(substitute(last, values))
    hints += [copying.at(values), witnessed(logic.wins)(P=best, Q=replies[-1])]
for before, after in [(P, best), *((best, reply) for reply in replies)]:
    hints += [made(P=before, Q=after) for made in (logic.shortens, logic.stays_valid, moves.stays_ascending)]
even_counts_lose.by(
    [hints, unfold(logic.wins(P)), moves.has_a_place(Q=best)],
    induct=logic.longest(P),
    cases=[{P: reply} for reply in replies],
    depth=0,
)
even_counts_lose.example(P=[2, 2])


def leaves_a_pair(when: Term, name: str, start: list[Term | int], **values: Term) -> Hint:
    move = logic.apply(name, start, **values)
    pair = lemma(f"{name} leaves a pair", implies(when, move.fits & (move.after == [i, i])))
    greedy = lemma("the decomposition of twice a term", implies(when, F.greedy(2 * F(i)) == start)).by(
        [
            logic.greedy.unique(P=start),
            [logic.sequence.positive(i=i + k) for k in range(-3, 2)],
            unfold(F(i + 2), F(i)),
        ],
        opaque=[F.decomposition],
    )
    shapes = lemma(
        "both are positions", implies(when, valid(start) & valid([i, i]) & ascending([i, i]) & evenly([i, i], [i, i]))
    )
    return pair(), greedy(), shapes(), logic.wins_by(move)


twice_a_term.by(
    leaves_a_pair(i == 1, "undo merge ones", [2]),
    leaves_a_pair(i == 2, "undo split twos", [1, 3]),
    leaves_a_pair(i >= 3, "undo split", [i - 2, i + 1], i=i),
    even_counts_lose(P=[i, i]),
    depth=0,
)
