"""Lists read as multisets: taking terms out, and putting terms in."""

from functools import cache
from typing import NamedTuple

from zeckproof.kernel.functions import Bool, Function, Int, List, define
from zeckproof.kernel.terms import (
    BOOL,
    INT,
    Like,
    Term,
    any_of,
    cons,
    empty,
    free_variables,
    head,
    if_,
    substitute,
    tail,
)
from zeckproof.kernel.values import integers
from zeckproof.semantics.lists import C, P, count


@define(measure=lambda x, P: P)
def remove(x: Int, P: List) -> List:
    """P without one copy of x."""
    return if_(empty(P), P, if_(head(P) == x, tail(P), cons(head(P), remove(x, tail(P)))))


@define(measure=lambda x, P: P)
def insert(x: Int, P: List) -> List:
    """P with x put in its place."""
    return if_(empty(P) | (x <= head(P)), cons(x, P), cons(head(P), insert(x, tail(P))))


@define
def within(A: List, P: List) -> Bool:
    """P holds each index of A at least as often as A does."""
    return empty(A) | ((count(head(A), P) >= count(head(A), A)) & within(tail(A), P))


@define
def without(A: List, P: List) -> List:
    """P with the indices of A taken out."""
    return if_(empty(A), P, remove(head(A), without(tail(A), P)))


@define
def together(A: List, P: List) -> List:
    """P with the indices of A put in."""
    return if_(empty(A), P, insert(head(A), together(tail(A), P)))


class Search:
    """That some item of a list makes `body` true, as a function that can be computed.

    `holds(C)` says so, and `pick(C)` is the first such item, or the last. Both take the body's other variables as
    they stand.
    """

    def __init__(self, name: str, item: Term, body: Term, *, last: bool = False) -> None:
        self.name, self.item, self.body = name, item, body
        self._others = [v for v in free_variables(body) if v is not item]
        params = (C, *self._others)
        first = substitute(body, {item: head(C)})
        self._holds = Function(name, params, BOOL, lambda: ~empty(C) & (first | self.holds(tail(C))), decreasing=(C,))
        here = ~self.holds(tail(C)) if last else first
        self._pick = Function(
            f"{name}_at", params, INT, lambda: if_(empty(C) | here, head(C), self.pick(tail(C))), decreasing=(C,)
        )

    def holds(self, items: Term) -> Term:
        return self._holds(items, *self._others)

    def pick(self, items: Term) -> Term:
        return self._pick(items, *self._others)


class Only(NamedTuple):
    """The tag of a function that says that a position holds no indices but these."""

    indices: frozenset[int]


def indices_allowed_by(function: Function) -> frozenset[int]:
    """Those of its tag `Only`. Any other function gives none."""
    return function.tag.indices if isinstance(function.tag, Only) else frozenset()


@cache
def only(indices: frozenset[int]) -> Function:
    def text() -> Term:
        return empty(P) | (any_of(head(P) == index for index in sorted(indices)) & made(tail(P)))

    name = "only_" + "_".join(map(str, sorted(indices)))
    about = "The position holds no other indices."
    made: Function = Function(name, (P,), BOOL, text, decreasing=(P,), about=about)
    return made._mark(Only(indices))


def made_of(position: Like, *indices: int) -> Term:
    """The position holds no indices but these.

    >>> from zeckproof.logic import evaluate
    >>> evaluate(made_of([1, 1, 3], 1, 2))
    False
    """
    return only(frozenset(integers(indices, "the indices", least=1)))(position)
