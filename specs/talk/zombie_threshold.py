"""How many infected cells it takes to infect a whole n × n board, under the rules of zombie_perimeter.py."""

from itertools import combinations

from zeckproof.prelude import *

from .zombie_perimeter import G, S, board, game, listed, n, on_board, position, rules, x, y


@define
def healthy_in_row(k: Int, y: Int, S: Lists) -> Int:
    """The healthy cells among the first k of row y."""
    return if_(k <= 0, 0, if_(listed(S, k, y) == 0, 1, 0) + healthy_in_row(k - 1, y, S))


@define
def healthy_in_rows(k: Int, n: Int, S: Lists) -> Int:
    """The healthy cells in the first k rows of the board."""
    return if_(k <= 0, 0, healthy_in_row(n, k, S) + healthy_in_rows(k - 1, n, S))


def healthy(n: Term, S: Term) -> Term:
    return healthy_in_rows(n, n, S)


@define
def diagonal(n: Int) -> Lists:
    return if_(n <= 0, [], cons([n, n], diagonal(n - 1)))


too_few = lemma(
    "fewer than n cells leave a cell healthy",
    implies(position(n, S) & (length(S) < n) & rules.plays(n, S, G), healthy(n, rules.end(S, G)) >= 1),
)
stops = lemma("the infection stops spreading", implies(rules.plays(n, S, G), length(G) <= healthy(n, S)))
diagonal_suffices = lemma(
    "the diagonal infects every cell",
    implies(rules.finishes(n, diagonal(n), G) & on_board(n, x, y), listed(rules.end(diagonal(n), G), x, y) >= 1),
)


def as_played(n: int) -> bool:
    reached = game(n).positions
    diagonal = tuple((k, k) for k in range(1, n + 1))
    return board(n) in reached(diagonal) and all(board(n) not in reached(few) for few in combinations(board(n), n - 1))


def claims(spec: Spec) -> None:
    spec.state(
        "zombie-threshold",
        """Fewer than n cells cannot infect a whole n × n board. The n cells of the diagonal do: the infection always
        stops spreading, and from the diagonal it stops only when it has every cell.""",
        by=[too_few, stops, diagonal_suffices],
        support=exhaustive(as_played, n=range(1, 4), deep=range(1, 5)),
        source="talk, Zombie Infection",
        latex=r"\mathrm{perimeter} \leq 4(n - 1) < 4n",
    )
