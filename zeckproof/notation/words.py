"""Plurals, lists and small numbers, as a sentence needs them."""

import re
from collections.abc import Iterable, Sequence

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def counted(number: int, thing: str) -> str:
    """As in "1 move" and "1,200 moves"."""
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def joined(items: Sequence[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def separated(parts: Iterable[str | None], by: str = "; ") -> str:
    """The parts that are not empty, one after another."""
    return by.join(part for part in parts if part)


def in_runs(numbers: Sequence[int]) -> str:
    """Ascending numbers, as in "1–3, 7"."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def lowered(number: int) -> str:
    return str(number).translate(_LOWERED)


def raised(number: int) -> str:
    return str(number).translate(_RAISED)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def printable(text: str) -> str:
    """With a mark in place of each character that no format can hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]", "?", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def times(factor: int, thing: str) -> str:
    """As in "S(i)" and "2·S(i)"."""
    return thing if factor == 1 else f"{factor}·{thing}"
