"""The monovariants that are tried on every game, and the bound on the length of a game that each gives."""

from functools import cache
from typing import NamedTuple

from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.functions import Function, Int, define
from zeckproof.kernel.terms import INT, Term, if_, lift, variable
from zeckproof.notation.formulas import show
from zeckproof.notation.words import separated
from zeckproof.semantics.lists import P, total
from zeckproof.semantics.sums import prefix_sums_of, value_of

i = variable("i", INT)


class LinearWeight(NamedTuple):
    """slope·i + offset, except that index k + 1 weighs `small[k]`."""

    slope: int
    offset: int
    small: tuple[int, ...] = ()

    @property
    def exceptions(self) -> dict[int, int]:
        return {k: own for k, own in enumerate(self.small, 1) if own != self.slope * k + self.offset}

    def __str__(self) -> str:
        exceptions = ", ".join(f"w({k}) = {own}" for k, own in self.exceptions.items())
        return separated([f"w(i) = {show(self._line(i))}", exceptions], ", except ")

    def _line(self, index: Term) -> Term:
        if self.slope == 0:
            return lift(self.offset)
        return (index if self.slope == 1 else self.slope * index) + self.offset

    def of(self, index: Term) -> Term:
        weight = self._line(index)
        for k, own in self.exceptions.items():
            weight = if_(index == k, own, weight)
        return weight

    @property
    def padding(self) -> int:
        """How many times F(i) must be added to make every weight at least 0, given that F(i) ≥ i."""
        return max(0, -self.slope) + max(0, -self.offset, *(-own for own in self.small))


@cache
def total_weight(F: Recurrence, weight: LinearWeight) -> Function:
    """The weight of a position. A multiple of its value, which no move raises, keeps that at least 0."""

    def padded(index: Term) -> Term:
        return weight.of(index) + weight.padding * F(index) if weight.padding else weight.of(index)

    return total("weight", padded)


class Monovariant(NamedTuple):
    """A total weight that never rises; and where it stays, f, the sum of the prefix sums, falls (-1) or rises (+1)."""

    weight: LinearWeight | None
    direction: int  # of f, or 0 if the weight always falls

    def __str__(self) -> str:
        sums = "f, the sum of the prefix sums, " + ("falls" if self.direction < 0 else "rises towards a bound")
        if self.weight is None:
            return sums
        names = {LinearWeight(0, 1): "the number of terms", LinearWeight(1, 0): "the sum of the indices"}
        weight = names.get(self.weight, f"the total weight, with {self.weight},")
        return f"{weight} falls, or stays while {sums}" if self.direction else f"{weight} falls"

    def tie_break(self, F: Recurrence, position: Term) -> Term:
        """f if it falls, and otherwise the room that is left for it to rise."""
        f = prefix_sums_of(F)(position, 0)
        return f if self.direction < 0 else triangular(value_of(F)(position)) - f

    def bound(self, F: Recurrence) -> Term:
        """On the length of a game from P. A weight and a tie-break are read as the two digits of a number."""
        if self.weight is None:
            return self.tie_break(F, P)
        weight = total_weight(F, self.weight)(P)
        if not self.direction:
            return weight
        return (triangular(value_of(F)(P)) + 1) * weight + self.tie_break(F, P)


@define
def triangular(a: Int) -> Int:
    """1 + 2 + … + a."""
    return if_(a <= 0, 0, a + triangular(a - 1))
