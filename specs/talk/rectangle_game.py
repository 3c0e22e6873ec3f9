"""Players take turns to break a piece of an m × n board along a line. Whoever breaks last wins.

A position is a list of pieces [m, n]. A move breaks piece i (from 0) after k rows if `way` is 0, and after
k columns if it is 1.
"""

from itertools import product

from zeckproof.prelude import *

from .notation import first, second

P, G = variables("P G", LISTS)
i, way, k, m, n = variables("i way k m n", INT)


@define
def legal(P: Lists, i: Int, way: Int, k: Int) -> Bool:
    """There is a piece i, and the line lies inside it."""
    m, n = first(head(P)), second(head(P))
    inside = (m >= 1) & (n >= 1) & (k >= 1) & (((way == 0) & (k < m)) | ((way == 1) & (k < n)))
    return ~empty(P) & if_(i == 0, inside, legal(tail(P), i - 1, way, k))


@define
def after(P: Lists, i: Int, way: Int, k: Int) -> Lists:
    """Piece i gives way to its two parts."""
    m, n = first(head(P)), second(head(P))
    broken = if_(way == 0, cons([k, n], [m - k, n], tail(P)), cons([m, k], [m, n - k], tail(P)))
    return if_(empty(P), P, if_(i == 0, broken, cons(head(P), after(tail(P), i - 1, way, k))))


@define
def spare(m: Int, n: Int) -> Int:
    """The squares of a piece beyond its first."""
    return if_((m >= 1) & (n >= 1), m * n - 1, 0)


@define
def breaks_left(P: Lists) -> Int:
    """The monovariant: the number of squares less the number of pieces."""
    return if_(empty(P), 0, spare(first(head(P)), second(head(P))) + breaks_left(tail(P)))


rules = Turns(legal, after)
one_fewer = lemma(
    "a break adds one piece",
    implies(legal(P, i, way, k), (breaks_left(after(P, i, way, k)) == breaks_left(P) - 1) & (breaks_left(P) >= 1)),
)
wins = rules.winning(breaks_left, one_fewer)

duration = lemma(
    "every game takes mn − 1 moves",
    implies((m >= 1) & (n >= 1) & rules.finishes([[m, n]], G), length(G) == m * n - 1),
)
winner = lemma("player 1 wins when mn is even", implies((m >= 1) & (n >= 1), wins([[m, n]]) == (m * n % 2 == 0)))

Pieces = tuple[tuple[int, ...], ...]


def moves(pieces: Pieces) -> list[Pieces]:
    """Turning pieces, reordering them and putting single squares aside changes nothing, and saves positions."""
    choices = [(i, way, k) for i, piece in enumerate(pieces) for way, k in product((0, 1), range(1, max(piece)))]
    options = rules.options(pieces, among=choices)
    return [tuple(sorted(tuple(sorted(piece)) for piece in option if piece != (1, 1))) for option in options]


game = MoveGame(moves)
TALK_WINNERS = {(2, 2): 1, (2, 3): 1, (3, 3): 2, (2, 4): 1, (3, 4): 1, (4, 4): 1, (3, 5): 2}


def as_played(m: int, n: int) -> bool:
    return game.lengths(((m, n),)) == (m * n - 1, m * n - 1) and game.winner(((m, n),)) == 1 + m * n % 2


def as_in_the_talk(board: tuple[int, int]) -> bool:
    return game.winner((board,)) == TALK_WINNERS[board]


def claims(spec: Spec) -> None:
    spec.state(
        "rectangle-game",
        "Breaking an m × n board into squares always takes mn − 1 moves, so player 1 wins exactly when mn is even.",
        by=[duration, winner],
        support=[exhaustive(as_played, m=range(1, 5), n=range(1, 5)), exhaustive(as_in_the_talk, board=TALK_WINNERS)],
        source="talk, Rectangle Game",
        latex=r"\mathrm{player\ 1\ wins} \Leftrightarrow 2 \mid mn",
    )
