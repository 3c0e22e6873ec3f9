"""A linear recurrence, as numbers and as a function that statements can mention."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from zeckproof.errors import InputError, SpecError, TooLarge
from zeckproof.kernel.functions import Function, Int, List, define
from zeckproof.kernel.terms import INT, Term, cons, if_, lift, variable
from zeckproof.kernel.values import integer, integers

LARGEST_INDEX = 10_000  # of a term whose value is written out


@dataclass(frozen=True, eq=False, repr=False)
class Recurrence:
    """A sequence indexed from 1: the terms in `first`, then Σ coefficients[k]·(the term k + 1 back).

    `F(5)` is a number. `F(i)`, for a term i, is a term.
    """

    name: str
    first: Sequence[int]
    coefficients: Sequence[int]

    def __post_init__(self) -> None:
        first, coefficients = integers(self.first, "the first terms"), integers(self.coefficients, "the coefficients")
        vars(self).update(name=(name := str(self.name)), first=first, coefficients=coefficients)
        if not any(self.coefficients):
            raise SpecError(f"{name} needs a coefficient other than 0, as in coefficients=[1, 1]")
        if len(self.first) < len(self.coefficients):
            raise SpecError(f"{name} has {len(self.coefficients)} coefficients: list as many first terms")
        for index in range(1, len(self.first) + 100):
            if self(index) < 1:
                raise SpecError(f"{name}({index}) = {self(index)}, but every term must be positive")

    @cached_property
    def _terms(self) -> list[int]:
        return [0, *self.first]

    @cached_property
    def function(self) -> Function:
        i = variable("i", INT)
        return Function(self.name, (i,), INT, lambda: self._definition(i), decreasing=(i,))

    def __repr__(self) -> str:
        return f"Recurrence({self.name!r}, first={list(self.first)}, coefficients={list(self.coefficients)})"

    @overload
    def __call__(self, index: int) -> int: ...
    @overload
    def __call__(self, index: Term) -> Term: ...
    def __call__(self, index: int | Term) -> int | Term:
        if isinstance(index, Term):
            return self.function(index)
        if type(index) is not int:
            index = integer(index, f"an index of {self.name}")
        if index < 1:
            raise InputError(f"{self.name}({index}) does not exist: indices start at 1")
        if index > LARGEST_INDEX:
            raise TooLarge(f"{self.name}({index}) is past the largest index, {LARGEST_INDEX:,}")
        terms = self._terms
        while (new := len(terms)) <= index:
            # Not `append`: if another thread has added this term meanwhile, it is only written again.
            terms[new : new + 1] = [sum(c * terms[new - 1 - k] for k, c in enumerate(self.coefficients))]
        return terms[index]

    def _definition(self, i: Term) -> Term:
        earlier = [self(i - 1 - k) if c == 1 else c * self(i - 1 - k) for k, c in enumerate(self.coefficients) if c]
        body = sum(earlier[1:], earlier[0])
        for index, value in reversed(list(enumerate(self.first, 1))):
            body = if_(i == index, value, body)
        return if_(i < 1, lift(0), body)

    @property
    def increases(self) -> bool:
        """Whether the first terms increase. This picks which lemmas to try; it proves nothing."""
        return all(self(k) < self(k + 1) for k in range(1, len(self.first) + 50))

    def indices_up_to(self, value: int) -> list[int]:
        """The indices of the terms that are at most `value`."""
        found: list[int] = []
        for index in range(1, LARGEST_INDEX + 1):
            if self(index) <= value:
                found.append(index)
            elif index > max(found, default=0) + 2 * len(self.first):
                return found
        raise TooLarge(f"{self.name} has not passed {value} after {LARGEST_INDEX:,} terms")

    @cached_property
    def largest(self) -> Function:
        """This and the two functions below mean what they say if the terms increase from 1."""

        @define
        def largest(n: Int) -> Int:
            """The index of the largest term that is at most n."""
            return if_(n <= 0, 0, if_(self(largest(n - 1) + 1) <= n, largest(n - 1) + 1, largest(n - 1)))

        return largest

    @cached_property
    def take(self) -> Function:
        @define
        def take(n: Int, B: List) -> List:
            """Take the largest term that fits in n for as long as there is one, putting each in front of B."""
            term = self(self.largest(n))
            return if_((term >= 1) & (term <= n), take(n - term, cons(self.largest(n), B)), B)

        return take

    @cached_property
    def decomposition(self) -> Function:
        @define
        def greedy(n: Int) -> List:
            """The greedy decomposition of n, as ascending indices."""
            return self.take(n, [])

        return greedy

    @overload
    def greedy(self, n: int) -> tuple[int, ...]: ...
    @overload
    def greedy(self, n: Term) -> Term: ...
    def greedy(self, n: int | Term) -> tuple[int, ...] | Term:
        """The indices, ascending, found by taking the largest term that fits until n is used up."""
        if isinstance(n, Term):
            if self(1) != 1 or not self.increases:
                raise SpecError(f"the greedy decomposition has a formula only if the terms of {self.name} rise from 1")
            return self.decomposition(n)
        parts, left = [], integer(n, "n")
        for index in sorted(self.indices_up_to(n), key=self, reverse=True):
            copies, left = divmod(left, self(index))
            parts += [index] * copies
        if left:
            raise InputError(f"{n} has no greedy decomposition into terms of {self.name}")
        return tuple(sorted(parts))
