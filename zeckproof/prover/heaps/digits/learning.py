"""Learn an automaton from a table. Two prefixes are one state if the table agrees on all their short continuations.

In two-heap Nim, the binary prefixes (0, 0) and (1, 1) go on alike, and (1, 0) is the beginning of no lost position. So
there is one state. The continuations are made longer until the automaton agrees with the whole table.
"""

from __future__ import annotations

from collections.abc import Hashable
from itertools import product
from typing import TYPE_CHECKING

from zeckproof.games.heaps import Sizes
from zeckproof.semantics.digits import DEAD, Arrow, Automaton, Numeration

if TYPE_CHECKING:  # numpy is slow to load, and most commands do without it
    import numpy as np
    from numpy.typing import NDArray

MOST_STATES = 60
LONGEST_CONTINUATION = 8


class Digits:
    """`down`, `digit` and `up` as lists, for the numbers up to a bound."""

    def __init__(self, numeration: Numeration, bound: int) -> None:
        self.numeration = numeration
        self.down, self.digit, self.up = [0], [0], [0]
        for number in range(bound):
            for digit in range(1 if number == 0 else 0, self.most_after(number) + 1):
                self.down.append(number)
                self.digit.append(digit)
            self.up.append(len(self.down))

    def most_after(self, number: int) -> int:
        top = self.numeration.top
        return 0 if self.numeration.zero_after_top and self.digit[number] == top else top


class _TableTooSmall(Exception):
    pass


def learnt(numeration: Numeration, lost: NDArray[np.bool_]) -> Automaton | None:
    """An automaton that accepts just the lost positions of the table, if the table shows all its states."""
    digits = Digits(numeration, len(lost))
    for length in range(1, LONGEST_CONTINUATION + 1):
        try:
            automaton = _by_continuations(digits, lost, length)
        except _TableTooSmall:
            return None
        if automaton.is_well_formed() and (_accepted(automaton, digits, len(lost)) == lost).all():
            return automaton
    return None


def _by_continuations(digits: Digits, lost: NDArray[np.bool_], length: int) -> Automaton:
    """Breadth first from the empty prefix. A prefix is kept as the numbers that it spells, and stands for its state."""
    prefixes: list[Sizes] = [(0,) * lost.ndim]
    states = {_future(digits, lost, prefixes[0], length): 0}
    arrows: list[Arrow] = []
    for state, prefix in enumerate(prefixes):
        for letter in product(*(range(digits.most_after(number) + 1) for number in prefix)):
            longer = tuple(digits.up[number] + digit for number, digit in zip(prefix, letter, strict=True))
            future = _future(digits, lost, longer, length)
            if future is None:
                continue
            if future not in states:
                states[future] = len(prefixes)
                prefixes.append(longer)
            arrows.append((state, letter, states[future]))
        if len(prefixes) > MOST_STATES:
            raise _TableTooSmall
    accepting = tuple(state for state, prefix in enumerate(prefixes) if lost[prefix])
    return Automaton(digits.numeration, tuple(arrows), accepting)


def _future(digits: Digits, lost: NDArray[np.bool_], prefix: Sizes, length: int) -> Hashable:
    """The table at each continuation of the prefix by up to `length` digits. None if it has no lost position."""
    # The continuations of one length are consecutive numbers, the least of which is the prefix with zeros after it.
    lows, highs = list(prefix), [number + 1 for number in prefix]
    blocks = []
    for _ in range(length + 1):
        if max(highs) > len(lost):
            raise _TableTooSmall
        block = lost[tuple(map(slice, lows, highs))]
        blocks.append(block.tobytes() if block.any() else None)
        lows, highs = [digits.up[low] for low in lows], [digits.up[high] for high in highs]
    return (tuple(map(digits.most_after, prefix)), *blocks) if any(blocks) else None


def _accepted(automaton: Automaton, digits: Digits, side: int) -> NDArray[np.bool_]:
    """Whether it accepts, at each position of the table. The states for one more digit come from those so far."""
    import numpy as np

    width = automaton.width
    following = np.full((len(automaton.states) + 1, *[automaton.numeration.top + 1] * width), DEAD, np.int8)
    for state, letter, target in automaton.arrows:
        following[(state, *letter)] = target
    states = np.zeros([1] * width, np.int8)
    while len(states) < side:
        known = min(side, digits.up[len(states)])
        before = states[np.ix_(*[digits.down[:known]] * width)]
        states = following[(before, *np.ix_(*[digits.digit[:known]] * width))]
    return np.isin(states, automaton.accepting)
