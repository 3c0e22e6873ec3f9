"""Fibonacci Nim, which Zeckendorf's decomposition solves."""

from collections.abc import Iterator

from zeckproof.prelude import *


def build() -> HeapGame:
    @heap_game(start=lambda n: (n, max(n - 1, 0)))
    def fibonacci_nim(n: Int, q: Int, *, k: Int) -> Iterator[object]:
        """Take up to q of the n stones. The next player may take twice as many. The first may take all but one."""
        yield (n - k, 2 * k), (k >= 1) & (k <= q)

    fibonacci_nim.title = "Fibonacci Nim"
    fibonacci_nim.losing(
        "least-term",
        "The player to move loses exactly when n is 0, or the quota q is below the least Zeckendorf term of n.",
        lambda n, q: (n == 0) | (q < least_term(n)),
    )
    return fibonacci_nim
