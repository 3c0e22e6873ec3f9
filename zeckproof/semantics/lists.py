"""Lists of indices, and lists of positions."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from zeckproof.errors import InputError
from zeckproof.kernel.functions import Bool, Function, Int, List, Lists, define
from zeckproof.kernel.terms import (
    INT,
    LIST,
    LISTS,
    Like,
    Runs,
    Sort,
    Term,
    cons,
    empty,
    free_variables,
    head,
    if_,
    lift,
    substitute,
    tail,
    variable,
    variables,
)
from zeckproof.notation.formulas import Abbreviation

A, B, C, P, Q = variables("A B C P Q", LIST)
G, H = variables("G H", LISTS)
n, x, y = variables("n x y", INT)


@cache
def _length(sort: Sort) -> Function:
    L = variable("L", sort)
    return Function("length", (L,), INT, lambda: if_(empty(L), 0, 1 + length(tail(L))), decreasing=(L,))


@cache
def _append(sort: Sort) -> Function:
    L, M = variables("L M", sort)
    return Function(
        "append", (L, M), sort, lambda: if_(empty(L), M, cons(head(L), append(tail(L), M))), decreasing=(L,)
    )


def length(items: Like) -> Term:
    """The number of items in a list: the terms of a position, or the moves of a game.

    >>> from zeckproof.logic import evaluate
    >>> evaluate(length([4, 4]))
    2
    """
    return _length(lift(items).sort)(items)


def append(first: Like, *rest: Like) -> Term:
    """The lists, one after another.

    >>> from zeckproof.logic import evaluate
    >>> evaluate(append([1], [2, 3], [5]))
    (1, 2, 3, 5)
    """
    sort = next((t.sort for t in (first, *rest) if isinstance(t, Term)), lift(first).sort)
    return _append(sort)(first, append(*rest)) if rest else lift(first, sort)


@define
def valid(P: List) -> Bool:
    """Every index is at least 1."""
    return empty(P) | ((head(P) >= 1) & valid(tail(P)))


@define
def ascending(P: List) -> Bool:
    """No index is larger than the next."""
    return empty(P) | empty(tail(P)) | ((head(P) <= head(tail(P))) & ascending(tail(P)))


@define
def copies(n: Int, x: Int) -> List:
    """n copies of the index x."""
    return if_(n <= 0, [], cons(x, copies(n - 1, x)))


@define(name="ones")
def _ones(n: Int) -> List:
    """The list of n ones."""
    return copies(n, 1)


copies._mark(Abbreviation(lift(1), _ones))


def listed(runs: Runs, rest: Term | None = None) -> Term:
    """The runs written out, in front of `rest`."""
    for item, times in reversed(runs.runs):
        if times is lift(1):
            rest = cons(item, [] if rest is None else rest)
        else:
            rest = copies(times, item) if rest is None else append(copies(times, item), rest)
    return lift([] if rest is None else rest, LIST)


def ones(n: Like) -> Term:
    """The usual start: n copies of the first term.

    >>> from zeckproof.logic import evaluate
    >>> evaluate(ones(3))
    (1, 1, 1)
    """
    return copies(n, 1)


@define(measure=lambda P, G: G)
def end(P: List, G: Lists) -> List:
    """Where a game that starts at P and goes through the positions G stops."""
    return if_(empty(G), P, end(head(G), tail(G)))


@define(measure=lambda x, P: P)
def count(x: Int, P: List) -> Int:
    """How often the index x occurs."""
    return if_(empty(P), 0, if_(head(P) == x, 1, 0) + count(x, tail(P)))


class Total(NamedTuple):
    """The tag of a function that adds a weight over a position."""

    weight: Callable[[Term], Term]


def total(name: str, weight: Callable[[Term], Like]) -> Function:
    """The function that adds up `weight(i)` over the indices i of a position.

    >>> from zeckproof.logic import evaluate
    >>> evaluate(total("w", lambda i: 2 * i + 1)([1, 3]))
    10
    """
    index = variable("the index given", INT)
    weighed = lift(weight(index))
    for stray in [v for v in free_variables(weighed) if v is not index]:
        raise InputError(f"the weight of {name} may depend on the index alone, not on {stray}")
    each = substitute(weighed, {index: head(P)})
    made: Function = Function(name, (P,), each.sort, lambda: if_(empty(P), 0, each + made(tail(P))), decreasing=(P,))
    return made._mark(Total(lambda i: substitute(weighed, {index: i})))


def is_total(function: Function) -> bool:
    return isinstance(function.tag, Total)


def weight_in(function: Function, index: Like) -> Term:
    """What this index adds to a total."""
    assert isinstance(function.tag, Total)
    return function.tag.weight(lift(index))
