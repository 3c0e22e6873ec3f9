"""What holds for every k ≥ 2 and c ≥ 1 at once."""

from typing import NamedTuple

from zeckproof.prelude import *

from . import unordered
from .general import can_last, finishes, greedy, in_the_family, move, players, plays, prefix_sums, value
from .notation import G, P, Q, a, c, k, n, p

NO_WINNER = """Numbers stand for indices here. A run of c + 2 ones can become 1, 2 in one move, by carrying its last c
+ 1 ones. It can also become 1, 2 in two moves: carry the first c + 1 ones, and switch. So two opponents who move one
after the other can choose who is to move in the position that results. A player can force a win from one position in
at most one seat, since otherwise two different players could each force a win. So no player can force a win where two
opponents are to move and c + 2 ones stand in a row.

That settles every player but the first two. No move takes more than c + 1 ones, so a move from a run of 3c + 4 leaves
c + 2 in a row on one side of it, and two opponents follow. That settles player 1. Against player 2, player 1 carries
the last c + 1 ones, which leaves 3c + 4 in a row."""

EVENTUAL_WINNER = """Write (b, t) for the position with b terms of index 2 and t of index 3 beside the ones, and call
it won if the player to move can force a win. The bound on n leaves enough ones for every move below.

For t ≤ c and b < c the only move from (b, t) is to (b + 1, t). For t < c the options of (c, t) are (c + 1, t) and (0,
t + 1). The first is won, since it moves both to (0, t + 1) and to (1, t + 1), which is the only option of (0, t + 1).
So (c, t) is won just when (0, t + 1) is lost.

Next, (c, c) is won. Otherwise its options (0, c + 1) and U are won, where U has one term of index 4 beside the ones.
The options of (0, c + 1) are U and (1, c + 1), so (1, c + 1) is lost. Then its option V, which is U with a term of
index 2, is won. But V is the only option of U, so U is lost, a contradiction.

Going back from (c, c) to (0, 0), the outcome changes c times in the last round and c + 1 times in each of the c
rounds before. As c(c + 1) is even, (0, 0) is won just when c is even."""


@define
def opening(n: Int, c: Int) -> Int:
    """The sum of 1 + n − (c + 1)·j over 1 ≤ j ≤ n/(c + 1): the term j = 1, then the same sum for n − (c + 1)."""
    return if_((c < 0) | (n < c + 1), 0, 1 + n - (c + 1) + opening(n - (c + 1), c))


class Theorems(NamedTuple):
    conserve_value: Lemma
    monovariant: Lemma
    terminate: Lemma
    end_greedy: Lemma
    have_long_games: Lemma
    no_winner: Lemma
    eventual_winner: Lemma


def claims(spec: Spec) -> Theorems:
    every = "In the ordered game, for every k ≥ 2 and c ≥ 1:"
    conserve_value = spec.theorem(
        "all-conserve-value",
        f"{every} every move keeps the total value, and every index stays at least 1.",
        implies(
            in_the_family & move(P, Q, k, c),
            (value(Q, k, c) == value(P, k, c)) & implies(valid(P), valid(Q)),
        ),
        new=True,
    )
    monovariant = spec.theorem(
        "all-have-a-monovariant",
        f"{every} a game from any position P lasts at most f(P) − value(P) moves, where f adds the prefix sums.",
        implies(in_the_family & plays(P, G, k, c), length(G) <= prefix_sums(P, 0, k, c) - value(P, k, c)),
        source="Theorem 1.3, carried over",
        new=True,
    )
    terminate = spec.theorem(
        "all-terminate",
        f"{every} no game from n ones is longer than n(n − 1)/2.",
        implies(in_the_family & (n >= 1) & plays(ones(n), G, k, c), 2 * length(G) <= n * (n - 1)),
        source="Theorem 1.5, carried over",
        new=True,
        latex=r"M(n) \leq \frac{n(n-1)}{2}",
    )
    end_greedy = spec.theorem(
        "all-end-greedy",
        f"{every} every finished game, from any position, ends at the greedy decomposition of its value, "
        "in ascending order.",
        implies(
            in_the_family & valid(P) & finishes(P, G, k, c),
            (end(P, G) == greedy(value(P, k, c), k, c)) & ascending(end(P, G)),
        ),
        source="Theorem 1.3, carried over",
        new=True,
    )
    have_long_games = spec.theorem(
        "all-have-long-games",
        f"{every} some finished game from n ones has at least the sum of 1 + n − (c + 1)·j moves, "
        "over 1 ≤ j ≤ n/(c + 1). That sum is at least n(n − c)/(2c + 2).",
        implies(
            in_the_family & (n >= 1),
            can_last(ones(n), opening(n, c), k, c) & (2 * (c + 1) * opening(n, c) >= n * (n - c)),
        ),
        new=True,
        latex=r"M(n) \geq \frac{n(n-c)}{2(c+1)}",
    )
    no_winner = spec.theorem(
        "all-no-winner-among-many",
        f"{every} among p ≥ 3 players nobody can force a win, once n ≥ 4c + 5.",
        implies(in_the_family & (p >= 3) & (a >= 1) & (a <= p) & (n >= 4 * c + 5), ~players.forces(ones(n), a, p)),
        new=True,
        sketch=NO_WINNER,
    )
    winner = spec.theorem(
        "all-eventual-winner",
        "In the unordered game, for every k ≥ 2 and c ≥ 1: once n ≥ (c + 1)³ + c + 1, player 1 wins if c is even, "
        "and player 2 if c is odd.",
        implies(in_the_family & (n >= (c + 1) ** 3 + c + 1), unordered.players.wins(ones(n)) == (c % 2 == 0)),
        source="arXiv:2211.14973",
        sketch=EVENTUAL_WINNER,
    )
    return Theorems(conserve_value, monovariant, terminate, end_greedy, have_long_games, no_winner, winner)
