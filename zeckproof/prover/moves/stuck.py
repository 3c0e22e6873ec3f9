"""What a position with no move cannot hold, in terms of its counts."""

from collections import Counter
from functools import cache

from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Int, List, define
from zeckproof.kernel.terms import (
    INT,
    Term,
    all_of,
    cons,
    empty,
    head,
    if_,
    implies,
    lift,
    split_offset,
    tail,
    variable,
)
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.moves.play import RulePlay
from zeckproof.semantics.lists import B, P, ascending, count, n, valid, x

m = variable("m", INT)


@define
def run(n: Int, x: Int, B: List) -> List:
    """n copies of x, then B."""
    return if_(n <= 0, B, cons(x, run(n - 1, x, B)))


@define(measure=lambda x, P: P)
def onward(x: Int, P: List) -> List:
    """An ascending list, from its first index that is at least x."""
    return if_(empty(P) | (head(P) >= x), P, onward(x, tail(P)))


_two_runs = lemma("one run after another", implies((n >= 0) & (m >= 0), run(n, x, run(m, x, B)) == run(n + m, x, B)))
_two_runs.by(induct=n, depth=1)
_runs = lemma(
    "the copies of an index stand together in an ascending list",
    implies(
        ascending(P), (onward(x, P) == run(count(x, P), x, onward(x + 1, P))) & ((head(P) <= x) | (count(x, P) == 0))
    ),
).by(count_nonnegative(A=tail(P)), induct=P)


def pattern(rule: Rule) -> list[tuple[Term, int]] | None:
    """Each index from the lowest on the left to the highest, with its copies. None unless they move together."""
    parts = [(lift(0), t.label) if t.op == "const" else split_offset(t) for t in rule.left]
    copies = Counter(offset for _, offset in parts)
    if len({base for base, _ in parts}) > 1 or max(copies) - min(copies) > 40:
        return None
    return [(parts[0][0] + offset, copies[offset]) for offset in range(min(copies), max(copies) + 1)]


class Stuck:
    def __init__(self, moves: RulePlay) -> None:
        self._moves, can_move = moves, moves.can_move
        self.sorted = lemma("a list with no move ascends", implies(valid(P) & ~can_move(P), ascending(P)))
        self.sorted.by(unfold(valid(tail(P))), induct=P, depth=1)
        behind = lemma("a move further on is a move", implies(can_move(B), can_move(cons(x, B))))
        behind.by(unfold(can_move(cons(x, B))), depth=0)
        self._behind_a_run = lemma("a move behind a run", implies(can_move(B), can_move(run(n, x, B))))
        self._behind_a_run.by(behind(B=run(n - 1, x, B)), induct=n, opaque=[can_move])
        self._onward = lemma("a move from some index on", implies(can_move(onward(x, P)), can_move(P)))
        self._onward.by(behind(x=head(P), B=tail(P)), induct=P, opaque=[can_move])

    @cache
    def unless(self, rule: Rule) -> Lemma | None:
        """That an ascending position with certain counts has a move, by this rule."""
        moves, groups = self._moves, pattern(rule)
        if groups is None:
            return None
        if isinstance(moves, MultisetPlay):
            holds = all_of(count(index, P) >= copies for index, copies in groups if copies)
            made = lemma(f"enough terms for {rule.name}", implies(rule.condition & holds, moves.can_move(P)))
            return made.by(moves.applies[rule].at({}), opaque=moves.internals)
        if list(map(id, rule.left)) != [id(index) for index, copies in groups for _ in range(copies)]:
            return None
        # In a list the terms must stand side by side, so each index between the two ends needs its exact count.
        (low, first), (high, last), inner = groups[0], groups[-1], groups[1:-1]
        holds = (count(low, P) >= first) & (count(high, P) >= last) & all_of(count(i, P) == c for i, c in inner)
        rest = front = run(count(high, P) - last, high, onward(high + 1, P))
        for index, copies in reversed(groups):
            front = run(copies, index, front)
        hints: list[Hint] = [_runs(x=index) for index, _ in groups]
        hints += [_two_runs(n=last, m=count(high, P) - last, x=high, B=onward(high + 1, P)), self._onward(x=low)]
        if groups[1:]:
            hints += [_two_runs(n=count(low, P) - first, m=first, x=low, B=onward(low + 1, P))]
            hints += [self._behind_a_run(n=count(low, P) - first, x=low, B=front)]
        for index, copies in groups:
            hints += [unfold(run(copies - k, index, front.args[2])) for k in range(copies + 1)]
            front = front.args[2]
        made = lemma(f"enough terms for {rule.name}", implies(ascending(P) & rule.condition & holds, moves.can_move(P)))
        return made.by(hints, unfold(moves.can_move(cons(*rule.left, rest))), depth=0)


stuck_in = cache(Stuck)
