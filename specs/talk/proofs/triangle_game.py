"""Call an edge labelled 0 and 1 a door. Paired edges hold an even number of doors, and the sides an odd number.

So the small triangles hold an odd number between them, and only those with all three labels hold an odd number each.
"""

from zeckproof.prelude import *

from ..notation import first, second, third
from ..triangle_game import (
    A,
    B,
    C,
    E,
    L,
    T,
    along,
    complete,
    e,
    edges,
    label,
    last,
    no_longer,
    only,
    paired,
    sperner,
    three_labels,
    without,
)

(D,), (u, v, p, q) = variables("D", LISTS), variables("u v p q", INT)
no_longer.by(induct=E)


def door(e: Term) -> Term:
    p, q = label(L, first(e)), label(L, second(e))
    return ((p == 0) & (q == 1)) | ((p == 1) & (q == 0))


@define
def odd_doors(E: Lists, L: List) -> Bool:
    """An odd number of the edges E are doors."""
    return ~empty(E) & (door(head(E)) != odd_doors(tail(E), L))


def odd(E: Term) -> Term:
    return odd_doors(E, L)


joined = lemma("doors add", odd(append(D, E)) == (odd(D) != odd(E))).by(induct=D, opaque=[label])
taken_out = lemma("taking out an edge", implies(without(E, e) != E, odd(without(E, e)) == (odd(E) != door(e))))
taken_out.by(induct=E, opaque=[label])
pairs_are_even = lemma("paired edges hold an even number of doors", implies(paired(E), ~odd(E))).by(
    [taken_out(E=tail(E), e=head(E)), no_longer(E=tail(E), e=head(E))],
    induct=length(E),
    cases=[{E: without(tail(E), head(E))}],
    opaque=[label, without],
)

first_side = lemma(
    "the line game: a side of 0s and 1s holds an odd number of doors if its ends differ",
    implies(~empty(A) & only(A, L, 0, 1), odd(along(A)) == ((label(L, head(A)) == 1) != (label(L, last(A)) == 1))),
).by(induct=A, opaque=[label])
other_sides = lemma(
    "a side with 2s holds no door", implies(only(A, L, p, q) & ((p == 2) | (q == 2)), ~odd(along(A)))
).by(induct=A, opaque=[label])

in_range = lemma("a label is 0, 1 or 2", implies(three_labels(L), (label(L, v) >= 0) & (label(L, v) <= 2)))
in_range.by(induct=L)
triangles = lemma(
    "the small triangles hold an odd number of doors if an odd number are complete",
    implies(three_labels(L), (odd(edges(T)) == (complete(T, L) % 2 == 1)) & (complete(T, L) >= 0)),
).by([in_range(v=vertex(head(T))) for vertex in (first, second, third)], induct=T, opaque=[label, three_labels])

parts = [edges(T), along(A), along(B), along(C)]
sperner.by(
    [pairs_are_even(E=append(*parts)), [joined(D=parts[k], E=append(*parts[k + 1 :])) for k in range(3)]],
    [triangles(), first_side(), other_sides(A=B, p=1, q=2), other_sides(A=C, p=2, q=0)],
)
