"""Players take turns to lay equal coins on a round table, without overlap or overhang. Whoever lays the last wins.

A coin has radius 1 and the table radius R. A position T lists the centres [x, y] of the coins, as real numbers.
A player who always has a reply lays the last coin. That last step is left to the reader: no formula says who wins.

Coins may touch. Games end because a table of radius at most N holds at most 4N² coins.
"""

from itertools import product
from typing import Annotated

from zeckproof.prelude import *

from .notation import first, second

POINTS = list_of(list_of(REAL))
Points = Annotated[Term, POINTS]
T, D, G = variables("T D G", POINTS)
(R, x, y), (N,) = variables("R x y", REAL), variables("N", INT)


@define
def square(x: Real) -> Real:
    return x * x


@define
def on_table(R: Real, x: Real, y: Real) -> Bool:
    return (R >= 1) & (square(x) + square(y) <= square(R - 1))


@define
def apart(x: Real, y: Real, u: Real, v: Real) -> Bool:
    """Coins at (x, y) and (u, v) do not overlap."""
    return square(x - u) + square(y - v) >= 4


@define
def clear(T: Points, x: Real, y: Real) -> Bool:
    """A coin at (x, y) overlaps none of T."""
    return empty(T) | (apart(x, y, first(head(T)), second(head(T))) & clear(tail(T), x, y))


@define
def legal(R: Real, T: Points, x: Real, y: Real) -> Bool:
    return on_table(R, x, y) & clear(T, x, y)


@define
def after(T: Points, x: Real, y: Real) -> Points:
    return cons([x, y], T)


@define
def mirrored(D: Points) -> Points:
    """The devil's moves D, each followed by its image through the centre."""
    x, y = first(head(D)), second(head(D))
    return if_(empty(D), D, cons([x, y], [-x, -y], mirrored(tail(D))))


rules = Turns(legal, after)
table = rules.end(after([], 0, 0), mirrored(D))  # when the devil is next to move

opens = lemma("the centre is free", implies(R >= 1, legal(R, [], 0, 0)))
replies = lemma("the mirror image is free", implies(legal(R, table, x, y), legal(R, after(table, x, y), -x, -y)))
ends = lemma("every game ends", implies((R >= 1) & (R <= N) & rules.plays(R, [], G), length(G) <= 4 * N * N))


def as_played(radius: int) -> bool:
    """The finite game in which centres have whole coordinates: player 1 wins, and can begin at the centre."""
    spots = list(product(range(1 - radius, radius), repeat=2))
    game: MoveGame[tuple[tuple[int, ...], ...]]
    game = MoveGame(lambda coins: [tuple(sorted(later)) for later in rules.options(radius, coins, among=spots)])
    return game.winner(()) == 1 and game.winner(((0, 0),)) == 2


def claims(spec: Spec) -> None:
    spec.state(
        "devilish-coins",
        """On a round table that holds a coin, the first player can take the centre and then mirror each coin through
        it: that reply is always legal. And every game ends.""",
        by=[opens, replies, ends],
        support=exhaustive(as_played, radius=range(1, 4)),
        source="talk, Devilish Coins",
        latex=r"(x, y) \mapsto (-x, -y)",
    )
