"""What each rule does to a total weight, and to the sum of the running totals, as tables that a reader can check."""

from collections import Counter
from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from zeckproof.arguments import symbols
from zeckproof.arguments.sums import (
    ONE,
    NoPencilProof,
    Side,
    Sum,
    added,
    end_of_range,
    i,
    index_variables,
    lowered_once,
    offsets_in,
    recurrence_holds_from,
    shape_of,
    shown,
    simplified,
    sum_of,
    windows_below,
)
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule, Window
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import Term, split_offset, substitute
from zeckproof.notation.prose import Block, Table
from zeckproof.notation.words import in_runs, joined
from zeckproof.prover import reach
from zeckproof.semantics.lists import weight_in

VALUES_SHOWN = 8


def weight_by_cases(total: Function) -> tuple[Term, dict[int, Term]]:
    """The weight of the index i in a total, and the weights of the indices that have their own."""
    usual, own = weight_in(total, i), dict[int, Term]()
    while usual.op == "ite":
        test, then, otherwise = usual.args
        if not (test.op == "=" and test.args[0] is i and test.args[1].op == "const"):
            break
        own.setdefault(test.args[1].label, substitute(then, {i: test.args[1]}))
        usual = otherwise
    return usual, own


class Weight(NamedTuple):
    """The weight of the index i is `usual`, unless it has its `own`. `held` are all the indices of play, if few."""

    F: Recurrence
    letter: str
    usual: Term
    own: dict[int, int]
    held: Collection[int] | None = None

    @staticmethod
    def of(F: Recurrence, letter: str, total: Function, held: Collection[int] | None = None) -> "Weight":
        usual, own = weight_by_cases(total)
        sum_of(F, usual)  # or else it has no formula that we can work with
        return Weight(F, letter, usual, {index: evaluate(weight) for index, weight in own.items()}, held)

    def __call__(self, index: int) -> int:
        return self.own[index] if index in self.own else int(evaluate(self.usual, {i: index}))

    def total(self, position: Position) -> int:
        return sum(copies * self(index) for index, copies in Counter(position).items())

    @property
    def in_words(self) -> str:
        """As in "g(1) = 0, and g(i) = 2i for every other i"."""
        indices = sorted(self.held or self.own)
        cases = [f"${self.letter}({index}) = {number(self(index))}$" for index in indices]
        if self.held:
            return joined(cases)
        usual = f"${self.letter}(i) = {shown(self.F, sum_of(self.F, self.usual))}$"
        return f"{', '.join(cases)}, and {usual} for every other $i$" if cases else usual

    @property
    def first_values(self) -> list[Block]:
        """A table, if the formula needs the sequence's terms."""
        if self.held or not offsets_in(sum_of(self.F, self.usual)):
            return []
        indices = [index for index in range(1, VALUES_SHOWN + 1) if abs(self(index)) < 10**6]
        row = [f"${self.letter}(i)$", *(f"${number(self(index))}$" for index in indices)]
        return [Table(["$i$", *(f"${index}$" for index in indices)], [row])]


def number(value: int) -> str:
    return str(value).replace("-", "−")


class Change(NamedTuple):
    """What one rule adds to a quantity: in some small cases, and at every i from `first_usual` on."""

    rule: Rule
    small: dict[Window, int]
    usual: Sum | None = None  # None if the small cases are all
    first_usual: int = 1

    def times(self, sign: int) -> "Change":
        small = {window: sign * gain for window, gain in self.small.items()}
        return self._replace(small=small, usual=None if self.usual is None else added([(sign, self.usual)]))

    def is_at_least(self, least: int) -> bool:
        """Whether a reader can see so, knowing only that the terms of the sequence are positive."""
        if any(gain < least for gain in self.small.values()):
            return False
        if self.usual is None:
            return True
        if any(many < 0 for part, many in self.usual.items() if part is not ONE):
            return False
        lowest = sum(many * (self.first_usual if part is i else 1) for part, many in self.usual.items())
        return lowest >= least

    def in_words(self, F: Recurrence) -> str:
        each = " (times $m$)" if self.rule.is_unbounded else ""
        usual = None if self.usual is None else shown(F, self.usual)
        by_gain: dict[str, list[int]] = {}
        for window, gain in self.small.items():
            values = self.rule.values_in(window.left)
            value = values[self.rule.variables[0]].label if index_variables(self.rule) else 0
            by_gain.setdefault(number(gain), []).append(value)
        if usual is None and len(by_gain) == 1:
            return f"${next(iter(by_gain))}${each}"
        if by_gain and index_variables(self.rule) > 1:
            return joined([f"${gain}$" for gain in by_gain], "or") + each
        cases = [f"${gain}$ at $i$ = {in_runs(values)}" for gain, values in by_gain.items() if gain != usual]
        if usual is not None:
            cases.append(f"otherwise ${usual}$" if cases else f"${usual}$")
        return "; ".join(cases) + each


def _gain(weight: Weight, window: Window) -> int:
    return weight.total(window.right) - weight.total(window.left)


def change_in_weight(weight: Weight, rule: Rule) -> Change:
    F = weight.F
    shape = shape_of(F, rule)
    if shape.only_reorders:
        return Change(rule, {}, added([]))
    if weight.held:
        if rule.is_unbounded:
            raise NoPencilProof
        return Change(rule, {window: _gain(weight, window) for window in reach.windows(rule, weight.held)})
    if (end := end_of_range(rule)) is not None:
        return Change(rule, {window: _gain(weight, window) for window in windows_below(rule, end)})

    def weighed(index: Term) -> Sum:
        if index.op == "const":
            return added([(weight(index.label), sum_of(F, ONE))])
        return sum_of(F, substitute(weight.usual, {i: index}))

    gives = [(copies, weighed(index)) for index, copies in shape.right]
    takes = [(-copies, weighed(index)) for index, copies in shape.left]
    usual, replaced = simplified(F, added(gives + takes))
    if index_variables(rule) > 1 and not (weight.own or replaced):
        return Change(rule, {}, usual)
    first_usual = max(recurrence_holds_from(F, replaced), max(weight.own, default=0) + 1 - shape.lowest)
    small = {window: _gain(weight, window) for window in windows_below(rule, first_usual)}
    return Change(rule, small, usual, first_usual)


def changes_in_weight(game: Rewriting, weight: Weight) -> list[Change]:
    """Of the rules that can be used."""
    changes = [change_in_weight(weight, rule) for rule in game.rules]
    return [change for change in changes if change.small or change.usual is not None]


def table_of(F: Recurrence, changes: list[Change], head: str) -> Table:
    rows = [[symbols.name(change.rule), symbols.move_if(F, change.rule), change.in_words(F)] for change in changes]
    return Table(["Rule", "Move", head], rows)


def how_to_check(weight: Weight, changes: list[Change]) -> str:
    """A sentence to go with `table_of`, if the reader needs one."""
    worked_out = [change.first_usual for change in changes if change.small and change.usual is not None]
    by_recurrence = not weight.held and offsets_in(sum_of(weight.F, weight.usual))
    formula = "the formula and the recurrence" if by_recurrence else "the formula"
    if worked_out:
        return f" For $i < {max(worked_out)}$, work each entry out with numbers. For larger $i$, use {formula}."
    return " The terms of the sequence cancel, by the recurrence." if by_recurrence else ""


RUNNING_TOTALS = (
    "Let $f(P)$ be the sum of the running totals of $P$: for the values $a, b, c$ it is $a + (a + b) + (a + b + c)$. "
    "A move keeps the value, so it changes no running total outside the terms that it rewrites."
)


def _running_totals(F: Recurrence, side: Side) -> Sum:
    indices = [index for index, copies in side for _ in range(copies)]
    return added((len(indices) - place, sum_of(F, F(index))) for place, index in enumerate(indices))


def _fall_in_f(game: Rewriting, rule: Rule, sign: int) -> Change:
    """f of the left side less f of the right, times `sign`. Raises NoPencilProof unless that is seen to be positive."""
    F = game.sequence
    shape = shape_of(F, rule)
    removed = sum(copies for _, copies in shape.left) - sum(copies for _, copies in shape.right)
    if shape.repeated or sign * removed < 0:
        raise NoPencilProof

    def fall(window: Window) -> int:
        return sign * (sum(accumulate(game.values(window.left))) - sum(accumulate(game.values(window.right))))

    usual = added([(sign, _running_totals(F, shape.left)), (-sign, _running_totals(F, shape.right))])
    if _is_larger_less_smaller(F, rule, usual):
        return Change(rule, {}, usual)
    if (end := end_of_range(rule)) is not None:
        change = Change(rule, {window: fall(window) for window in windows_below(rule, end)})
    else:
        replaced: list[int] = []
        while min(usual.values(), default=0) < 0 and offsets_in(usual) and len(replaced) < 30 and not F.varies:
            replaced.append(offsets_in(usual)[-1])
            usual = lowered_once(F, usual)
        first_usual = recurrence_holds_from(F, replaced)
        change = Change(rule, {window: fall(window) for window in windows_below(rule, first_usual)}, usual, first_usual)
    if not change.is_at_least(1):
        raise NoPencilProof
    return change


def _is_larger_less_smaller(F: Recurrence, rule: Rule, parts: Sum) -> bool:
    """Whether this is S(i) − S(j), where the guard says that i > j, in a sequence that rises."""
    guard = substitute(rule.guard, symbols.renaming(rule))
    if guard.op != "<" or any(split_offset(side)[0].op != "var" for side in guard.args):
        return False
    smaller, larger = guard.args
    return F.increases and parts == {F(larger): 1, F(smaller): -1}


def f_moves_one_way(game: Rewriting, rules: Collection[Rule], *, falls: bool) -> list[Block]:
    """Why each of these rules lowers f, or raises it. The value must be known to be kept."""
    if not game.ordered:
        raise NoPencilProof
    changes = [_fall_in_f(game, rule, 1 if falls else -1) for rule in rules]
    if falls:
        words = (
            "No rule below lengthens the list, so $f$ falls at least as much as it would if those terms stood alone."
        )
    else:
        words = "No rule below shortens the list, so $f$ rises at least as much as it would if those terms stood alone."
    table = table_of(game.sequence, changes, f"{'Fall' if falls else 'Rise'} in $f$")
    return [
        f"{RUNNING_TOTALS} {words} The table gives that amount, simplified by the recurrence. It is positive.",
        table,
    ]
