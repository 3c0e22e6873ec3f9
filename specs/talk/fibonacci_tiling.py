"""Squares of sides 1, 1, 2, 3, 5, … are laid in turn to the right of the shape so far and on top of it.

A square holds its left and lower edges but not the other two, so that squares which touch share no point.
"""

from collections import Counter
from itertools import product

from zeckproof.prelude import *

(n,), (x, y) = variables("n", INT), variables("x y", REAL)


@define
def side(n: Int) -> Int:
    """The side of square n, from side(1) = side(2) = 1."""
    return if_(n <= 0, 0, if_(n == 1, 1, side(n - 1) + side(n - 2)))


def corner(n: Term) -> tuple[Term, Term]:
    """The lower left corner of square n."""
    return if_(n % 2 == 0, side(n - 1), 0), if_(n % 2 == 0, 0, side(n - 1))


def within(x: Term, start: Term | int, extent: Term) -> Term:
    return (start <= x) & (x < start + extent)


@define
def layers(n: Int, x: Real, y: Real) -> Int:
    """How many of the first n squares hold the point (x, y)."""
    left, bottom = corner(n)
    return if_(n <= 0, 0, if_(within(x, left, side(n)) & within(y, bottom, side(n)), 1, 0) + layers(n - 1, x, y))


width, height = if_(n % 2 == 0, side(n + 1), side(n)), if_(n % 2 == 0, side(n), side(n + 1))


def as_laid(count: int) -> bool:
    """Lay the squares cell by cell."""
    cells: Counter[tuple[int, int]] = Counter()
    for k in range(1, count + 1):
        left, bottom, size = (evaluate(term, {n: k}) for term in (*corner(n), side(n)))
        cells.update(product(range(left, left + size), range(bottom, bottom + size)))
    return cells == Counter(product(range(evaluate(width, {n: count})), range(evaluate(height, {n: count}))))


tiles = lemma(
    "fibonacci-tiling", implies(n >= 1, layers(n, x, y) == if_(within(x, 0, width) & within(y, 0, height), 1, 0))
)


def claims(spec: Spec) -> None:
    spec.state(
        "fibonacci-tiling",
        """The first n squares of sides 1, 1, 2, 3, 5, … form a rectangle whose sides are two consecutive terms: each
        point of it lies in exactly one square, and no other point lies in any.""",
        by=tiles,
        support=exhaustive(as_laid, count=range(1, 11)),
        source="talk, I Love Rectangles",
        latex=r"s_1 \times s_1,\ \ldots,\ s_n \times s_n \mathrm{\ tile\ } s_n \times s_{n+1}",
    )


# The proof: each square fits the longer side of the rectangle before it.
never_negative = lemma("a side is at least 0", side(n) >= 0).by(induct=n)
tiles.by(
    [definition(layers)(), definition(layers)(n=n - 1), never_negative(), never_negative(n=n - 1)],
    [definition(side)(n=n + step) for step in (-1, 0, 1)],
    induct=n,
)
