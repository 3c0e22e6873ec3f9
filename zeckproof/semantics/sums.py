"""Sums of a sequence's terms over a position."""

from functools import cache

from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.functions import Function, Int, List, define
from zeckproof.kernel.terms import empty, head, if_, tail
from zeckproof.semantics.lists import total


@define(name="max")
def maximum(a: Int, b: Int) -> Int:
    """The larger of two numbers."""
    return if_(a >= b, a, b)


@cache
def value_of(F: Recurrence) -> Function:
    return total("value", F)


@cache
def prefix_sums_of(F: Recurrence) -> Function:
    @define
    def prefix_sums(P: List, a: Int) -> Int:
        """The sum of the running totals of P, counted on from a. Carrying a keeps the arithmetic linear."""
        return if_(empty(P), 0, a + F(head(P)) + prefix_sums(tail(P), a + F(head(P))))

    return prefix_sums
