"""The facts about lists that every game needs."""

from functools import cache

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import if_, implies
from zeckproof.prover.lemmas import Lemma, lemma
from zeckproof.semantics.lists import (
    A,
    B,
    C,
    G,
    H,
    P,
    append,
    ascending,
    copies,
    count,
    end,
    length,
    n,
    ones,
    valid,
    weight_in,
    x,
    y,
)


@cache
def additive(function: Function) -> Lemma:
    """For a function made by `total`: the total of A then B is the sum of their totals.

    >>> from zeckproof.logic import total
    >>> additive(total("squares", lambda i: i * i)).statement
    squares(append(A, B)) = squares(A) + squares(B)
    """
    statement = function(append(A, B)) == function(A) + function(B)
    return lemma(f"{function.name} adds over two lists", statement).by(induct=A)


@cache
def of_copies(function: Function) -> Lemma:
    """For a function made by `total`: its value on n ones."""
    statement = implies(n >= 0, function(ones(n)) == n * weight_in(function, 1))
    return lemma(f"{function.name} of n ones", statement).by(induct=n)


@cache
def of_any_copies(function: Function) -> Lemma:
    statement = implies(n >= 0, function(copies(n, x)) == n * weight_in(function, x))
    return lemma(f"{function.name} of n copies", statement).by(induct=n, depth=2)


length_nonnegative = lemma("a length is at least 0", length(A) >= 0).by(induct=A)
moves_nonnegative = lemma("a number of moves is at least 0", length(G) >= 0).by(induct=G)
count_nonnegative: Lemma = lemma("a count is at least 0", count(x, A) >= 0).by(induct=A)

append_nothing = lemma("appending nothing", append(A, []) == A).by(induct=A)
append_associates = lemma("appending associates", append(append(A, B), C) == append(A, B, C)).by(induct=A)
length_append = lemma("lengths add", length(append(A, B)) == length(A) + length(B)).by(induct=A)
count_append = lemma("counts add", count(x, append(A, B)) == count(x, A) + count(x, B)).by(induct=A)
valid_append = lemma("two valid lists", valid(append(A, B)) == (valid(A) & valid(B))).by(induct=A)
moves_append = lemma("numbers of moves add", length(append(G, H)) == length(G) + length(H)).by(induct=G)
end_append = lemma(
    "the end of one game after another", end(P, append(G, H)) == end(end(P, G), H)
).by_induction_on_the_game()

length_copies = lemma("the length of n copies", implies(n >= 0, length(copies(n, x)) == n)).by(induct=n)
count_copies = lemma("counting in n copies", implies(n >= 0, count(y, copies(n, x)) == if_(x == y, n, 0))).by(induct=n)
valid_copies = lemma("copies of an index are valid", implies(x >= 1, valid(copies(n, x)))).by(induct=n)
valid_run = lemma("a run is valid or empty", valid(copies(n, x)) == ((n <= 0) | (x >= 1))).by(induct=n)
ascending_copies = lemma("copies of an index ascend", ascending(copies(n, x))).by(induct=n)
