"""On an n × n board, a cell with two or more infected neighbours becomes infected.

A position S lists the infected cells [x, y], with x and y from 1 to n. A move infects one cell.

The claim also shows that cells which are infected at the same moment can be infected in turn.
"""

from itertools import combinations, product

from zeckproof.prelude import *

from .notation import first, second

S, G = variables("S G", LISTS)
n, x, y = variables("n x y", INT)


def on_board(n: Term, x: Term, y: Term) -> Term:
    return (x >= 1) & (x <= n) & (y >= 1) & (y <= n)


def first_cell(S: Term) -> tuple[Term, Term]:
    return first(head(S)), second(head(S))


@define
def listed(S: Lists, x: Int, y: Int) -> Int:
    """How often S lists the cell: 1 if it is infected, and 0 if not."""
    u, v = first_cell(S)
    return if_(empty(S), 0, if_((u == x) & (v == y), 1, 0) + listed(tail(S), x, y))


@define(measure=lambda n, S: S)
def position(n: Int, S: Lists) -> Bool:
    """S lists cells of the board, each once."""
    return empty(S) | (on_board(n, *first_cell(S)) & (listed(tail(S), *first_cell(S)) == 0) & position(n, tail(S)))


@define
def neighbours(S: Lists, x: Int, y: Int) -> Int:
    """How many infected cells share a side with this one."""
    return listed(S, x - 1, y) + listed(S, x + 1, y) + listed(S, x, y - 1) + listed(S, x, y + 1)


@define
def legal(n: Int, S: Lists, x: Int, y: Int) -> Bool:
    """The cell is healthy and has two or more infected neighbours."""
    return on_board(n, x, y) & (listed(S, x, y) == 0) & (neighbours(S, x, y) >= 2)


@define
def after(S: Lists, x: Int, y: Int) -> Lists:
    return cons([x, y], S)


@define
def exposed(G: Lists, S: Lists) -> Int:
    """The sides of the cells G that touch no cell of S."""
    return if_(empty(G), 0, 4 - neighbours(S, *first_cell(G)) + exposed(tail(G), S))


def perimeter(S: Term) -> Term:
    return exposed(S, S)


@define(measure=lambda n, S, G: G)
def at_once(n: Int, S: Lists, G: Lists) -> Bool:
    """S alone infects each of the different cells G, as in one moment of the talk."""
    return empty(G) | (legal(n, S, *first_cell(G)) & (listed(tail(G), *first_cell(G)) == 0) & at_once(n, S, tail(G)))


rules = Turns(legal, after)
never_grows = lemma(
    "the perimeter never grows", implies(rules.plays(n, S, G), perimeter(rules.end(S, G)) <= perimeter(S))
)
one_by_one = lemma("cells that fall at once can fall in turn", implies(at_once(n, S, G), rules.plays(n, S, G)))

Cells = tuple[tuple[int, ...], ...]


def board(n: int) -> Cells:
    return tuple(product(range(1, n + 1), repeat=2))


def game(n: int) -> MoveGame[Cells]:
    return MoveGame(lambda cells: [tuple(sorted(later)) for later in rules.options(n, cells, among=board(n))])


def fence(cells: Cells) -> int:
    """The perimeter counted another way: the unit segments that border exactly one infected cell."""
    segments: set[tuple[int, int]] = set()
    for x, y in cells:
        segments ^= {(2 * x - 1, 2 * y), (2 * x + 1, 2 * y), (2 * x, 2 * y - 1), (2 * x, 2 * y + 1)}
    return len(segments)


def as_played(n: int) -> bool:
    """Every move from every position."""
    moves = game(n).moves
    return all(
        evaluate(perimeter(S), {S: cells}) == fence(cells) >= max(map(fence, moves(cells)), default=0)
        for count in range(n * n + 1)
        for cells in combinations(board(n), count)
    )


def claims(spec: Spec) -> None:
    spec.state(
        "zombie-perimeter",
        """If cells with two or more infected neighbours become infected, one at a time or several at once, the
        perimeter of the infection never grows.""",
        by=[never_grows, one_by_one],
        support=exhaustive(as_played, n=range(1, 4)),
        source="talk, Zombie Infection",
        latex=r"\Delta\,\mathrm{perimeter} = 4 - 2\,(\mathrm{infected\ neighbours}) \leq 0",
    )
