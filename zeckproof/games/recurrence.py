"""A linear recurrence, as numbers and as a function that statements can mention."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, overload

from zeckproof.errors import InputError, SpecError, TooLarge, describe
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function, Int, List, define
from zeckproof.kernel.terms import INT, Term, cons, free_variables, if_, lift, variable
from zeckproof.kernel.values import integer, integers
from zeckproof.notation.formulas import show
from zeckproof.notation.positions import indices_of

LARGEST_INDEX = 10_000  # of a term whose value is written out
INDEX = variable("i", INT)


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Recurrence:
    """A sequence indexed from 1: the terms in `first`, then Σ coefficients[k]·(the term k + 1 back).

    `F(5)` is a number, and `F(i)`, for a variable i, is a formula. Both are 0 below the index 1. The coefficients may
    be a function of the index of the term that they give. It is called once, with the variable i, and numbers and
    proofs both read what it returns.

    >>> F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
    >>> F(5), F.greedy(12)
    (8, (F1, F3, F5))
    """

    name: str
    first: Sequence[int]
    coefficients: Sequence[Any]  # integers; or if it `varies`, also terms in i

    def __init__(
        self, name: str, first: Sequence[int], coefficients: Sequence[int] | Callable[[Term], Sequence[Term | int]]
    ) -> None:
        read = _in_the_index(coefficients) if callable(coefficients) else integers(coefficients, "the coefficients")
        vars(self).update(name=(name := str(name)), first=integers(first, "the first terms"), coefficients=read)
        if not self.varies and not any(self.coefficients):
            raise SpecError(f"{name} needs a coefficient other than 0, as in coefficients=[1, 1]")
        if len(self.first) < len(self.coefficients):
            raise SpecError(f"{name} has {len(self.coefficients)} coefficients: list as many first terms")
        for index in range(1, len(self.first) + 100):
            if self(index) < 1:
                raise SpecError(f"{name}({index}) = {self(index)}, but every term must be positive")

    def __repr__(self) -> str:
        order = len(self.first)
        first = ", ".join(f"{self.name}{k} = {self(k)}" for k in range(1, order + 1))
        more = ", ".join(str(self(order + k)) for k in range(1, 6))
        return f"{first}, and then {self.name}(i) = {self.step}, which gives {more}, …"

    @property
    def step(self) -> str:
        """The right side of the recurrence, as text."""
        parts = [(c, self(INDEX - back)) for back, c in enumerate(self.coefficients, 1)]
        summed: Term | None = None
        for c, earlier in parts:
            if isinstance(c, Term):
                summed = c * earlier if summed is None else summed + c * earlier
            elif c and summed is None:
                summed = c * earlier
            elif c and summed is not None:
                summed = summed + c * earlier if c > 0 else summed - abs(c) * earlier
        return show(lift(0) if summed is None else summed)

    @cached_property
    def varies(self) -> bool:
        """Whether a coefficient depends on the index."""
        return any(isinstance(c, Term) for c in self.coefficients)

    @cached_property
    def _terms(self) -> list[int]:
        return [0, *self.first]

    @cached_property
    def function(self) -> Function:
        return Function(self.name, (INDEX,), INT, lambda: self._definition(INDEX), decreasing=(INDEX,))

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
            return 0  # as in formulas
        if index > LARGEST_INDEX:
            raise TooLarge(f"{self.name}({index}) is past the largest index, {LARGEST_INDEX:,}")
        terms = self._terms
        while (new := len(terms)) <= index:
            factors = [evaluate(c, {INDEX: new}) if isinstance(c, Term) else c for c in self.coefficients]
            term = sum(c * terms[new - 1 - k] for k, c in enumerate(factors))
            if term < 1 and self.varies:
                raise SpecError(f"{self.name}({new}) = {term}, but every term must be positive")
            # Not `append`: if another thread has added this term meanwhile, it is only written again.
            terms[new : new + 1] = [term]
        return terms[index]

    def _definition(self, i: Term) -> Term:
        factors = [(k, c) for k, c in enumerate(map(lift, self.coefficients), 1) if c is not lift(0)]
        earlier = [self(i - k) if c is lift(1) else c * self(i - k) for k, c in factors]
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
        return indices_of(self.name)(sorted(parts))


def _in_the_index(coefficients: Callable[[Term], Sequence[Term | int]]) -> tuple[Term | int, ...]:
    try:
        terms = [lift(c, INT) for c in coefficients(INDEX)]
    except Exception as error:
        raise SpecError(
            "coefficients= must give a list of integer formulas when i is a variable, as lambda i: [i - 1, 1] does; "
            f"write if_(c, a, b) for a choice ({describe(error)})"
        ) from None
    for stray in (v for v in free_variables(*terms) if v is not INDEX):
        raise SpecError(f"a coefficient may depend on the index alone, not on {stray}")
    return tuple(t.label if t.op == "const" else t for t in terms)
