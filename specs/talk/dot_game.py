"""The dot game is Chomp. A move colours a dot and every dot above it or to its right; whoever colours last loses.

A position lists how many dots are left in each row. A move names the dot in row i and column j, both from 0.
"""

from itertools import product

from zeckproof.prelude import *

(P,), (i, j, m, n) = variables("P", LIST), variables("i j m n", INT)


@define
def legal(P: List, i: Int, j: Int) -> Bool:
    """The dot is still there."""
    return ~empty(P) & (i >= 0) & (j >= 0) & if_(i == 0, j < head(P), legal(tail(P), i - 1, j))


@define
def after(P: List, i: Int, j: Int) -> List:
    """Rows from i on keep at most j dots."""
    return if_(empty(P), P, cons(if_((i <= 0) & (j < head(P)), j, head(P)), after(tail(P), i - 1, j)))


@define
def dots(P: List) -> Int:
    """How many dots are left."""
    return if_(empty(P), 0, if_(head(P) > 0, head(P), 0) + dots(tail(P)))


rules = Turns(legal, after)
fewer_dots = lemma(
    "a move colours a dot", implies(legal(P, i, j), (dots(after(P, i, j)) >= 0) & (dots(after(P, i, j)) < dots(P)))
)
wins = rules.winning(dots, fewer_dots, misere=True)


def moves(rows: tuple[int, ...]) -> list[tuple[int, ...]]:
    return rules.options(rows, among=product(range(len(rows)), range(max(rows))))


game = MoveGame(moves)


def as_played(m: int, n: int) -> bool:
    return game.winner((n,) * m, misere=True) == (2 if m == n == 1 else 1)


first_player_wins = lemma("dot-game", implies((m >= 1) & (n >= 1), wins(copies(m, n)) == ((m > 1) | (n > 1))))


def claims(spec: Spec) -> None:
    spec.state(
        "dot-game",
        "Player 1 wins the dot game (Chomp) on every m × n rectangle but 1 × 1.",
        by=first_player_wins,
        support=exhaustive(as_played, m=range(1, 5), n=range(1, 6), deep={"m": range(1, 7), "n": range(1, 8)}),
        source="talk, Winning Strategy",
        latex=r"\mathrm{player\ 1\ wins} \Leftrightarrow mn > 1",
    )
