"""The game of a recurrence. Each least pattern that is not greedy becomes the greedy decomposition of its value."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from zeckproof.api.game import Game
from zeckproof.errors import InputError
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Rule, indices, rule
from zeckproof.kernel.values import flag, integers

MOST_TERMS = 60  # the sum of the coefficients, which is how many terms a merge takes
MOST_COEFFICIENTS = 12

i, j = indices("i j")


def recurrence_game(coefficients: Sequence[int], *, ordered: bool = True, name: str = "recurrence") -> Game:
    """The game that `zeckproof new --recurrence` writes. `[2, 1]` means S(i) = 2·S(i − 1) + S(i − 2), from 1, 3.

    >>> recurrence_game([2, 1]).rules[0]
    merge: indices (i, i + 1, i + 1) → (i + 2)
    """
    if isinstance(coefficients, Recurrence):
        raise InputError(
            "recurrence_game() takes the coefficients alone, as in [2, 1]: the first terms follow from them"
        )
    S = _sequence(c := _checked(integers(coefficients, "the coefficients")))
    ordered = flag(ordered, "ordered")
    switch = [rule("switch", (i, j), to=(j, i), when=i > j)] if ordered else []
    return Game(name, S, ordered=ordered, rules=[*_rules(c, S), *switch])


def _checked(c: Sequence[int]) -> Sequence[int]:
    if not c:
        raise InputError("a recurrence needs a coefficient: try 2, or 1,1 for Fibonacci")
    if min(c) < 1:
        raise InputError(f"rules are derived for positive coefficients, not {min(c)}: write this game's rules by hand")
    if sum(c) == 1:
        raise InputError("a lone coefficient 1 gives 1, 1, 1, …, which has no game: try 2, or 1,1 for Fibonacci")
    for a, b in pairwise(c):
        if a < b:
            raise InputError(
                f"the coefficients rise from {a} to {b}, and rules are derived only for those that never rise: "
                "give the newest term's first, or write this game's rules by hand"
            )
    if sum(c) > MOST_TERMS or len(c) > MOST_COEFFICIENTS:
        raise InputError(f"the limit is {MOST_COEFFICIENTS} coefficients that add up to {MOST_TERMS}")
    return c


def _sequence(c: Sequence[int]) -> Recurrence:
    first = [1]
    while len(first) < len(c):
        first.append(sum(a * term for a, term in zip(c, reversed(first), strict=False)) + 1)
    return Recurrence("S", first, c)


def _rules(c: Sequence[int], S: Recurrence) -> Iterator[Rule]:
    k = len(c)
    for p in range(k, 0, -1):
        copies = [*c[: p - 1], c[p - 1] + (p < k)]  # from the largest index down
        pattern = [step for step, many in enumerate(reversed(copies)) for _ in range(many)]
        rights = {low: S.greedy(sum(S(low + step) for step in pattern)) for low in range(1, 4 * k + 3)}
        shapes = {low: [index - low for index in right] for low, right in rights.items()}
        # Near the start of the sequence there is no room for the usual right side.
        early = max((low for low, shape in shapes.items() if shape != shapes[max(shapes)]), default=0)
        for low in range(1, early + 1):
            kind = "carry" if len(rights[low]) == 1 else "split"
            name = f"{kind} across {p} at {low}" if p > 1 else f"{kind} at {low}"
            yield rule(name, [low + step for step in pattern], to=rights[low])
        name = "merge" if p == k else "split" if p == 1 else f"split across {p}"
        left, right = ([i + step for step in side] for side in (pattern, shapes[early + 1]))
        yield rule(name, left, to=right, when=i > early) if early else rule(name, left, to=right)
