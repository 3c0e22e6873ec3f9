"""Chomp on a bar of two rows."""

from collections.abc import Iterator

from zeckproof.prelude import *


def build() -> HeapGame:
    @heap_game(where=lambda a, b: (a >= 1) & (b <= a), start=lambda n: (n, n))
    def two_row_chomp(a: Int, b: Int, *, k: Int) -> Iterator[object]:
        """The rows have a ≥ b squares. Eat one, with all above it and to its right, but not the first."""
        yield (k, k), (k <= b) & (k < a)
        yield (k, b), k < a
        yield (a, k), k < b

    two_row_chomp.title = "Chomp on two rows"
    two_row_chomp.losing(
        "staircase",
        "The player to move loses exactly when the lower row is one square longer than the upper.",
        lambda a, b: a == b + 1,
    )
    return two_row_chomp
