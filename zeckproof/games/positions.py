"""Positions as people type and read them."""

import re

from zeckproof.errors import InputError
from zeckproof.games.recurrence import LARGEST_INDEX, Recurrence
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position


def read_position(text: str, game: Rewriting) -> Position:
    """`1 1 2 5`, `1,1,2,5`, `[1, 1, 2, 5]` and `F1 F1 F2 F4` are the same position."""
    name = re.escape(game.sequence.name)
    indexed = rf"(?:{name}|F)\s*_?[({{]?\s*(\d{{1,9}})"
    found = []
    for index, word in re.findall(rf"{indexed}(?![\w.])|([^\s,;+()\[\]{{}}]+)", text, re.IGNORECASE):
        found.append(int(index) if index else _index_of(word, game.sequence))
        game.sequence(found[-1])  # refuses an index that is 0 or past the limit
    if not found:
        raise InputError("the position is empty: write its values, as in '1 1 2'")
    return game.position(found)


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


def show_position(position: Position, game: Rewriting) -> str:
    """The paper's notation: (F1, F1, F2), or {F1, F1, F2} for a multiset."""
    terms = ", ".join(f"{game.sequence.name}{index}" for index in position)
    return f"({terms})" if game.ordered else f"{{{terms}}}"


def show_move(move: Move, game: Rewriting) -> str:
    return f"{show_position(move.position, game)} → {show_position(move.next, game)} by {move.rule.name}"


def as_values(position: Position, game: Rewriting) -> list[int | str]:
    """The values, for JSON. A term too large to write out keeps its name, such as "F20000"."""
    F = game.sequence
    return [F(k) if k <= LARGEST_INDEX and F(k).bit_length() < 10_000 else f"{F.name}{k}" for k in position]
