"""Ranges that hold every legal choice of a game by definitions, by a proof, so that play leaves none out.

One proof serves all positions if it can: in a game where k stones are taken from n, that −4 ≤ k ≤ |n| + 4. Otherwise
each position gets a proof of its own.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any

from zeckproof.errors import SpecError
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import INT, LIST, Term, all_of, head, if_, implies, lift, tail
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.lemmas import lemma
from zeckproof.semantics.lists import length

MOST_CHOICES = 1_000_000  # to try at one position
FEW_CHOICES = 2000  # with more than these, a proof for the one position may save time
FIRST_ENTRIES = 4  # of a list that stands for a few numbers, such as [heap, quota]


def ranges_of_choices(legal: Function, *state: Any) -> list[range]:
    """Raises SpecError if no bound is found."""
    if all(number.sort == INT for number in legal.params[len(state) :]):
        general = _by_the_general_bounds(legal, state)
        size = MOST_CHOICES + 1 if general is None else prod(map(len, general))
        if size > FEW_CHOICES and (own := _at_one_position(legal, min(size, MOST_CHOICES), *state)):
            return own
        if general is not None and size <= MOST_CHOICES:
            return general
    raise SpecError(
        f"no bound was found on the legal choices at {', '.join(map(str, state))}: "
        "list the choices to play, as in Turns(legal, after, among=lambda n: [[1], [2]])"
    )


def _by_the_general_bounds(legal: Function, state: Sequence[Any]) -> list[range] | None:
    bounds = _general_bounds(legal, len(state))
    if bounds is None:
        return None
    values = dict(zip(legal.params, state, strict=False))
    return [range(evaluate(low, values), evaluate(high, values) + 1) for low, high in bounds]


def _is_proved(formula: Term, depth: int | None = None) -> bool:
    try:
        return bool(lemma("the legal choices are small", formula).by(depth=depth).theorem())
    except NotProved:
        return False


def _magnitude(number: Term) -> Term:
    return if_(number < 0, -number, number)


def _sizes(state: Sequence[Term]) -> Iterator[Term]:
    """Bounds to try, the smallest first."""
    lists = [v for v in state if v.sort == LIST]
    # That a length is not negative takes an induction. Of its magnitude the solvers see it at once.
    parts = [_magnitude(v) for v in state if v.sort == INT] + [_magnitude(length(v)) for v in lists]
    entries = [_magnitude(head(tail(v, place))) for v in lists for place in range(FIRST_ENTRIES)]
    yield from map(lift, (0, 4, 16))
    yield from (part + 1 for part in parts)
    yield sum(parts, lift(4))
    yield from (entry + 1 for entry in entries)
    yield 4 * sum(parts + entries, lift(4))


@cache
def _general_bounds(legal: Function, constants: int) -> list[tuple[Term, Term]] | None:
    allowed = legal(*legal.params)
    sizes = list(_sizes(legal.params[:constants]))
    bounds = []
    for number in legal.params[constants:]:
        low = next((-size for size in sizes if _is_proved(implies(allowed, number >= -size), depth=2)), None)
        high = next((size for size in sizes if _is_proved(implies(allowed, number <= size), depth=2)), None)
        if low is None or high is None:
            return None
        bounds.append((low, high))
    return bounds


@lru_cache(maxsize=100_000)
def _at_one_position(legal: Function, most: int, *state: Any) -> list[range] | None:
    choice = legal.params[len(state) :]
    size = 4
    while (2 * size + 1) ** len(choice) <= most:
        if _is_proved(implies(legal(*state, *choice), all_of((k >= -size) & (k <= size) for k in choice))):
            return [range(-size, size + 1)] * len(choice)
        size *= 4
    return None
