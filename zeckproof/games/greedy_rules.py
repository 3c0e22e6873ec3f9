"""The rules of a sequence: each least multiset that is not greedy becomes the greedy decomposition of its value.

A multiset is greedy when, for each t, its terms up to S(t) add up to less than S(t + 1). Read from S(t) downwards, a
least one that is not follows the decomposition of S(t + 1) − 1 for a while, and then has one copy too many. For
1, 2, 3, 4, 6, 9, … and t = 5 we have 8 = 6 + 2, which gives 6 + 6, 6 + 4 and 6 + 3. It also gives 6 + 2 + 2 and
6 + 2 + 1, but those hold a smaller one.

These multisets are listed for many t. If far out they are shifts of one another, each family of shifts is one rule,
and those near the start that fit no family are rules of their own. Nothing here is a proof: the game's claims are.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from zeckproof.errors import InputError
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Position, Rule, indices, rule
from zeckproof.kernel.terms import all_of

FAR = 160  # the highest index that is looked at
SETTLED = 120  # from this index on, the rules must repeat
LOW = 20  # out there, an index up to this one on a right side is taken to stay where it is
LONGEST_PERIOD = 12
MOST_RULES = 200

(i,) = indices("i")


class Exchange(NamedTuple):
    """Both sides ascend."""

    left: Position
    right: Position

    @property
    def span(self) -> int:
        """How many indices the left side stretches across."""
        return self.left[-1] - self.left[0] + 1

    def shifted(self, by: int) -> "Exchange":
        """For one that is far out."""
        right = tuple(index if index <= LOW else index + by for index in self.right)
        return Exchange(tuple(index + by for index in self.left), right)


ByTop = Callable[[int], list[Exchange]]  # by the highest index on the left


def greedy_rules(S: Recurrence, also_across: int = 0) -> list[Rule]:
    """The rules, widest first, for terms that rise from 1. Raises InputError if no finite list is found.

    A multiset that stretches across at most `also_across` indices gets a rule even if it holds a smaller one.

    >>> greedy_rules(Recurrence("S", [1, 2, 3], [1, 0, 1]))[0]
    merge: indices (i, i + 2) → (i + 3)
    """

    @cache
    def exchanges(top: int) -> list[Exchange]:
        return list(_exchanges(S, top, also_across))

    period = next((p for p in range(1, LONGEST_PERIOD + 1) if _repeat(exchanges, p)), None)
    if period is None:
        raise InputError(f"no finite list of rules was found: {_why_not(exchanges)}. Write this game's rules by hand")
    families = [last for top in range(FAR - period + 1, FAR + 1) for last in exchanges(top)]
    members = {last: _members(exchanges, last, period) for last in families}
    covered = {member for family in members.values() for member in family}
    early = [exchange for top in range(1, FAR + 1) for exchange in exchanges(top) if exchange not in covered]
    if len(early) + len(families) > MOST_RULES:
        raise InputError(f"this game would have {len(early) + len(families)} rules, and the limit is {MOST_RULES}")
    merges = sum(len(last.right) == 1 for last in families)
    rules = []
    for span in sorted({exchange.span for exchange in [*early, *families]}, reverse=True):
        rules += [_early_rule(exchange) for exchange in early if exchange.span == span]
        for last in families:
            if last.span == span:
                rules.append(_family_rule(last, members[last][-1].left[0], period, merges))
    return rules


def _exchanges(S: Recurrence, top: int, also_across: int) -> Iterator[Exchange]:
    largest = Counter(S.greedy(S(top + 1) - 1))
    above: Position = ()
    for low in range(top, 0, -1):
        left = (low,) * (largest[low] + 1) + above
        if top - low < also_across or _is_greedy(S, left[:-1]):
            yield Exchange(left, tuple(S.greedy(sum(map(S, left)))))
        above = left[1:]


def _is_greedy(S: Recurrence, position: Position) -> bool:
    total = 0
    for index in position:
        total += S(index)
        if total >= S(index + 1):
            return False
    return True


def _repeat(exchanges: ByTop, period: int) -> bool:
    """Whether far out the exchanges are those of `period` indices earlier, shifted."""
    for top in range(SETTLED, FAR + 1):
        if exchanges(top) != [exchange.shifted(period) for exchange in exchanges(top - period)]:
            return False
    return True


def _why_not(exchanges: ByTop) -> str:
    tops = (FAR // 4, FAR // 2, FAR)
    recent = [[exchange for k in range(LONGEST_PERIOD) for exchange in exchanges(top - k)] for top in tops]
    lefts = [max(len(exchange.left) for exchange in some) for some in recent]
    rights = [max(len(exchange.right) for exchange in some) for some in recent]
    where = "near the indices {}, {} and {}".format(*tops)
    if lefts[0] < lefts[1] < lefts[2]:
        return "the left sides keep growing, to {}, {} and {} terms ".format(*lefts) + where
    if rights[0] < rights[1] < rights[2]:
        return "the right sides keep growing, to {}, {} and {} terms ".format(*rights) + where
    return f"up to the index {FAR}, the least groups of terms that are not greedy fall into no repeating pattern"


def _members(exchanges: ByTop, last: Exchange, period: int) -> list[Exchange]:
    """The shifts of `last`, downwards for as long as they are exchanges."""
    members = []
    for by in range(0, last.left[0], period):
        member = last.shifted(-by)
        if member not in exchanges(member.left[-1]):
            break
        members.append(member)
    return members


def _early_rule(exchange: Exchange) -> Rule:
    kind = "carry" if len(exchange.right) == 1 else "split"
    across = f" across {exchange.span}" if exchange.span > 1 else ""
    return rule(f"{kind}{across} at {exchange.left[0]}", exchange.left, to=exchange.right)


def _family_rule(last: Exchange, least: int, period: int, merges: int) -> Rule:
    """The variable i is the lowest index on the left, and starts at `least`."""
    name = "merge" if len(last.right) == 1 else "split"
    if last.span > 1 and (name == "split" or merges > 1):
        name += f" across {last.span}"
    guards = [i > least - 1] if least > period else []
    if period > 1:
        name += f" at {least % period} mod {period}"
        guards.append(i % period == least % period)
    low = last.left[0]
    right = [index if index <= LOW else i + (index - low) for index in last.right]
    return rule(name, [i + (index - low) for index in last.left], to=right, when=all_of(guards))
