"""A proof in words, as plain data. The terminal, the report and the paper each set the same one.

Text holds mathematics between dollar signs, in ordinary symbols, with `_{…}` and `^{…}`:

>>> as_text("So $2·F_{i} = F_{i − 2} + F_{i + 1}$.")
'So 2·F(i) = F(i − 2) + F(i + 1).'

Anything that a user wrote, such as a rule's name, goes through `literal` first, and is never read as mathematics.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from zeckproof.notation.words import one_line

_DOLLAR = "\ue000"  # stands for a dollar sign of the user's
_CITING = "\ue001"  # on both sides of a claim's name
SPACE = "\u2009"  # in mathematics, between the terms of a position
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


@dataclass(frozen=True)
class Diagram:
    """An automaton, which starts in the first of its states. Plain text leaves it out, so a table must say the same."""

    caption: str
    states: Sequence[int]
    accepting: Sequence[int]
    arrows: Sequence[tuple[int, str, int]]  # from a state, on some digits, to a state


Block = str | Display | Steps | Table | Figure | Diagram  # a string is a paragraph


@dataclass(frozen=True)
class Argument:
    """A theorem as a paper would give it."""

    statement: str
    idea: str  # in one line
    proof: Sequence[Block]
    by_machine: bool = False  # whether some of the proof is a check that is too long for a pencil, as it then says

    def to_json(self) -> dict[str, Any]:
        blocks = [as_record(block) for block in self.proof]
        return {"statement": self.statement, "idea": self.idea, "by_machine": self.by_machine, "proof": blocks}


def as_record(block: Block) -> Mapping[str, Any]:
    if isinstance(block, str):
        return {"kind": "paragraph", "text": block}
    return {"kind": type(block).__name__.lower(), **asdict(block)}


def literal(text: str) -> str:
    """A user's text, safe to put among prose."""
    return one_line(text).replace(_DOLLAR, "?").replace(_CITING, "?").replace("$", _DOLLAR)


def cite(claim: str) -> str:
    """A reference to another theorem about the same game, by the name of its claim."""
    return f"{_CITING}{claim}{_CITING}"


def pieces(prose: str) -> Iterator[tuple[Literal["text", "mathematics", "claim"], str]]:
    """Each run of one kind, in order."""
    for place, run in enumerate(prose.split("$")):
        if place % 2:
            yield "mathematics", run.replace(_DOLLAR, "$")
            continue
        for inner, piece in enumerate(run.split(_CITING)):
            yield "claim" if inner % 2 else "text", piece.replace(_DOLLAR, "$")


def as_text(prose: str) -> str:
    """For a terminal."""
    forms: dict[str, Callable[[str], str]] = {
        "text": str,
        "mathematics": mathematics_as_text,
        "claim": "the theorem “{}”".format,
    }
    return "".join(forms[kind](piece) for kind, piece in pieces(prose))


def mathematics_as_text(formula: str) -> str:
    innermost = re.compile(r"([_^])\{([^{}]*)\}")
    while innermost.search(formula):
        formula = innermost.sub(_script_as_text, formula)
    return formula.replace(SPACE, " ")


def _script_as_text(script: re.Match[str]) -> str:
    sign, inside = script.groups()
    if inside.isdecimal():
        return inside.translate(_LOWERED if sign == "_" else _RAISED)
    if sign == "_":
        return f"({inside})"
    return f"^{inside}" if re.fullmatch("[A-Za-z][₀-₉]*", inside) else f"^({inside})"
