"""Positions as people type them."""

import re

from zeckproof.errors import InputError
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Position


def read_indices(text: str, sequence: Recurrence) -> Position:
    """`1 1 2 5`, `1,1,2,5`, `[1, 1, 2, 5]` and `F1 F1 F2 F4` are the same position."""
    name = re.escape(sequence.name)
    indexed = rf"(?:{name}|F)\s*_?[({{]?\s*(\d{{1,9}})"
    found = []
    for index, word in re.findall(rf"{indexed}(?![\w.])|([^\s,;+()\[\]{{}}]+)", text, re.IGNORECASE):
        found.append(int(index) if index else _index_of(word, sequence))
        sequence(found[-1])  # refuses an index that is 0 or past the limit
    if not found:
        raise InputError("the position is empty: write its values, as in '1 1 2'")
    return tuple(found)


def _index_of(word: str, sequence: Recurrence) -> int:
    if not word.isdecimal() or len(word) > 2000:
        raise InputError(f"{word[:40]!r} is neither a value such as {sequence(2)} nor a term such as {sequence.name}2")
    found = [index for index in sequence.indices_up_to(int(word)) if sequence(index) == int(word)]
    if not found:
        terms = ", ".join(str(sequence(index)) for index in range(1, 7))
        raise InputError(f"{word} is not a term of the sequence {terms}, …")
    if len(found) > 1:
        raise InputError(f"{word} is ambiguous: write {' or '.join(f'{sequence.name}{k}' for k in found[:3])}")
    return found[0]
