"""Coins lie in a row, and the players take turns to pocket one from either end. Their values are real numbers.

A value may be negative. In best play, each player takes the end that gives them most if both go on in the same way.
"""

from itertools import product
from typing import Annotated

from zeckproof.prelude import *

Coins = Annotated[Term, list_of(REAL)]
(C,) = variables("C", list_of(REAL))


@define
def worth(C: Coins) -> Real:
    """The value of all the coins."""
    return if_(empty(C), 0, head(C) + worth(tail(C)))


@define
def but_last(C: Coins) -> Coins:
    """The row without its last coin."""
    return if_(empty(C) | empty(tail(C)), [], cons(head(C), but_last(tail(C))))


shorter = lemma(
    "taking a coin shortens the row",
    implies(~empty(C), (length(but_last(C)) == length(C) - 1) & (length(tail(C)) == length(C) - 1) & (length(C) >= 1)),
)


@define(measure=length, because=[shorter()])
def share(C: Coins) -> Real:
    """What the player to move gets under best play: everything but the opponent's share of the row that is left."""
    left, right = share(tail(C)), share(but_last(C))
    return if_(empty(C), 0, worth(C) - if_(left <= right, left, right))


# The row, what player 1 has pocketed, and whether player 1 is to move.
Table = tuple[tuple[int, ...], int, bool]


def moves(table: Table) -> list[Table]:
    row, pocket, first = table
    ends = [(row[0], row[1:]), (row[-1], row[:-1])] if row else []
    return [(rest, pocket + coin * first, not first) for coin, rest in ends]


def as_played(coins: int) -> bool:
    """On every row of the values 0, 1 and 3, `share` is what the solver finds."""
    game = MoveGame(moves)
    rows = product((0, 1, 3), repeat=coins)
    return all(game.best_score((row, 0, True), lambda end: end[1]) == evaluate(share(C), {C: row}) for row in rows)


half = lemma("coins-on-a-line", implies(length(C) % 2 == 0, 2 * share(C) >= worth(C)))


def claims(spec: Spec) -> None:
    spec.state(
        "coins-on-a-line",
        "With an even number of coins, the first player can secure at least half their total value.",
        by=half,
        support=exhaustive(as_played, coins=range(6), deep=range(8)),
        source="talk, Coins on a line",
        latex=r"\mathrm{share}(c_1, \ldots, c_{2N}) \geq \frac{1}{2}\,(c_1 + \cdots + c_{2N})",
    )
