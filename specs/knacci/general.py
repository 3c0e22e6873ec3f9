"""The ordered (c, k)-nacci game once more, with k and c as variables.

Nobody plays these definitions. membership.py says that at given k and c they are the game of game.py.
"""

from typing import NamedTuple

from zeckproof.prelude import *

from .notation import c, k

in_the_family = (k >= 2) & (c >= 1)


@define
def T(i: Int, k: Int, c: Int) -> Int:
    """S(1) + … + S(i). A term is c times the sum of the k before it; with fewer before it, c times their sum plus 1."""
    term = if_(i <= k, c * T(i - 1, k, c) + 1, c * (T(i - 1, k, c) - T(i - 1 - k, k, c)))
    return if_((i < 1) | (k < 1), 0, T(i - 1, k, c) + term)


@define
def S(i: Int, k: Int, c: Int) -> Int:
    """The term of index i."""
    return T(i, k, c) - T(i - 1, k, c)


@define
def value(P: List, k: Int, c: Int) -> Int:
    return if_(empty(P), 0, S(head(P), k, c) + value(tail(P), k, c))


@define
def prefix_sums(P: List, a: Int, k: Int, c: Int) -> Int:
    """The sum of the running totals of P, counted on from a. From 0 it is the paper's monovariant f."""
    running = a + S(head(P), k, c)
    return if_(empty(P), 0, running + prefix_sums(tail(P), running, k, c))


# The moves


@define
def stairs(m: Int, i: Int, c: Int) -> List:
    """c copies of each of m consecutive indices, from i up."""
    return if_(m <= 0, [], append(copies(c, i), stairs(m - 1, i + 1, c)))


class Row(NamedTuple):
    left: Term
    to: Term
    when: Term


def rules(i: Term, j: Term, k: Term, c: Term) -> dict[str, Row]:
    """Where a rule needs them, i is the first index on its left and j the first on its right."""
    return {
        "merge": Row(stairs(k, i, c), lift([i + k]), when=i >= 1),
        "merge from the start": Row(cons(1, stairs(j - 1, 1, c)), lift([j]), when=(2 < j) & (j <= k)),
        "carry": Row(copies(c + 1, i), lift([i + 1]), when=(1 <= i) & (i < k)),
        "split at k": Row(copies(c + 1, i), lift([1, i + 1]), when=i == k),
        "split": Row(copies(c + 1, i), append(copies(c, i - k), [i + 1]), when=i > k),
        "switch": Row(lift([i, j]), lift([j, i]), when=(1 <= j) & (j < i)),
    }


@define
def replaces(L: List, R: List, P: List, Q: List) -> Bool:
    """P starts with L, and Q has R in its place."""
    return if_(empty(L), Q == append(R, P), ~empty(P) & (head(P) == head(L)) & replaces(tail(L), R, tail(P), Q))


@define
def at_front(P: List, Q: List, k: Int, c: Int) -> Bool:
    """A rule, applied to the first terms of P, gives Q."""
    return any_of(row.when & replaces(row.left, row.to, P, Q) for row in rules(head(P), head(Q), k, c).values())


@define
def move(P: List, Q: List, k: Int, c: Int) -> Bool:
    """Q is one move from P."""
    further_on = ~empty(Q) & (head(P) == head(Q)) & move(tail(P), tail(Q), k, c)
    return ~empty(P) & (at_front(P, Q, k, c) | further_on)


@define
def can_move(P: List, k: Int, c: Int, *, Q: List) -> Bool:
    return move(P, Q, k, c)


@define(measure=lambda P, G, k, c: G)
def plays(P: List, G: Lists, k: Int, c: Int) -> Bool:
    """G lists the positions of a game from P, one for each move."""
    return empty(G) | (move(P, head(G), k, c) & plays(head(G), tail(G), k, c))


def finishes(P: Term, G: Term, k: Term, c: Term) -> Term:
    return plays(P, G, k, c) & ~can_move(end(P, G), k, c)


@define
def can_last(P: List, m: Int, k: Int, c: Int, *, G: Lists) -> Bool:
    """Some finished game from P has at least m moves."""
    return finishes(P, G, k, c) & (length(G) >= m)


players = Players(move, lambda P: prefix_sums(P, 0, k, c), given=in_the_family)  # who can force a win


# The greedy decomposition


@define
def largest(n: Int, k: Int, c: Int) -> Int:
    """The index of the largest term that is at most n."""
    below = largest(n - 1, k, c)
    return if_(n <= 0, 0, if_(S(below + 1, k, c) <= n, below + 1, below))


@define
def take(n: Int, B: List, k: Int, c: Int) -> List:
    """Take the largest term that fits in n for as long as there is one, putting each in front of B."""
    term = S(largest(n, k, c), k, c)
    return if_((term >= 1) & (term <= n), take(n - term, cons(largest(n, k, c), B), k, c), B)


def greedy(n: Term, k: Term, c: Term) -> Term:
    return take(n, [], k, c)
