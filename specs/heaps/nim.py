"""Nim on three heaps."""

from collections.abc import Iterator

from zeckproof.prelude import *


def build() -> HeapGame:
    @heap_game
    def nim(a: Int, b: Int, c: Int, *, k: Int) -> Iterator[object]:
        """Take any number of stones from one heap."""
        yield (a - k, b, c), k >= 1
        yield (a, b - k, c), k >= 1
        yield (a, b, c - k), k >= 1

    nim.title = "Nim"
    nim.losing(
        "nim-sum",
        "The player to move loses exactly when the heaps' nim-sum is 0.",
        lambda a, b, c: nim_sum(nim_sum(a, b), c) == 0,
    )
    return nim
