"""The Bergman game (arXiv:2109.00117). An index is any integer i, worth φ to the i, and the start is n copies of 0."""

import re

from zeckproof.prelude import *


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


def new_game() -> Turns:
    def pairs(position: Position) -> list[tuple[int, int]]:
        return [(i, j) for i in sorted(set(position)) for j in (i, i + 1) if j in position]

    return Turns(legal, after, start=lambda n: (0,) * n, among=pairs, show=show, read=read)
