"""Lists of indices, lists of positions, and the facts about them that every game needs."""

from collections.abc import Callable
from functools import cache

from zeckproof.logic.lemmas import Lemma, lemma
from zeckproof.terms.functions import Bool, Function, Int, List, Lists, define
from zeckproof.terms.syntax import (
    INT,
    LIST,
    LISTS,
    Like,
    Sort,
    Term,
    cons,
    empty,
    free_variables,
    head,
    if_,
    implies,
    lift,
    tail,
    variable,
    variables,
)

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
    return _length(lift(items).sort)(items)


def append(first: Like, *rest: Like) -> Term:
    """The lists, one after another."""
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


def ones(n: Like) -> Term:
    """The usual start: n copies of the first term."""
    return copies(n, 1)


@define(measure=lambda P, G: G)
def end(P: List, G: Lists) -> List:
    """Where a game that starts at P and goes through the positions G stops."""
    return if_(empty(G), P, end(head(G), tail(G)))


@define(measure=lambda x, P: P)
def count(x: Int, P: List) -> Int:
    """How often the index x occurs."""
    return if_(empty(P), 0, if_(head(P) == x, 1, 0) + count(x, tail(P)))


def total(name: str, weight: Callable[[Term], Like]) -> Function:
    """The function that adds up `weight(i)` over the indices i of a position."""
    each = lift(weight(head(P)))
    for stray in [v for v in free_variables(each) if v is not P]:
        raise ValueError(f"the weight of {name} may depend on the index alone, not on {stray}")
    made: Function = Function(name, (P,), each.sort, lambda: if_(empty(P), 0, each + made(tail(P))), decreasing=(P,))
    TOTALS[made] = weight
    return made


TOTALS: dict[Function, Callable[[Term], Like]] = {}


@cache
def additive(function: Function) -> Lemma:
    """For a function made by `total`: the total of A then B is the sum of their totals."""
    statement = function(append(A, B)) == function(A) + function(B)
    return lemma(f"{function.name} adds over two lists", statement).by(induct=A)


@cache
def of_copies(function: Function) -> Lemma:
    """For a function made by `total`: its value on n ones."""
    statement = implies(n >= 0, function(ones(n)) == n * lift(TOTALS[function](lift(1))))
    return lemma(f"{function.name} of n ones", statement).by(induct=n)


length_nonnegative = lemma("a length is at least 0", length(A) >= 0).by(induct=A)
moves_nonnegative = lemma("a number of moves is at least 0", length(G) >= 0).by(induct=G)
count_nonnegative = lemma("a count is at least 0", count(x, A) >= 0).by(induct=A)

append_nothing = lemma("appending nothing", append(A, []) == A).by(induct=A)
append_associates = lemma("appending associates", append(append(A, B), C) == append(A, B, C)).by(induct=A)
length_append = lemma("lengths add", length(append(A, B)) == length(A) + length(B)).by(induct=A)
count_append = lemma("counts add", count(x, append(A, B)) == count(x, A) + count(x, B)).by(induct=A)
valid_append = lemma("two valid lists", valid(append(A, B)) == (valid(A) & valid(B))).by(induct=A)
moves_append = lemma("numbers of moves add", length(append(G, H)) == length(G) + length(H)).by(induct=G)
end_append = lemma("the end of one game after another", end(P, append(G, H)) == end(end(P, G), H)).by(
    induct=G, cases=[{G: tail(G), P: head(G)}]
)

length_copies = lemma("the length of n copies", implies(n >= 0, length(copies(n, x)) == n)).by(induct=n)
count_copies = lemma("counting in n copies", implies(n >= 0, count(y, copies(n, x)) == if_(x == y, n, 0))).by(induct=n)
valid_copies = lemma("copies of an index are valid", implies(x >= 1, valid(copies(n, x)))).by(induct=n)
ascending_copies = lemma("copies of an index ascend", ascending(copies(n, x))).by(induct=n)
