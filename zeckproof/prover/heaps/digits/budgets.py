"""A limit on a search, in steps of its own, so that a busy machine gives the same answer."""

from zeckproof.kernel.theorems import NotProved

MOST_WORK = 400_000_000  # about ten seconds
STATE_STEP = 40  # what it costs to follow one literal over one letter, where comparing two sets costs 1


class Budget:
    def __init__(self) -> None:
        self._left = MOST_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise NotProved("the search for a proof by digits ran through its budget")
