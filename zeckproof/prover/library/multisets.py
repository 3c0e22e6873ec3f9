"""Counts in a multiset, and functions that ignore order."""

from functools import cache
from typing import NamedTuple

from zeckproof.kernel.functions import Function, Int, List, define, functions_in
from zeckproof.kernel.terms import (
    Term,
    cons,
    empty,
    head,
    if_,
    implies,
    substitute,
    tail,
    variable,
)
from zeckproof.prover.lemmas import Lemma, lemma, unfold
from zeckproof.prover.library.lists import additive, count_nonnegative, valid_append
from zeckproof.semantics.lists import A, B, C, P, Q, append, ascending, count, is_total, valid, x, y
from zeckproof.semantics.multisets import Search, insert, remove, together, within, without

count_insert = lemma("counting after an insertion", count(y, insert(x, P)) == count(y, P) + if_(x == y, 1, 0)).by(
    induct=P
)
count_remove = lemma(
    "counting after a removal", implies(count(x, P) >= 1, count(y, remove(x, P)) == count(y, P) - if_(x == y, 1, 0))
).by(induct=P)
count_together = lemma("counting after terms are put in", count(y, together(A, P)) == count(y, A) + count(y, P)).by(
    count_insert(x=head(A), P=together(tail(A), P)), induct=A, depth=1
)
count_without = lemma(
    "counting after terms are taken out", implies(within(A, P), count(y, without(A, P)) == count(y, P) - count(y, A))
).by(count_remove(x=head(A), P=without(tail(A), P)), induct=A, cases=[{A: tail(A), y: head(A)}], depth=2)
within_counts = lemma(
    "a list holds each index of a part of it", implies(within(A, P) & (count(y, A) >= 1), count(y, P) >= 1)
).by(induct=A, depth=1)
within_enough = lemma("a list holds as much as a part of it", implies(within(A, P), count(y, P) >= count(y, A))).by(
    count_without(), count_nonnegative(x=y, A=without(A, P)), depth=0
)


@define
def lacking(A: List, P: List) -> Int:
    """An index that A holds more often than P does, if there is one."""
    return if_(empty(A) | (count(head(A), P) < count(head(A), A)), head(A), lacking(tail(A), P))


within_unless = lemma(
    "a part lies within a list unless some index is lacking",
    within(A, P) | (count(lacking(A, P), P) < count(lacking(A, P), A)),
).by(unfold(within(A, P), lacking(A, P), count(lacking(A, P), A)), induct=A, depth=0)

insert_ascends = lemma("insertion keeps the order", implies(ascending(P), ascending(insert(x, P)))).by(induct=P)
remove_ascends = lemma("removal keeps the order", implies(ascending(P), ascending(remove(x, P)))).by(induct=P)
together_ascends = lemma("putting terms in keeps the order", implies(ascending(P), ascending(together(A, P)))).by(
    insert_ascends(x=head(A), P=together(tail(A), P)), induct=A, depth=1
)
without_ascends = lemma("taking terms out keeps the order", implies(ascending(P), ascending(without(A, P)))).by(
    remove_ascends(x=head(A), P=without(tail(A), P)), induct=A, depth=1
)


@define
def difference(P: List, Q: List) -> Int:
    """An index that two ascending lists hold unequally often, if they differ."""
    least = if_(empty(Q) | (~empty(P) & (head(P) < head(Q))), head(P), head(Q))
    return if_(~empty(P) & ~empty(Q) & (head(P) == head(Q)), difference(tail(P), tail(Q)), least)


_none_below = lemma(
    "an ascending list holds nothing below its head", implies(ascending(P) & (x < head(P)), count(x, P) == 0)
).by(induct=P, depth=2)
_where = difference(P, Q)
same_counts = lemma(
    "ascending lists with the same counts are equal",
    implies(ascending(P) & ascending(Q) & (count(_where, P) == count(_where, Q)), P == Q),
).by(
    [(_none_below(x=_where, P=L), count_nonnegative(x=_where, A=tail(L))) for L in (P, Q)],
    induct=P,
    cases=[{P: tail(P), Q: tail(Q)}],
    depth=1,
)

_replaced = together(B, without(A, P))
differing_index = difference(Q, _replaced)
"""If Q is not P with B in place of A, the counts of this index show it."""

replaced_by_counts = lemma(
    "counts tell the result of a replacement",
    implies(
        ascending(P)
        & ascending(Q)
        & within(A, P)
        & (
            count(differing_index, Q) + count(differing_index, A)
            == count(differing_index, P) + count(differing_index, B)
        ),
        Q == _replaced,
    ),
).by(
    same_counts(P=Q, Q=_replaced),
    [without_ascends(), together_ascends(A=B, P=without(A, P))],
    [count_without(y=differing_index), count_together(y=differing_index, A=B, P=without(A, P))],
    depth=0,
)


class Symmetry(NamedTuple):
    taken_out: Lemma
    put_in: Lemma


@cache
def ignores_order(function: Function, place: int) -> Symmetry:
    """Lemmas saying that the list at `place` among the function's arguments is read as a multiset.

    They can be proved for totals, counts and the like, and fail for a function that looks at order.
    """
    others = [variable(f"argument {k}", p.sort) for k, p in enumerate(function.params)]

    def S(items: Term) -> Term:
        return function(*others[:place], items, *others[place + 1 :])

    def same(what: str, a: Term, b: Term, premise: Term | None = None) -> Lemma:
        name = f"{function.name} does not depend on order: {what}"
        return lemma(name, S(a) == S(b) if premise is None else implies(premise, S(a) == S(b)))

    h, rest = head(A), without(tail(A), P)
    removed = same("removal", cons(x, remove(x, P)), P, count(x, P) >= 1).by(induct=P)
    inserted = same("insertion", insert(x, P), cons(x, P)).by(induct=P)
    if is_total(function) or function is valid:  # it splits over two lists, which saves two inductions
        in_two = valid_append if function is valid else additive(function)
        regrouped = [in_two(B=without(A, P)), in_two(A=tail(A), B=rest)]
    else:
        moved = same("moving a term", append(A, cons(x, B)), cons(x, append(A, B))).by(induct=A)
        behind = same("behind other terms", append(A, B), append(A, C), S(B) == S(C)).by(induct=A)
        regrouped = [moved(A=tail(A), x=h, B=remove(h, rest)), behind(A=tail(A), B=cons(h, remove(h, rest)), C=rest)]
    taken_out = same("terms taken out", append(A, without(A, P)), P, within(A, P)).by(
        removed(x=h, P=rest), count_without(A=tail(A), y=h), regrouped, induct=A, depth=2
    )
    put_in = same("terms put in", together(A, P), append(A, P)).by(
        inserted(x=h, P=together(tail(A), P)), induct=A, depth=1
    )
    return Symmetry(taken_out, put_in)


@cache
def search_lemmas(search: Search) -> tuple[Lemma, Lemma]:
    """The item that a search picks fits; and if any item fits, it succeeds."""
    item = search.item
    body = search.body
    folded = functions_in(search.body)
    found = lemma(f"{search.name}: the item found", implies(search.holds(C), substitute(body, {item: search.pick(C)})))
    finds = lemma(f"{search.name}: an item is found", implies((count(item, C) >= 1) & body, search.holds(C)))
    finds.by(count(item, C), induct=C, opaque=[f for f in folded if f is not count], depth=1)
    return found.by(induct=C, opaque=folded, depth=1), finds
