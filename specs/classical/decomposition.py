"""Every game ends at the Zeckendorf decomposition, and the shortest takes n − Z(n) moves to get there."""

from collections import Counter

from zeckproof.prelude import *

from ..ordered.decomposition import Z, zeckendorf
from ..ordered.game import F
from .game import game
from .notation import G, P, can_move, logic, n, value

only_final_position = lemma(
    "only the Zeckendorf decomposition has no move",
    implies(valid(P) & ascending(P), ~can_move(P) == (P == zeckendorf(value(P)))),
)
games_end_there = lemma(
    "a finished game ends at the Zeckendorf decomposition",
    implies(valid(P) & ascending(P) & logic.finishes(P, G), end(P, G) == zeckendorf(value(P))),
)


@define
def can_last(n: Int, moves: Int, *, G: Lists) -> Bool:
    """Some finished game on n has this many moves."""
    return logic.finishes(ones(n), G) & (length(G) == moves)


def fewest_moves(n: int) -> int:
    return n - len(F.greedy(n))


none_is_shorter = lemma(
    "no finished game is shorter than n − Z(n)",
    implies((n >= 1) & logic.finishes(ones(n), G), length(G) >= n - Z(n)),
)
one_is_that_short = lemma("some game is finished after n − Z(n) moves", implies(n >= 1, can_last(n, n - Z(n))))


def largest_taken(move: Move) -> int:
    return max(Counter(move.position) - Counter(move.next))


def largest_first(position: Position) -> set[int]:
    """The lengths of the games in which every move takes the largest summand that any move could."""
    moves = game.moves(position)
    top = max(map(largest_taken, moves), default=0)
    return {1 + rest for move in moves if largest_taken(move) == top for rest in largest_first(move.next)} or {0}


def claims(spec: Game) -> None:
    spec.state(
        "final-position",
        """A position has no move exactly when it is the Zeckendorf decomposition of its value.
        So every finished game ends there.""",
        source="the talk",
        by=[only_final_position, games_end_there],
    )
    spec.state(
        "shortest-game",
        """No finished game on n is shorter than n − Z(n), where Z(n) counts the terms of the Zeckendorf decomposition,
        and one has that length.""",
        source="the talk, “Games Lengths: I”",
        latex=r"\min |G| = n - Z(n)",
        by=[none_is_shorter, one_is_that_short],
        support=exhaustive(lambda n: game.shortest(n) == fewest_moves(n), n=range(1, 21)),
    )

    @spec.claim(n=range(1, 61), deep=range(1, 301), source="the talk, “Games Lengths: I”")
    def largest_first_is_shortest(n: int) -> object:
        """Always moving on the largest summand that has a move gives a game of n − Z(n) moves, however ties are
        broken."""
        lengths = largest_first(game.position(n))
        return observed(lengths == {fewest_moves(n)}, moves=sorted(lengths))
