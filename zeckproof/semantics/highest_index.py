"""The monovariant for moves that raise the highest index that they touch.

Read the numbers of copies as the digits of a number, in a base that exceeds them all. In base 10, the position
{F1, F1, F3} is 1020, and {F2, F3} is 1100. Such a move raises the number, since it raises the highest digit that it
changes. The base is one more than the value, so the number has a ceiling.
"""

from functools import cache
from typing import NamedTuple

from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.functions import Function, Int, List, define
from zeckproof.kernel.terms import Term, empty, head, if_, tail
from zeckproof.semantics.lists import P
from zeckproof.semantics.monovariants import Monovariant, triangular
from zeckproof.semantics.sums import value_of


@define(measure=lambda base, i: i)
def power(base: Int, i: Int) -> Int:
    """The base to the power i."""
    return if_(i <= 0, 1, base * power(base, i - 1))


@define
def powers(P: List, base: Int) -> Int:
    """The sum of the base to the power i, over the indices i of P."""
    return if_(empty(P), 0, power(base, head(P)) + powers(tail(P), base))


@cache
def headroom_of(F: Recurrence) -> Function:
    @define
    def headroom(P: List) -> Int:
        """How far the sum of the powers lies below its ceiling, in a base that is one more than the value."""
        base = value_of(F)(P) + 1
        return power(base, base) - powers(P, base)

    return headroom


class HighestIndex(NamedTuple):
    """Each move raises the highest index that it touches, or else only reorders terms and moves f, as a switch does."""

    direction: int  # of f, the sum of the prefix sums; 0 if no move only reorders terms

    def __str__(self) -> str:
        rises = "the sum of (v + 1)^i over the indices i, where v is the value, rises towards a bound"
        return f"{rises}, or stays while {Monovariant(None, self.direction)}" if self.direction else rises

    def tie_break(self, F: Recurrence, position: Term) -> Term:
        return Monovariant(None, self.direction).tie_break(F, position)

    def bound(self, F: Recurrence) -> Term:
        """On the length of a game from P. The headroom and the tie-break are read as the two digits of a number."""
        headroom = headroom_of(F)(P)
        if not self.direction:
            return headroom
        return (triangular(value_of(F)(P)) + 1) * headroom + self.tie_break(F, P)
