"""Limits on the searches about one game, in steps of their own, so that a busy machine gives the same answer."""

from zeckproof.kernel.theorems import NotProved

# Each is some ten seconds of work.
DIGIT_STEPS = 200_000_000  # a step compares two sets of states
ARITHMETIC_STEPS = 80_000_000  # z3's


class Budget:
    def __init__(self, steps: int, search: str) -> None:
        self._left, self._search = steps, search

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise NotProved(f"the search for {self._search} ran through its budget")


def digit_budget() -> Budget:
    return Budget(DIGIT_STEPS, "a proof by digits")


def arithmetic_budget() -> Budget:
    return Budget(ARITHMETIC_STEPS, "a proof by arithmetic")
