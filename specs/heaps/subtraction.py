"""The subtraction game on 1, 3 and 4."""

from collections.abc import Iterator

from zeckproof.prelude import *


def build() -> HeapGame:
    @heap_game
    def subtraction(n: Int) -> Iterator[object]:
        """Take 1, 3 or 4 stones."""
        for taken in (1, 3, 4):
            yield (n - taken,), True

    subtraction.title = "The subtraction game on 1, 3 and 4"
    subtraction.losing(
        "residues", "The player to move loses exactly when n is 0 or 2 modulo 7.", lambda n: (n % 7 == 0) | (n % 7 == 2)
    )
    return subtraction
