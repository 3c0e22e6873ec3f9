"""Positions as people type them."""

import re
from itertools import pairwise

from zeckproof.errors import InputError, TooLarge
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Position

LONGEST_VALUE = 4300  # digits; Python reads no more

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def with_carets(text: str) -> str:
    """`1⁵`, `1**5` and `1^{5}` as `1^5`."""
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda raised: f"^{{{raised[0].translate(_SUPERSCRIPTS)}}}", text)
    return re.sub(r"(?:\^|\*\*)\s*(?:\{\s*(\d+)\s*\}|\((\d+)\)|(\d+))(\.?)", _caret, text)


def _caret(power: re.Match[str]) -> str:
    return f"^{power[1] or power[2] or power[3]}{power[4] or ' '}"


def read_indices(text: str, sequence: Recurrence, most_terms: int) -> Position:
    """`1 1 2 5`, `[1, 1, 2, 5]`, `F1 F1 F2 F4`, `F₁² F₂ F₄`, `1^2 2 5` and `2F1 + F2 + F4` are the same position."""
    name = f"(?:{re.escape(sequence.name)}|F)"
    between = r"\s,;+∧()\[\]{}"
    term = rf"(?:(?P<times>\d{{1,9}})(?:\s*[*×·⋅]\s*)?)?{name}\s*_?(?P<open>[({{])?\s*"
    term += rf"(?P<index>\d{{1,9}}|[₀-₉]{{1,9}})(?(open)\s*[)}}])(?:(?![\w.])|(?={name}))"
    item = rf"(?:{term}|(?P<value>\^?[^{between}^]+|\^))(?:\s*\^(?P<copies>\d{{1,9}})(?![\w.]))?"
    items = list(re.finditer(item, with_carets(text), re.IGNORECASE))
    _refuse_loose_coefficients(items)
    found: list[int] = []
    for given in items:
        index = int(given["index"].translate(_SUBSCRIPTS)) if given["index"] else _index_of(given["value"], sequence)
        if index < 1:
            raise InputError(f"{sequence.name}{index} does not exist: indices start at 1")
        sequence(index)  # refuses an index that is past the limit
        copies = int(given["times"] or 1) * int(given["copies"] or 1)
        if len(found) + copies > most_terms:
            raise TooLarge(f"a position may have at most {most_terms:,} terms")
        found += [index] * copies
    _refuse_true_powers(items, sequence)
    if not found:
        raise InputError("the position is empty: write its values, as in '1 1 2'")
    return tuple(found)


def _refuse_loose_coefficients(items: list[re.Match[str]]) -> None:
    """In `3 F1 + F2`, the 3 may be a value or a count. In `1 F1 2 F4` and `2 3 F1`, numbers are plainly values."""
    numbers = [item["value"] for item in items if item[0].isdecimal()]
    gaps = [(left, left.string[left.end() : right.start()], right) for left, right in pairwise(items)]
    parted = [bool(re.search("[,;+∧]", gap)) for _, gap, _ in gaps]
    loose = [
        (left[0], right[0])
        for (left, _, right), apart in zip(gaps, parted, strict=True)
        if left[0].isdecimal() and right["index"] and not apart
    ]
    if loose and (any(parted) or (len(loose) == len(numbers) and "1" not in numbers)):
        number, term = (word[:40] for word in loose[0])
        raise InputError(
            f"'{number} {term}' is ambiguous: write '{number}*{term}' for copies, or '{number}, {term}' for two terms"
        )


def _refuse_true_powers(items: list[re.Match[str]], sequence: Recurrence) -> None:
    """`2^3` may be three twos or the term 8, unless another power beside it can only count copies."""
    powers = [item for item in items if item["copies"]]
    for item in powers:
        if item["index"] or (base := int(item["value"])) == 1 or base.bit_length() * int(item["copies"]) > 1000:
            return
        if (value := base ** int(item["copies"])) not in map(sequence, sequence.indices_up_to(value)):
            return
    for item in powers:
        if int(item["copies"]) != 1:
            copies = f"{sequence.name}{_index_of(item['value'], sequence)}^{item['copies']}"
            value = int(item["value"]) ** int(item["copies"])
            raise InputError(f"{item[0]} is ambiguous: write {copies} for copies, or {value} for one term")


def _index_of(word: str, sequence: Recurrence) -> int:
    if not word.isdecimal() or len(word) > LONGEST_VALUE:
        raise InputError(f"{word[:40]!r} is neither a value such as {sequence(2)} nor a term such as {sequence.name}2")
    value = int(word)
    try:
        found = [index for index in sequence.indices_up_to(value) if sequence(index) == value]
    except TooLarge:
        raise InputError(
            f"the terms of {sequence.name} stay too small for a value to tell its index: write {sequence.name}1 "
            f"{sequence.name}2 and so on"
        ) from None
    if not found:
        terms = ", ".join(str(sequence(index)) for index in range(1, 7))
        raise InputError(f"{word} is not a term of the sequence {terms}, …")
    if len(found) > 1:
        raise InputError(f"{word} is ambiguous: write {' or '.join(f'{sequence.name}{k}' for k in found[:3])}")
    return found[0]
