"""A weight with no closed form, for rules that raise the highest index that they touch.

Let g(1) = 0, and let g(i) be the least weight at which every rule that makes the index i gains enough. All else that
such a rule touches is lower, so this is a recursion. For Narayana's rules, 1 + 1 → 2 gives g(2) = 1, then 1 + 2 → 3
gives g(3) = 2, and 1 + 3 → 4 and 2 + 2 → 4 give g(4) = 3.
"""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from typing import Any

from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Rule, Window
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import INT, Term, cons, head, if_, implies, lift, split_offset, substitute, tail, variable
from zeckproof.prover.lemmas import Lemma, lemma, unfold
from zeckproof.prover.lengths.weights import linear
from zeckproof.prover.library.greedy import greedy_facts
from zeckproof.prover.library.sequences import facts_about
from zeckproof.prover.termination.monovariants import products
from zeckproof.semantics.lists import P, length, n, total, valid, x
from zeckproof.semantics.sums import maximum

FAR = 150  # a rule that applies near this value of its variable is taken to go on for ever
NEAR = 12

i = variable("i", INT)


def _instances(rule: Rule) -> dict[int, Window]:
    """By the value of the rule's variable."""
    values = range(1, FAR + 1) if rule.variables else [1]
    windows = {value: rule.at((value,)) for value in values if min(rule.window([value])) >= 1}
    return {value: window for value, window in windows.items() if window}


def _rounded_up(amount: Any, copies: int) -> Any:
    return amount if copies == 1 else (amount + (copies - 1)) // copies


class RecursiveWeight:
    """The least g that each rule raises by its number in `gains`. A rule has a fixed width and one variable at most.

    With `never_falls`, also g(i) ≥ g(i − 1).
    """

    def __init__(self, gains: Mapping[Rule, int], *, never_falls: bool = False) -> None:
        self._gains, self._never_falls = gains, never_falls
        self._instances = {rule: _instances(rule) for rule in gains}
        self._endless = [rule for rule, found in self._instances.items() if max(found, default=0) > FAR - NEAR]
        self.g: Function = Function("g", (i,), INT, self._definition, decreasing=(i,))
        self.total = total("weight", self.g)

    def gained_by(self, rule: Rule) -> Lemma:
        left, right = ([self.g(index) for index in side] for side in (rule.left, rule.right))
        gains = sum(right, lift(0)) >= sum(left, lift(self._gains[rule]))
        stated = lemma(f"the weight that {rule.name} gains", implies(rule.condition, gains))
        return stated.by(unfold(*left, *right), opaque=[self.g], depth=1)

    def at_most(self, F: Recurrence) -> Lemma:
        """For a weight that never falls: no term of a position of value n weighs more than the largest that fits."""
        g, facts, top = self.g, facts_about(F), F.largest(n)
        step = lemma("the next weight is no smaller", g(i - 1) <= g(i)).by(unfold(g(i), g(i - 1)), opaque=[g], depth=1)
        grows = lemma("weights never fall", implies((x >= 0) & (x <= i), g(x) <= g(i))).by(step(), induct=i, depth=0)
        given = (n >= 1) & valid(P) & (facts.value(P) <= n)
        each = lemma("no term outweighs the largest", implies(given, self.total(P) <= length(P) * g(top))).by(
            [grows(x=head(P), i=top), facts.monotone(i=top + 1, j=head(P)), greedy_facts(F).largest_fits()],
            [facts.positive(i=head(P)), facts.value_at_least_length(P=tail(P))],
            induct=P,
            opaque=[g, F.function, F.largest],
            depth=1,
        )
        stated = implies(given, self.total(P) <= n * self.total(cons(top, [])))
        return lemma("the most that a position weighs", stated).by(
            [each(), products(a=n - length(P), b=g(top)), facts.value_at_least_length(), grows(x=0, i=top)],
            [greedy_facts(F).largest_fits(), unfold(g(0), self.total(cons(top, [])), self.total([]))],
            depth=0,
        )

    def _definition(self) -> Term:
        first = self._first_values()
        listed = lift(first[len(first)])
        for index in range(len(first) - 1, 0, -1):
            listed = if_(i <= index, first[index], listed)
        demands = [self._demand(rule) for rule in self._endless]
        if self._never_falls:
            demands.append(self.g(i - 1))
        return if_(i <= len(first), listed, reduce(maximum, demands) if demands else 0)

    def _first_values(self) -> dict[int, int]:
        """As far as any rule is an exception to the recursion."""
        last = 1
        for rule, found in self._instances.items():
            if rule in self._endless:
                fixed = [t.label for t in (*rule.left, *rule.right) if t.op == "const"]
                last = max(last, max(found[min(found)].right) - 1, *fixed)
            else:
                last = max([last, *(max(window.right) for window in found.values())])
        making: dict[int, list[Window]] = {}
        for found in self._instances.values():
            for window in found.values():
                making.setdefault(max(window.right), []).append(window)
        g: dict[int, int] = {}
        for index in range(1, last + 1):
            demands = [g[index - 1]] if self._never_falls and index > 1 else []
            for rule, left, right in making.get(index, ()):
                needed = self._gains[rule] + sum(g[k] for k in left) - sum(g[k] for k in right if k < index)
                demands.append(_rounded_up(needed, right.count(index)))
            g[index] = max(demands, default=0)
        return g

    def _demand(self, rule: Rule) -> Term:
        """The least weight that the rule allows for the index i, when i is the highest that it gives."""
        (v,) = rule.variables
        top = max(split_offset(t)[1] for t in rule.right if t.op != "const")
        needed = Counter(substitute(t, {v: i - top}) for t in rule.left)
        needed.subtract(substitute(t, {v: i - top}) for t in rule.right)
        copies = -needed.pop(i)
        demand = _rounded_up(linear((c, self.g(index)) for index, c in needed.items()) + self._gains[rule], copies)
        values = self._instances[rule]
        if len(values) == FAR + 1 - min(values):
            return lift(demand)
        return if_(substitute(rule.condition, {v: i - top}), demand, 0)


def has_a_recursion(rule: Rule) -> bool:
    """Whether `RecursiveWeight` can serve the rule."""
    if rule.repeats or len(rule.variables) > 1 or max(rule.numbers, default=0) > FAR // 2:
        return False
    return all(max(window.right, default=0) > max(window.left) for window in _instances(rule).values())
