"""Wythoff's game, whose lost positions are (0, 0), (1, 2), (3, 5), (4, 7), … and their mirror images."""

from collections.abc import Iterator

from zeckproof.prelude import *


def is_a_pair(smaller: Term, larger: Term) -> Term:
    return starts_at_odd_index(smaller) & (larger == zeckendorf_shift(smaller))


def build() -> HeapGame:
    @heap_game
    def wythoff(a: Int, b: Int, *, k: Int) -> Iterator[object]:
        """Take any number of stones from one heap, or the same number from both."""
        yield (a - k, b), k >= 1
        yield (a, b - k), k >= 1
        yield (a - k, b - k), k >= 1

    wythoff.title = "Wythoff's game"
    wythoff.losing(
        "pairs",
        "The player to move loses exactly when both heaps are empty, or the smaller heap's Zeckendorf decomposition "
        "starts at an odd index and the larger is its shift.",
        lambda a, b: (a + b == 0) | is_a_pair(a, b) | is_a_pair(b, a),
    )
    return wythoff
