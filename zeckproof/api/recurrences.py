"""The game of a recurrence. Each least pattern that is not greedy becomes the greedy decomposition of its value."""

from collections.abc import Sequence
from itertools import pairwise

from zeckproof.api.game import Game
from zeckproof.errors import InputError
from zeckproof.games.greedy_rules import FAR, greedy_rules
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import indices, rule
from zeckproof.kernel.values import flag, integers

MOST_TERMS = 60  # the sum of the coefficients, which is how many terms a merge takes
MOST_COEFFICIENTS = 12
MOST_FIRST = 24
LARGEST_RATIO = 100  # of a term to the one before, which is how many copies of that one a rule takes

i, j = indices("i j")


def recurrence_game(
    coefficients: Sequence[int],
    *,
    first: Sequence[int] | None = None,
    ordered: bool = True,
    name: str = "recurrence",
) -> Game:
    """The game that `zeckproof new --recurrence` writes. `[2, 1]` means S(i) = 2·S(i − 1) + S(i − 2), from 1, 3.

    >>> recurrence_game([2, 1]).rules[0]
    merge: indices (i, i + 1, i + 1) → (i + 2)
    >>> recurrence_game([0, 1, 1], first=[1, 2, 3, 4]).sequence(7)
    9
    """
    if isinstance(coefficients, Recurrence):
        raise InputError("recurrence_game() takes the coefficients alone, as in [2, 1], and any first terms as first=")
    c = _checked(integers(coefficients, "the coefficients"))
    S = _usual_sequence(c) if first is None else _sequence_from(integers(first, "the first terms"), c)
    ordered = flag(ordered, "ordered")
    switch = [rule("switch", (i, j), to=(j, i), when=i > j)] if ordered else []
    rules = greedy_rules(S, also_across=len(c) if _has_a_rule_for_each_coefficient(S, c) else 0)
    return Game(name, S, ordered=ordered, rules=[*rules, *switch])


def _checked(c: Sequence[int]) -> Sequence[int]:
    if not any(c):
        raise InputError("a recurrence needs a coefficient other than 0: try 2, or 1,1 for Fibonacci")
    if min(c) < 0:
        raise InputError(f"rules are derived for coefficients of 0 or more, not {min(c)}: write them by hand")
    if sum(c) == 1:
        raise InputError("a lone coefficient 1 only repeats terms, which gives no game: try 2, or 1,1 for Fibonacci")
    if sum(c) > MOST_TERMS or len(c) > MOST_COEFFICIENTS:
        raise InputError(f"the limit is {MOST_COEFFICIENTS} coefficients that add up to {MOST_TERMS}")
    return c


def _usual_first(c: Sequence[int]) -> list[int]:
    """From 1. Until there are enough earlier terms, 1 is added to those that there are."""
    first = [1]
    while len(first) < len(c):
        first.append(sum(a * term for a, term in zip(c, reversed(first), strict=False)) + 1)
    return first


def _has_a_rule_for_each_coefficient(S: Recurrence, c: Sequence[int]) -> bool:
    """Whether the coefficients are positive and never rise, and the terms are the usual ones.

    The left side of one such rule may hold that of another: in the tribonacci game, (i, i, i + 1) holds (i, i).
    """
    if min(c) < 1 or any(a < b for a, b in pairwise(c)):
        return False
    usual = Recurrence("S", _usual_first(c), c)
    return all(usual(index) == term for index, term in enumerate(S.first, 1))


def _usual_sequence(c: Sequence[int]) -> Recurrence:
    S = Recurrence("S", _usual_first(c), c)
    if listed := _up_to_a_fall(S):
        raise InputError(
            f"the usual first terms give {listed}, which do not rise: choose your own, as in --first 1,2,3,4 "
            "(in Python, first=[1, 2, 3, 4])"
        )
    return S


def _sequence_from(first: Sequence[int], c: Sequence[int]) -> Recurrence:
    if len(first) < len(c):
        raise InputError(f"there are {len(c)} coefficients, so give at least {len(c)} first terms, not {len(first)}")
    if len(first) > MOST_FIRST:
        raise InputError(f"the limit is {MOST_FIRST} first terms")
    if first[0] != 1:
        raise InputError(f"the first terms must start at 1, not {first[0]}, since a game starts from ones")
    if min(first) < 1:
        raise InputError(f"the first terms must rise from 1, so none can be {min(first)}")
    S = Recurrence("S", first, c)
    if listed := _up_to_a_fall(S):
        raise InputError(f"these first terms give {listed}, which do not rise: each must be larger than the last")
    for index in range(1, len(first)):
        if S(index + 1) > LARGEST_RATIO * S(index):
            raise InputError(f"a term may be at most {LARGEST_RATIO} times the last, and {S(index + 1)} is more")
    return S


def _up_to_a_fall(S: Recurrence) -> str:
    """The terms up to the first that is no larger than the last. Empty if they all rise."""
    for index in range(2, FAR):
        if S(index) <= S(index - 1):
            return ", ".join(str(S(k)) for k in range(1, index + 1)) + ", …"
    return ""
