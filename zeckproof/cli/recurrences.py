"""The game of a recurrence, written out as a spec."""

import re
from collections import Counter
from collections.abc import Sequence

from zeckproof.api.recurrences import recurrence_game
from zeckproof.errors import InputError
from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import TRUE, Term
from zeckproof.notation.formulas import show
from zeckproof.notation.words import times


def read_coefficients(text: str) -> list[int]:
    """`3,2,1`, or with spaces, semicolons or brackets."""
    return _numbers(text, "--recurrence takes whole numbers, the newest term's first, as in 3,2,1")


def read_first(text: str) -> list[int]:
    """`1,2,3,4`, in the same forms. Dots at the end are passed over."""
    return _numbers(text.rstrip(" .…"), "--first takes whole numbers that rise from 1, as in 1,2,3,4")


def _numbers(text: str, wanted: str) -> list[int]:
    words = re.findall(r"[^\s,;()\[\]{}]+", text)
    if not words or not all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words):
        raise InputError(f"{wanted}, not {text[:40]!r}")
    return list(map(int, words))


def _python(term: Term) -> str:
    return show(term).replace("−", "-")


def _side(terms: Sequence[Term]) -> str:
    """Three copies or more are written as a product."""
    parts: list[list[str] | str] = []
    for term, copies in Counter(map(_python, terms)).items():
        if copies >= 3:
            parts.append(f"({term},) * {copies}")
        elif parts and isinstance(parts[-1], list):
            parts[-1] += [term] * copies
        else:
            parts.append([term] * copies)
    return " + ".join(part if isinstance(part, str) else _tuple(part) for part in parts)


def _tuple(items: Sequence[str]) -> str:
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def _guard(term: Term) -> str:
    """Each guard here says that one thing is less than another, or gives a remainder, or does both."""
    if term.op == "and":
        return " & ".join(f"({_guard(part)})" for part in term.args)
    left, right = term.args
    if term.op == "=":
        return f"{' % '.join(map(_python, left.args))} == {_python(right)}"
    return f"{_python(right)} > {_python(left)}"


def _written(rule: Rule) -> str:
    guard = "" if rule.guard is TRUE else f", when={_guard(rule.guard)}"
    return f'rule("{rule.name}", {_side(rule.left)}, to={_side(rule.right)}{guard})'


def spec_of(c: Sequence[int], name: str, ordered: bool, first: Sequence[int] | None = None) -> str:
    game = recurrence_game(c, first=first, ordered=ordered)
    S, rules = game.sequence, map(_written, game.rules)
    summed = " + ".join(times(a, f"S(i − {back})") for back, a in enumerate(c, 1) if a)
    kind = "ordered Zeckendorf game" if ordered else "Zeckendorf game"
    lines = [
        f'"""The {kind} on {", ".join(str(S(i)) for i in range(1, 7))}, ...',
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
