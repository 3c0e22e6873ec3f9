"""The digits of a number, and automata that read the digits of several numbers side by side.

A numeration is given by three functions, with n = up(down(n)) + digit(n). `digit` is the last digit, `down` drops it,
and `up` appends a 0. In Zeckendorf's system 12 is 10101, so its digit is 1, down(12) = 7 and up(12) = 20.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from zeckproof.games.arithmetic import natural, summed
from zeckproof.kernel.functions import Function, Int, define
from zeckproof.kernel.terms import BOOL, INT, Like, Term, any_of, if_, lift, variable

Letter = tuple[int, ...]  # a digit of each number
Arrow = tuple[int, Letter, int]  # from a state, on a letter, to a state

DEAD = -1  # the state after a letter that has no arrow


class Numeration:
    """The places are worth 1, top + 1, and then each `times` the last plus `plus` times the one before."""

    name: str
    short_name: str
    top: int  # the largest digit
    times: int
    plus: int
    down: Function
    digit: Function
    up: Function

    def __reduce__(self) -> tuple[Callable[[int], "Numeration"], tuple[int]]:
        """Its definitions cannot be pickled, and another process has its own."""
        return _numeration, (NUMERATIONS.index(self),)

    @property
    def zero_after_top(self) -> bool:
        """Whether the largest digit must be followed by 0, as a 1 must in Zeckendorf's system."""
        return self.plus > 0

    def most_after(self, digit: Like) -> Term:
        """The largest digit that may follow this one."""
        return if_(lift(digit) == self.top, 0, self.top) if self.zero_after_top else lift(self.top)


class Binary(Numeration):
    def __init__(self) -> None:
        self.name = self.short_name = "base 2"
        self.top, self.times, self.plus = 1, 2, 0
        n = variable("n", INT)
        self.down = Function("down", (n,), INT, lambda: n // 2, about="n without its last binary digit.")
        self.digit = Function("digit", (n,), INT, lambda: n % 2, about="The last binary digit of n.")
        self.up = Function("up", (n,), INT, lambda: 2 * n, about="n with a 0 after its binary digits.")


class Metallic(Numeration):
    """Greedy digits on the recurrence (a, 1). They run from 0 to a, and an a is followed by 0."""

    def __init__(self, a: int) -> None:
        self.top, self.times, self.plus = a, a, 1
        self.name = self.short_name = "Zeckendorf's system"
        if a > 1:
            self.short_name = f"the recurrence ({a}, 1)"
            self.name = f"the greedy system on 1, {a + 1}, {a * a + a + 1}, … ({self.short_name})"
        base = a + 1

        # Each call is on a smaller f, so the recursion ends whatever the inner call gives.
        @define
        def counter(f: Int, n: Int) -> Int:
            """For n ≤ f, the last digit of n and the number before it, packed as by a base. It counts up from 0."""
            before = counter(f - 1, n - 1)
            has_room = before % base < self.most_after(counter(f - 1, before // base) % base)
            following = if_(has_room, before + 1, base * (before // base + 1))
            return if_(f <= 0, 0, if_(n < f, counter(f - 1, n), following))

        @define
        def down(n: Int) -> Int:
            """The number whose digits are those of n without the last."""
            return counter(n, n) // base

        @define
        def digit(n: Int) -> Int:
            """The last digit of n."""
            return counter(n, n) % base

        @define
        def up(n: Int) -> Int:
            """The number whose digits are those of n and then a 0."""
            return if_(n <= 0, 0, up(n - 1) + self.most_after(digit(n - 1)) + 1)

        self.counter, self.down, self.digit, self.up = counter, down, digit, up


BINARY, ZECKENDORF = Binary(), Metallic(1)
NUMERATIONS = (BINARY, ZECKENDORF, Metallic(2), Metallic(3))


def _numeration(place: int) -> Numeration:
    return NUMERATIONS[place]


@dataclass(frozen=True)
class Automaton:
    """It starts in state 0 and reads the highest digits first, with zeros in front of the shorter numbers."""

    numeration: Numeration
    arrows: tuple[Arrow, ...]
    accepting: tuple[int, ...]

    @cached_property
    def following(self) -> dict[tuple[int, Letter], int]:
        return {(state, letter): target for state, letter, target in self.arrows}

    @property
    def states(self) -> list[int]:
        return sorted({0, *(target for _, _, target in self.arrows)})

    @property
    def width(self) -> int:
        return len(self.arrows[0][1])

    def is_well_formed(self) -> bool:
        """Whether it has one arrow at most for a state and a letter, no dead state, and ignores leading zeros."""
        if len(self.following) != len(self.arrows) or len({len(letter) for _, letter, _ in self.arrows}) != 1:
            return False
        named = {*self.accepting, *self.states, *(state for state, _, _ in self.arrows)}
        return DEAD not in named and self.following.get((0, (0,) * self.width)) == 0


class Reading:
    """An automaton as formulas."""

    def __init__(self, automaton: Automaton) -> None:
        self.automaton, numeration = automaton, automaton.numeration
        self.numbers = numbers = tuple(variable(f"x{place + 1}", INT) for place in range(automaton.width))
        state = variable("s", INT)
        digits = tuple(variable(f"d{place + 1}", INT) for place in range(automaton.width))
        rows = [((source, *letter), target) for source, letter, target in automaton.arrows]
        about = f"The state that follows s on these digits, or {DEAD} if there is no such arrow."
        self.arrow = Function("arrow", (state, *digits), INT, lambda: _looked_up((state, *digits), rows), about=about)

        def run() -> Term:
            shorter = [numeration.down(number) for number in numbers]
            has_digits = natural(shorter) & (summed(shorter) < summed(numbers))
            return if_(has_digits, self.arrow(self.state(*shorter), *map(numeration.digit, numbers)), 0)

        about = f"The automaton's state after the digits of these numbers in {numeration.name}."
        self.state: Function = Function("state", numbers, INT, run, decreasing=(summed(numbers),), about=about)
        about = "The automaton ends in an accepting state."
        self.accepts = Function("accepts", numbers, BOOL, lambda: self.is_accepting(self.state(*numbers)), about=about)
        self.accepts._mark(automaton)

    def is_accepting(self, state: Term) -> Term:
        return any_of(state == accepting for accepting in self.automaton.accepting)


reading = cache(Reading)


def _looked_up(keys: Sequence[Term], rows: Sequence[tuple[tuple[int, ...], int]]) -> Term:
    if not keys:
        return lift(rows[0][1])
    found = lift(DEAD)
    for first in sorted({key[0] for key, _ in rows}, reverse=True):
        rest = [(key[1:], value) for key, value in rows if key[0] == first]
        found = if_(keys[0] == first, _looked_up(keys[1:], rest), found)
    return found
