"""A turn raises the top index by at most 1, and a game ends at the decomposition of n, whose top index is k.

For a game of just k − 1 turns, go backwards from the decomposition. Undo, all at once, the merges that made the copies
of the top index. That lowers the top index by 1, and after k − 1 such steps only ones are left.
"""

from typing import Any

from zeckproof.prelude import *

from ..accelerated import RULES, F, G, P, Q, game, lasts, n, none_is_shorter, one_is_that_short

logic = game.logic
moves: Any = logic.all
A, B = variables("A B", LIST)
k, x = variables("k x", INT)
value, greedy = logic.value, F.greedy(n)


def larger(one: Term, other: Term | int) -> Term:
    return if_(one >= other, one, other)


@define
def top(P: List) -> Int:
    """The highest index, or 0 if there is none."""
    return if_(empty(P), 0, larger(head(P), top(tail(P))))


top_occurs = lemma("the top index occurs", (top(P) == 0) | ((top(P) >= 1) & (count(top(P), P) >= 1))).by(
    count_nonnegative(x=head(P), A=tail(P)), induct=P, depth=1
)
none_above = lemma("no index is above the top", implies(count(x, P) >= 1, x <= top(P))).by(induct=P, depth=1)
top_append = lemma("the top of two lists", top(append(A, B)) == larger(top(A), top(B))).by(top_occurs(P=B), induct=A)
top_copies = lemma("the top of a run", top(copies(n, x)) == if_(n <= 0, 0, larger(x, 0))).by(induct=n)
top_greedy = lemma("the top of the decomposition", implies(n >= 1, top(greedy) == logic.largest(n))).by(
    [logic.greedy.extremes(x=top(greedy)), logic.greedy.extremes(x=logic.largest(n)), logic.greedy.largest_fits()],
    [top_occurs(P=greedy), none_above(x=logic.largest(n), P=greedy)],
    depth=0,
)

is_position = valid(P) & ascending(P)
ends_greedy = lemma(
    "a game ends at the decomposition", implies(is_position & logic.finishes(P, G), end(P, G) == F.greedy(value(P)))
).by(game.automatic("final-position"), depth=0)
start = [valid_copies(x=1), ascending_copies(x=1), of_copies(value)(), logic.sequence.first_terms()]

# No game is shorter.

one_up = lemma("a turn raises the top by 1 at most", implies(logic.move(P, Q), top(Q) <= top(P) + 1)).by(
    logic.each_rule(top_append, top_copies, opaque=[top])
)
climbs = lemma(
    "a game raises the top by its length at most", implies(logic.plays(P, G), top(end(P, G)) <= top(P) + length(G))
)
climbs.by_induction_on_the_game(one_up(Q=head(G)), unfold(logic.plays(P, G), end(P, G), length(G)), depth=0)
none_is_shorter.by(climbs(P=ones(n)), ends_greedy(P=ones(n)), start, top_copies(x=1), top_greedy(), depth=0)

# Some game is that short.


@define
def reached(P: List, k: Int, *, G: Lists) -> Bool:
    """Some game of k turns leads to P from ones alone."""
    first = ones(value(P))
    return logic.plays(first, G) & (end(first, G) == P) & (length(G) == k)


way = reached.witnesses[0]
one_more = lemma("one more turn", implies(reached(P, k) & logic.move(P, Q), reached(Q, k + 1)))
last_turn = cons(Q, lift([], LISTS))
one_more.by(
    [unfold(reached(P, k)), witnessed(reached)(P=Q, k=k + 1, G=append(way(P, k), last_turn)), logic.conserves()],
    [made(P=ones(value(P)), G=way(P, k), H=last_turn) for made in (moves.plays_append, end_append)],
    moves_append(G=way(P, k), H=last_turn),
    opaque=[logic.move, value, copies, valid, reached],
    depth=1,
)

merge, merge_ones = (next(rule for rule in RULES if rule.name == name) for name in ("merge", "merge ones"))
backwards = Game("backwards", F, ordered=False, rules=reversed_rules([merge, merge_ones]))


def undoing(rule: Rule, back: Rule, case: Term, values: dict[str, Term]) -> tuple[Term, Lemma]:
    """The position before the merges that made the top index k, and the lemma that says so."""
    undone = backwards.logic.apply(back, P, **values)
    earlier = undone.after
    at = {variables(name, INT)[0]: term for name, term in values.items()}
    given = is_position & (top(P) == k) & case
    held: Any = backwards.logic.all
    fits = lemma(f"{rule.name} can be undone", implies(given, undone.fits))
    fits.by(top_occurs(), held.held[back].at(at), depth=0)
    stated = valid(earlier) & ascending(earlier) & (top(earlier) == k - 1) & logic.move(earlier, P)
    return earlier, lemma(f"the position before {rule.name}", implies(given, stated)).by(
        [fits(), undone, backwards.logic.stays_valid(Q=earlier), count_copies, count_append],
        [moves.by_counts(rule, at, earlier, P), moves.held[rule].at({**at, P: earlier})],
        [top_occurs(), top_occurs(P=earlier), none_above(x=top(earlier)), none_above(x=k - 1, P=earlier)],
        count_nonnegative,
        opaque=[top, count, valid, ascending, copies, append(A, B), *moves.internals, *held.internals],
        depth=2,
    )


steps = [
    undoing(merge, backwards.rules[0], k >= 3, {"i": k - 2, "m": count(k, P)}),
    undoing(merge_ones, backwards.rules[1], k == 2, {"m": count(k, P)}),
]
only_ones = lemma(
    "a position with no higher index is ones",
    implies(valid(P) & (top(P) <= 1), (P == ones(value(P))) & (value(P) >= 0)),
).by(logic.sequence.first_terms(), induct=P, opaque=[F.function], depth=1)
no_turns = lift([], LISTS)
every_position = lemma(
    "a position with the top k is reached in k − 1 turns",
    implies(is_position & (top(P) == k) & (k >= 1), reached(P, k - 1)),
).by(
    [(before(), one_more(P=earlier, Q=P, k=k - 1 - 1)) for earlier, before in steps],
    [only_ones(), witnessed(reached)(k=k - 1, G=no_turns)],
    unfold(logic.plays(ones(value(P)), no_turns), end(ones(value(P)), no_turns), length(no_turns)),
    induct=k,
    cases=[{P: earlier, k: k - 1} for earlier, _ in steps],
    depth=0,
)

onward = moves.next(P)
ends_later = lemma(
    "the decomposition lies ahead of a position with a move",
    implies(is_position & logic.can_move(P), logic.longest(F.greedy(value(P))) < logic.longest(P)),
).by(
    [moves.has_move(), logic.shortens(Q=onward), logic.conserves(Q=onward), moves.stays_ascending(Q=onward)],
    [ends_greedy(P=onward, G=no_turns), unfold(logic.plays(onward, no_turns), end(onward, no_turns))],
    induct=logic.longest(P),
    cases=[{P: onward}],
    depth=0,
)
turns = logic.largest(n) - 1
one_is_that_short.by(
    [every_position(P=greedy, k=logic.largest(n)), top_greedy(), logic.greedy.exists(), logic.greedy.largest_fits()],
    [ends_later(P=greedy), unfold(reached(greedy, turns)), witnessed(lasts)(k=turns, G=way(greedy, turns))],
    depth=0,
)
