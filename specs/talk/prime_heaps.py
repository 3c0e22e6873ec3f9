"""From a heap of n stones, each turn takes one less than a prime. Whoever takes the last stone wins."""

from zeckproof.prelude import *

k, n, N = variables("k n N", INT)


@define
def multiple(n: Int, d: Int) -> Bool:
    """n is one of 0, d, 2d, …"""
    return (n == 0) | ((d >= 1) & (n >= d) & multiple(n - d, d))


@define
def no_factor(d: Int, n: Int) -> Bool:
    """None of 2, …, d divides n."""
    return (d < 2) | (no_factor(d - 1, n) & ~multiple(n, d))


@define
def prime(n: Int) -> Bool:
    return (n >= 2) & no_factor(n - 1, n)


@define
def legal(n: Int, k: Int) -> Bool:
    """k stones may be taken."""
    return (k <= n) & prime(k + 1)


@define
def after(n: Int, k: Int) -> Int:
    return n - k


rules = Turns(legal, after, among=lambda heap: [(k,) for k in range(heap + 1)])
shrinks = lemma("a move takes a stone", implies(legal(n, k), (after(n, k) >= 0) & (after(n, k) < n)))
wins = rules.winning(lambda n: n, shrinks)


@define
def loses_beyond(N: Int, *, n: Int) -> Bool:
    """The second player wins some heap of more than N stones."""
    return (n > N) & ~wins(n)


FIRST_HEAPS = [3, 8, 11, 32, 35, 56]
infinitely_many = lemma("there is always a larger losing heap", loses_beyond(N))
first_heaps = lemma(
    "the first losing heaps", implies((n >= 1) & (n <= 56), ~wins(n) == any_of(n == heap for heap in FIRST_HEAPS))
)


def as_played(heap: int) -> bool:
    return (rules.winner(heap) == 2) == (heap in FIRST_HEAPS)


def claims(spec: Spec) -> None:
    spec.state(
        "prime-heaps",
        """If each turn takes one less than a prime, the second player wins for infinitely many heaps.
        The first are 3, 8, 11, 32, 35 and 56.""",
        by=[infinitely_many, first_heaps],
        support=exhaustive(as_played, heap=range(1, 57)),
        source="talk, Prime Heaps",
        latex=r"\forall N\ \exists n > N:\ \mathrm{player\ 2\ wins\ the\ heap\ } n",
    )
