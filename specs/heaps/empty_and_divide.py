"""The game of empty and divide."""

from collections.abc import Iterator

from zeckproof.prelude import *


def build() -> HeapGame:
    @heap_game(where=lambda a, b: (a >= 1) & (b >= 1))
    def empty_and_divide(a: Int, b: Int, *, k: Int) -> Iterator[object]:
        """Empty one of two boxes, and divide the other's stones between the two, with at least one in each."""
        yield (k, a - k), True
        yield (k, b - k), True

    empty_and_divide.title = "Empty and divide"
    empty_and_divide.losing(
        "both-odd",
        "The player to move loses exactly when both boxes hold an odd number of stones.",
        lambda a, b: (a % 2 == 1) & (b % 2 == 1),
    )
    return empty_and_divide
