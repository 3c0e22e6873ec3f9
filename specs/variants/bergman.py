"""The Bergman game (arXiv:2109.00117). An index is any integer i, worth φ to the i, and the start is n copies of 0."""

import re

from zeckproof.prelude import *

from .sources import cite
from .tables import only_at, small_games


@define
def legal(P: List, i: Int, j: Int) -> Bool:
    """The terms i and j can be taken: they are equal, or neighbours."""
    return ((j == i) | (j == i + 1)) & (count(i, P) >= 1) & (count(j, remove(i, P)) >= 1)


@define
def after(P: List, i: Int, j: Int) -> List:
    """(i, i) → (i − 2, i + 1), and (i, i + 1) → (i + 2)."""
    rest = remove(j, remove(i, P))
    return if_(j == i, insert(i - 2, insert(i + 1, rest)), insert(i + 2, rest))


def show(position: Position) -> str:
    return " + ".join(f"φ^{index}" for index in position)


def read(text: str) -> Position:
    """Powers, as in `φ^0 + phi^-2` or `φ⁰ φ⁻²`."""
    plain = text.lower().translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−ϕ", "0123456789--φ")).replace("phi", "φ")
    words = re.sub(r"\s*(\^|\*\*)\s*|[(){}\[\]]", "", plain).replace("+", " ").replace(",", " ").split()
    if not words or not all(re.fullmatch(r"φ(-?\d{1,6})?", word) for word in words):
        raise ZeckproofError(f"{text[:40]!r} is no position of bergman: write powers of φ, as in 'phi^0 phi^0 phi^-2'")
    return tuple(sorted(int(word[1:] or 1) for word in words))


def pairs(position: Position) -> list[tuple[int, int]]:
    return [(i, j) for i in sorted(set(position)) for j in (i, i + 1) if j in position]


def new_game() -> Turns:
    return Turns(legal, after, start=lambda n: (0,) * n, among=pairs, show=show, read=read, name="bergman")


phi = (1 + sqrt(5)) / 2


@define(measure=lambda i: if_(i < 0, -i, i))
def power(i: Int) -> Real:
    """φ to the i, for any integer i. To divide by φ is to multiply by φ − 1."""
    return if_(i == 0, 1, if_(i > 0, phi * power(i - 1), (phi - 1) * power(i + 1)))


(P,), (i, j) = variables("P", LIST), variables("i j", INT)
value = total("value", power)
conserves = lemma("a move keeps the value", implies(legal(P, i, j), value(after(P, i, j)) == value(P)))


def in_base_phi(n: int) -> Position:
    """The indices found by taking the largest power of φ that fits. A number a + b·φ is kept as (a, b)."""
    found, index, (a, b), (p, q) = list[int](), n, (n, 0), (1, 0)
    for _ in range(n):
        p, q = q, p + q
    while (a, b) != (0, 0):
        x, y = 2 * (a - p) + (b - q), b - q  # twice what would be left is x + y·√5
        if x * abs(x) + 5 * y * abs(y) >= 0:
            found, a, b = [index, *found], a - p, b - q
        index, p, q = index - 1, q - p, p
    return tuple(found)


def build() -> Spec:
    game = new_game()
    source = cite(game, "arXiv:2109.00117", "The rules are recalled, and they fit the abstract.")
    game.title = "The Bergman game"
    game.state("conserves-value", "Every move keeps the total value.", by=conserves, source=source)

    @game.claim(n=range(1, 10), deep=range(1, 15), source=source)
    def terminates(n: int) -> bool:
        """Every game on n ends, in fewer than n² moves."""
        return game.longest(n) < n * n

    @game.claim(n=range(1, 10), deep=range(1, 15), source=source, depends_on="terminates")
    def final_position(n: int) -> bool:
        """Every game on n ends at the base-φ expansion of n."""
        return [p for p in game.positions(n) if not game.moves(p)] == [in_base_phi(n)]

    small_games(game, 9, *only_at(1, 3, 4, 6, 9), vary_from=4)
    return game
