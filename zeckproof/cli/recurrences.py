"""The rules of a recurrence's game, written out as a spec. Each least pattern that is not greedy becomes greedy."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from zeckproof.errors import InputError
from zeckproof.games.recurrence import Recurrence

MOST_TERMS = 60  # the sum of the coefficients, which is how many terms a merge takes
MOST_COEFFICIENTS = 12


def read_coefficients(text: str) -> list[int]:
    """`3,2,1`, or with spaces, semicolons or brackets."""
    words = re.findall(r"[^\s,;()\[\]{}]+", text)
    if not words or not all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words):
        raise InputError(f"--recurrence takes whole numbers, the newest term's first, as in 3,2,1, not {text[:40]!r}")
    c = list(map(int, words))
    if min(c) < 1:
        raise InputError(f"rules are derived for positive coefficients, not {min(c)}: write this game's rules by hand")
    if c == [1]:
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


def sequence_of(c: Sequence[int]) -> Recurrence:
    first = [1]
    while len(first) < len(c):
        first.append(sum(a * term for a, term in zip(c, reversed(first), strict=False)) + 1)
    return Recurrence("S", first, c)


def _side(indices: Sequence[int], i: int | None = None) -> str:
    """As Python, counting from `i` if there is one. Three copies or more are written as a product."""
    parts: list[list[str] | str] = []
    for index, copies in Counter(indices).items():
        term = str(index) if i is None else "i" if index == i else f"i {'+' if index > i else '-'} {abs(index - i)}"
        if copies >= 3:
            parts.append(f"({term},) * {copies}")
        elif parts and isinstance(parts[-1], list):
            parts[-1] += [term] * copies
        else:
            parts.append([term] * copies)
    return " + ".join(p if isinstance(p, str) else f"({', '.join(p)}{',' * (len(p) == 1)})" for p in parts)


def rules_of(c: Sequence[int]) -> Iterator[str]:
    S, k = sequence_of(c), len(c)
    for p in range(k, 0, -1):
        copies = [*c[: p - 1], c[p - 1] + (p < k)]  # from the largest index down
        name = "merge" if p == k else "split" if p == 1 else f"split across {p}"
        lefts = {
            i: [i + step for step, many in enumerate(reversed(copies)) for _ in range(many)]
            for i in range(1, 4 * k + 3)
        }
        rights = {i: S.greedy(sum(map(S, left))) for i, left in lefts.items()}
        shapes = {i: [index - i for index in right] for i, right in rights.items()}
        # Near the start of the sequence there is no room for the usual right side.
        usual = 1 + max((i for i, shape in shapes.items() if shape != shapes[max(shapes)]), default=0)
        for i in range(1, usual):
            own = f"{'carry' if len(rights[i]) == 1 else 'split'}{f' across {p}' * (p > 1)} at {i}"
            yield f'rule("{own}", {_side(lefts[i])}, to={_side(rights[i])})'
        guard = f", when=i > {usual - 1}" if usual > 1 else ""
        yield f'rule("{name}", {_side(lefts[usual], usual)}, to={_side(rights[usual], usual)}{guard})'


def spec_of(c: Sequence[int], name: str, ordered: bool) -> str:
    S = sequence_of(c)
    rules = [*rules_of(c), *['rule("switch", (i, j), to=(j, i), when=i > j)'] * ordered]
    summed = " + ".join(f"{f'{a}·' * (a > 1)}S(i − {back})" for back, a in enumerate(c, 1))
    lines = [
        f'"""The {"ordered " * ordered}Zeckendorf game on {", ".join(str(S(i)) for i in range(1, 7))}, ...',
        "",
        "Give this file's path to `zeckproof study`, to `zeckproof verify`, or to `--game` in `zeckproof solve 2..12`.",
        '"""',
        "",
        "from zeckproof import Game, Recurrence, indices, rule",
        "",
        f"# S(i) = {summed}",
        f'S = Recurrence("S", first={list(S.first)}, coefficients={list(c)})',
        "",
        "# Rules speak of indices, not values. Each replaces some terms by the greedy decomposition of their sum.",
        'i, j = indices("i j")' if ordered else '(i,) = indices("i")',
        "",
        "game = Game(",
        f'    "{name}",',
        "    S,",
        f"    ordered={ordered},  # "
        + ("a rule's terms stand side by side" if ordered else "a position is a multiset"),
        "    rules=[",
        *(f"        {rule}," for rule in rules),
        "    ],",
        ")",
        "",
        "# To have `verify`, `report` and pytest list the theorems that `study` finds, remove the mark from this line:",
        "# game.study()",
    ]
    return "\n".join([*lines, ""])
