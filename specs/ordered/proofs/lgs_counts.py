"""Which move the LGS makes, in terms of how often each index occurs, and what that move does to the counts.

On a list that is not ascending it switches. On an ascending one, `CASES` gives the rule and its index.
"""

from zeckproof.prelude import *

from ..game import LGS, i, merge, merge_ones, split, split_twos
from ..notation import P, Q, lgs, logic, value
from ..repetition import repeated

(x,) = variables("x", INT)
switches, merges_of_ones, splits, merges = map(logic.only, LGS.priorities)


@define
def lowest_pair(P: List) -> Int:
    """The first index that is followed by its successor, or 0 if none is."""
    return if_(empty(P) | empty(tail(P)), 0, if_(head(tail(P)) == head(P) + 1, head(P), lowest_pair(tail(P))))


# Every rule changes the first of its two terms, so a move is made where P and Q first differ.


@define
def left_of(P: List, Q: List) -> List:
    """The terms left of the move from P to Q."""
    return if_(~empty(P) & (head(P) == head(Q)), cons(head(P), left_of(tail(P), tail(Q))), [])


@define
def right_of(P: List, Q: List) -> List:
    """The terms right of the move from P to Q."""
    return if_(~empty(P) & (head(P) == head(Q)), right_of(tail(P), tail(Q)), tail(P, 2))


LEFT, RIGHT = left_of(P, Q), right_of(P, Q)

# For an ascending P: when the LGS plays each rule, and the rule's index i.
CASES = {
    merge_ones: (count(1, P) >= 2, lift(1)),
    split_twos: ((count(1, P) <= 1) & (repeated(P) == 2), lift(2)),
    split: ((count(1, P) <= 1) & (repeated(P) >= 3), repeated(P)),
    merge: ((count(1, P) <= 1) & (repeated(P) <= 1), lowest_pair(P)),
}


def sides(rule: Rule) -> tuple[list[Term], list[Term]]:
    """The terms that the LGS takes and those that it leaves, when it plays this rule on P."""
    old, new = ([substitute(t, {i: CASES[rule][1]}) for t in side] for side in (rule.left, rule.right))
    return old, new


def applies(rule: Rule) -> Term:
    """The rule, at its index, turns P into Q."""
    old, new = (append(LEFT, cons(*side, RIGHT)) for side in sides(rule))
    return substitute(rule.condition, {i: CASES[rule][1]}) & (old == P) & (new == Q)


def recounts(rule: Rule) -> Term:
    """How often x occurs in Q and how long Q is, if the rule turns P into Q."""
    old, new = sides(rule)
    lost, gained = (sum(if_(t == x, 1, 0) for t in side) for side in (old, new))
    return all_of(
        substitute(rule.condition, {i: CASES[rule][1]}),
        count(x, P) >= lost,
        count(x, Q) == count(x, P) - lost + gained,
        length(Q) == length(P) - len(old) + len(new),
    )


head_is_least = lemma(
    "nothing in an ascending list is below its head",
    implies(ascending(P) & (empty(P) | (x < head(P))), count(x, P) == 0),
).by(induct=P)

repeated_is_largest = lemma("no larger index repeats", implies(count(x, P) >= 2, x <= repeated(P))).by(induct=P)
repeated_repeats = lemma(
    "the largest repeated index repeats", (repeated(P) == 0) | ((repeated(P) >= 1) & (count(repeated(P), P) >= 2))
).by(induct=P)

_twice = [head_is_least(x=head(P), P=tail(P)), count_nonnegative(x=head(P), A=tail(P, 2))]

can_switch = lemma("only an ascending list has no switch", implies(valid(P), switches.can_move(P) == ~ascending(P))).by(
    induct=P
)
can_merge_ones = lemma(
    "two ones in an ascending list are neighbours",
    implies(ascending(P), merges_of_ones.can_move(P) == (count(1, P) >= 2)),
).by(head_is_least(x=1, P=tail(P)), count_nonnegative(x=1, A=tail(P, 2)), induct=P)
can_split = lemma(
    "equal terms of an ascending list are neighbours", implies(ascending(P), splits.can_move(P) == (repeated(P) >= 2))
).by(_twice, induct=P)

_merging_ones = lemma("the leftmost merge of ones", implies(merges_of_ones.move(P, Q), applies(merge_ones))).by(
    induct=P
)
_splitting = lemma(
    "the rightmost split is of the largest repeated index",
    implies(ascending(P) & splits.move(P, Q), applies(split) | ((repeated(P) == 2) & applies(split_twos))),
).by(
    _twice,
    can_split(P=tail(P)),
    repeated_repeats(P=tail(P)),
    head_is_least(x=repeated(tail(P)), P=tail(P)),
    induct=P,
    opaque=[splits.can_move],
)
_merging = lemma("the leftmost merge is of the lowest pair", implies(valid(P) & merges.move(P, Q), applies(merge))).by(
    induct=P
)

_folded: list[Function | Term] = [
    f for kind in (switches, merges_of_ones, splits, merges) for f in (kind.move, kind.can_move)
]
_folded += [valid, ascending, count, repeated, lowest_pair, left_of, right_of, append(P, Q)]

lgs_switches = lemma(
    "the LGS switches while it can", implies(valid(P) & ~ascending(P) & lgs.move(P, Q), switches.move(P, Q))
).by(can_switch(), opaque=_folded)

lgs_applies = lemma(
    "the move of the LGS on an ascending list",
    implies(
        valid(P) & ascending(P) & lgs.move(P, Q), any_of(when & applies(rule) for rule, (when, _) in CASES.items())
    ),
).by(can_switch(), can_merge_ones(), can_split(), _merging_ones(), _splitting(), _merging(), opaque=_folded)

switch_keeps_counts = lemma(
    "a switch keeps the counts", implies(switches.move(P, Q), (count(x, Q) == count(x, P)) & (length(Q) == length(P)))
).by(induct=P)

_pieces = [cons(*side, RIGHT) for rule in CASES for side in sides(rule)]
lgs_recounts = lemma(
    "the counts after a move of the LGS on an ascending list",
    implies(
        valid(P) & ascending(P) & lgs.move(P, Q), any_of(when & recounts(rule) for rule, (when, _) in CASES.items())
    ),
).by(
    lgs_applies(),
    [(count_append(A=LEFT, B=piece), length_append(A=LEFT, B=piece)) for piece in _pieces],
    [count_nonnegative(A=part) for part in (LEFT, RIGHT)],
    opaque=[lgs.move, valid, ascending, repeated, lowest_pair, left_of, right_of, append(P, Q)],
)

lgs_conserves = lemma(
    "a move of the LGS keeps the value", implies(valid(P) & lgs.move(P, Q), valid(Q) & (value(Q) == value(P)))
).follows_from(logic.is_legal(LGS)(), logic.conserves())
