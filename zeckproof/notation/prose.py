"""A proof in words, as plain data. The terminal, the report and the paper each set the same one.

Text holds mathematics between dollar signs, in ordinary symbols, with `_{…}` and `^{…}`:

>>> as_text("So $2·F_{i} = F_{i − 2} + F_{i + 1}$.")
'So 2·F(i) = F(i − 2) + F(i + 1).'

Anything that a user wrote, such as a rule's name, goes through `literal` first, and is never read as mathematics.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from zeckproof.notation.words import one_line

_DOLLAR = "\ue000"  # stands for a dollar sign of the user's
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Display:
    """Mathematics on a line of its own, with no dollar signs."""

    formula: str


@dataclass(frozen=True)
class Steps:
    """A numbered list."""

    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Node:
    name: str  # mathematics, such as A
    position: str  # mathematics
    lost: bool | None  # None if it is marked neither won nor lost


@dataclass(frozen=True)
class Figure:
    """Some positions, and the moves between them by their places in `nodes`."""

    caption: str
    nodes: Sequence[Node]
    moves: Sequence[tuple[int, int]]


Block = str | Display | Steps | Table | Figure  # a string is a paragraph


@dataclass(frozen=True)
class Argument:
    """A theorem as a paper would give it."""

    statement: str
    idea: str  # in one line
    proof: Sequence[Block]
    by_machine: bool = False  # whether some of the proof is a check that is too long for a pencil, as it then says

    def to_json(self) -> dict[str, Any]:
        blocks = [_block_to_json(block) for block in self.proof]
        return {"statement": self.statement, "idea": self.idea, "by_machine": self.by_machine, "proof": blocks}


def _block_to_json(block: Block) -> Mapping[str, Any]:
    if isinstance(block, str):
        return {"kind": "paragraph", "text": block}
    return {"kind": type(block).__name__.lower(), **asdict(block)}


def literal(text: str) -> str:
    """A user's text, safe to put among prose."""
    return one_line(text).replace(_DOLLAR, "?").replace("$", _DOLLAR)


def pieces(prose: str) -> Iterator[tuple[str, bool]]:
    """Each run of text or of mathematics, and whether it is mathematics."""
    for place, piece in enumerate(prose.split("$")):
        if piece:
            yield piece.replace(_DOLLAR, "$"), place % 2 == 1


def as_text(prose: str) -> str:
    """For a terminal."""
    return "".join(mathematics_as_text(piece) if is_mathematics else piece for piece, is_mathematics in pieces(prose))


def mathematics_as_text(formula: str) -> str:
    innermost = re.compile(r"([_^])\{([^{}]*)\}")
    while innermost.search(formula):
        formula = innermost.sub(_script_as_text, formula)
    return formula


def _script_as_text(script: re.Match[str]) -> str:
    sign, inside = script.groups()
    if inside.isdecimal():
        return inside.translate(_LOWERED if sign == "_" else _RAISED)
    if sign == "_":
        return f"({inside})"
    return f"^{inside}" if len(inside) == 1 else f"^({inside})"
