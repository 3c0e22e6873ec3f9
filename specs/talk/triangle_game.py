"""Sperner's lemma. A triangle with corners 0, 1 and 2 is cut into small triangles, and players label their vertices.

Vertices are numbered from 0, and L lists their labels. T lists the small triangles [u, v, w]. A, B and C list the
vertices along the three sides, each side starting where the one before it stops.

Each edge lies on two triangles, or on one and a side. So triangles meet edge to edge. No coordinates appear.
"""

from itertools import product

from zeckproof.prelude import *

from .notation import first, second, third

A, B, C, L, e = variables("A B C L e", LIST)
E, T = variables("E T", LISTS)


@define
def label(L: List, v: Int) -> Int:
    return if_(empty(L), 0, if_(v == 0, head(L), label(tail(L), v - 1)))


@define
def last(A: List) -> Int:
    return if_(empty(A) | empty(tail(A)), head(A), last(tail(A)))


def edge(u: Term, v: Term) -> Term:
    return if_(u <= v, [u, v], [v, u])


@define
def edges(T: Lists) -> Lists:
    """The three edges of every small triangle."""
    u, v, w = first(head(T)), second(head(T)), third(head(T))
    return if_(empty(T), [], cons(edge(u, v), edge(v, w), edge(w, u), edges(tail(T))))


@define
def along(A: List) -> Lists:
    """The edges along a side."""
    return if_(empty(A) | empty(tail(A)), [], cons(edge(first(A), second(A)), along(tail(A))))


@define
def without(E: Lists, e: List) -> Lists:
    """E with its first copy of e taken out, if it has one."""
    return if_(empty(E), E, if_(head(E) == e, tail(E), cons(head(E), without(tail(E), e))))


no_longer = lemma("taking out adds nothing", (length(without(E, e)) >= 0) & (length(without(E, e)) <= length(E)))


@define(measure=length, because=[no_longer(E=tail(E), e=head(E))])
def paired(E: Lists) -> Bool:
    """The edges fall into equal pairs."""
    rest = without(tail(E), head(E))
    return empty(E) | ((rest != tail(E)) & paired(rest))


@define
def only(A: List, L: List, p: Int, q: Int) -> Bool:
    """The vertices A carry no labels but p and q."""
    return empty(A) | (((label(L, head(A)) == p) | (label(L, head(A)) == q)) & only(tail(A), L, p, q))


@define
def three_labels(L: List) -> Bool:
    return empty(L) | ((head(L) >= 0) & (head(L) <= 2) & three_labels(tail(L)))


@define
def complete(T: Lists, L: List) -> Int:
    """How many small triangles carry three different labels."""
    p, q, r = (label(L, vertex(head(T))) for vertex in (first, second, third))
    return if_(empty(T), 0, if_((p != q) & (q != r) & (r != p), 1, 0) + complete(tail(T), L))


# All that is asked of a subdivision: each edge parts a small triangle from another, or from the outside.
sides = [(A, B, 0, 1), (B, C, 1, 2), (C, A, 2, 0)]
subdivision = paired(append(edges(T), along(A), along(B), along(C))) & all_of(
    ~empty(side) & (last(side) == head(following)) for side, following, _, _ in sides
)
by_the_rules = three_labels(L) & all_of((label(L, head(side)) == p) & only(side, L, p, q) for side, _, p, q in sides)


def grid(n: int) -> tuple[dict[Term, object], list[list[int]]]:
    """The triangle cut into n² equal ones, and the labels that each vertex may take."""
    points = [(x, y) for x, y in product(range(n + 1), repeat=2) if x + y <= n]
    up = [[(x, y), (x + 1, y), (x, y + 1)] for x, y in points if x + y < n]
    down = [[(x + 1, y + 1), (x + 1, y), (x, y + 1)] for x, y in points if x + y < n - 1]
    paths = zip(*[((k, 0), (n - k, k), (0, n - k)) for k in range(n + 1)], strict=True)
    shape: dict[Term, object] = {T: tuple(tuple(map(points.index, small)) for small in up + down)}
    shape |= {side: tuple(map(points.index, path)) for side, path in zip((A, B, C), paths, strict=True)}
    return shape, [[p for p, weight in enumerate((n - x - y, x, y)) if weight] for x, y in points]


def as_played(n: int) -> bool:
    """Players label the vertices in any order. Every game ends within the rules and with an odd count."""
    shape, allowed = grid(n)

    def moves(labels: tuple[int | None, ...]) -> list[tuple[int | None, ...]]:
        return [(*labels[:v], p, *labels[v + 1 :]) for v, old in enumerate(labels) if old is None for p in allowed[v]]

    def won(labels: tuple[int | None, ...]) -> bool:
        return bool(evaluate(by_the_rules & (complete(T, L) % 2 == 1), shape | {L: labels}))

    start = tuple(choices[0] if len(choices) == 1 else None for choices in allowed)
    return evaluate(subdivision, shape) and MoveGame(moves).mean_score(start, won) == 1


sperner = lemma(
    "triangle-game", implies(subdivision & by_the_rules, (complete(T, L) % 2 == 1) & (complete(T, L) >= 1))
).example(T=[[0, 1, 2]], A=[0, 1], B=[1, 2], C=[2, 0], L=[0, 1, 2])


def claims(spec: Spec) -> None:
    spec.state(
        "triangle-game",
        """Cut a triangle into small ones, so that each small edge lies on two of them or on one and a side. However
        the vertices are labelled within the rules, an odd number of small triangles carry 0, 1 and 2. So player 1
        always wins.""",
        by=sperner,
        support=exhaustive(as_played, n=range(1, 4)),
        source="talk, Rules for Triangle Game",
        latex=r"\#\{\mathrm{triangles\ labelled\ } 0, 1, 2\} \equiv 1\ (\mathrm{mod}\ 2)",
    )
