"""What a position with no move cannot hold, in terms of its counts."""

from functools import cache
from itertools import groupby
from typing import Any, cast

from zeckproof.games.rules import Repeating, Rule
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
    replaced,
    split_offset,
    substitute,
    tail,
    variable,
)
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.prover.moves.last_resort import LastResortPlay
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.moves.ordered import OrderedPlay
from zeckproof.prover.moves.play import RulePlay
from zeckproof.semantics.lists import A, B, P, append, ascending, copies, count, listed, n, valid, x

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


_run_listed = lemma("a run, as copies", run(n, x, B) == append(copies(n, x), B)).by(induct=n)


def fewest(rule: Rule) -> dict[Term, Term]:
    """A position has a move by a rule such as (i,) * m if it has one with m = 1."""
    return dict.fromkeys(rule.multiples, lift(1)) if isinstance(rule, Repeating) else {}


def pattern(rule: Rule) -> list[tuple[Term, Any]] | None:
    """Each index from the lowest on the left to the highest, with its copies. None unless they move together.

    The copies are a number, unless they depend on the index.
    """
    counts, bases = dict[int, Term](), set[Term]()
    for t, times in rule.takes.runs:
        base, offset = (lift(0), t.label) if t.op == "const" else split_offset(t)
        bases.add(base)
        counts[offset] = counts.get(offset, lift(0)) + substitute(times, fewest(rule))
    if len(bases) > 1 or max(counts) - min(counts) > 40:
        return None
    groups = [(base + offset, counts.get(offset, lift(0))) for offset in range(min(counts), max(counts) + 1)]
    return [(index, times.label if times.op == "const" else times) for index, times in groups]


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
        name = f"enough terms for {rule.name}"
        condition = substitute(rule.condition, fewest(rule))
        if isinstance(moves, MultisetPlay):
            holds = all_of(count(index, P) >= times for index, times in groups if lift(times) is not lift(0))
            made = lemma(name, implies(condition & holds, moves.can_move(P)))
            more = [
                moves.unblocked() if rule.last_resort else (),
                moves.held[rule].at(fewest(rule)) if rule.repeats else (),
            ]
            return made.by(moves.applies[rule].at(fewest(rule)), more, opaque=moves.internals)
        written = [index for index, _ in groupby((t for t, _ in rule.takes.runs), id)]
        if written != [id(index) for index, times in groups if lift(times) is not lift(0)]:
            return None
        # In a list the terms must stand side by side, so each index between the two ends needs its exact count.
        low, first = groups[0]
        high, last = groups[-1]
        inner = groups[1:-1]
        holds = (count(low, P) >= first) & (count(high, P) >= last) & all_of(count(i, P) == c for i, c in inner)
        rest = front = run(count(high, P) - last, high, onward(high + 1, P))
        for index, times in reversed(groups):
            front = run(times, index, front)
        hints: list[Hint] = [_runs(x=index) for index, _ in groups]
        hints += [_two_runs(n=last, m=count(high, P) - last, x=high, B=onward(high + 1, P)), self._onward(x=low)]
        if len(groups) > 1:
            hints += [_two_runs(n=count(low, P) - first, m=first, x=low, B=onward(low + 1, P))]
            hints += [self._behind_a_run(n=count(low, P) - first, x=low, B=front)]
        left = substitute(listed(rule.takes, B), {**fewest(rule), B: rest})
        for index, times in groups:
            written_out = range(times + 1) if isinstance(times, int) else ()
            hints += [unfold(run(times - k, index, front.args[2])) for k in written_out]
            hints += [_run_listed(n=times, x=index, B=front.args[2])] if rule.repeats else []
            front = front.args[2]
        if rule.repeats:
            move = cast(OrderedPlay, moves).applies[rule].at({**fewest(rule), A: [], B: rest})
            after = substitute(listed(rule.gives, B), {**fewest(rule), B: rest})
            hints += [move, moves.moved(P=left, Q=after), unfold(append([], left), append([], after))]
        made = lemma(name, implies(ascending(P) & condition & holds, moves.can_move(P)))
        return made.by(hints, unfold(moves.can_move(left)), depth=0)


class StuckAtLast:
    """A list with no move has none by the ordinary rules, and none by those of last resort."""

    def __init__(self, moves: LastResortPlay) -> None:
        self._moves = moves
        self._parts = {part: Stuck(part) for part in moves.parts}
        self.sorted = self._restated(moves.parts[0], self._parts[moves.parts[0]].sorted)

    def _restated(self, part: RulePlay, made: Lemma) -> Lemma:
        stated = replaced(made.statement, {part.can_move(P): self._moves.can_move(P)})
        return lemma(made.name, stated).by(made(), unfold(self._moves.can_move(P)), depth=0)

    @cache
    def unless(self, rule: Rule) -> Lemma | None:
        made = self._parts[part := self._moves.part(rule)].unless(rule)
        return made and self._restated(part, made)


@cache
def stuck_in(moves: RulePlay) -> Stuck | StuckAtLast:
    return StuckAtLast(moves) if isinstance(moves, LastResortPlay) else Stuck(moves)
