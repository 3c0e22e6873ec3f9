"""Rows of values as text, and as a table for Jupyter."""

import html
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from zeckproof.notation.positions import Indices

Row = Mapping[str, Any]


class Grid(NamedTuple):
    """Rows as text. Columns of numbers are set flush right."""

    heads: list[str]
    lines: list[list[str]]
    numeric: list[bool]


def cell(value: object, subscripts: bool = False) -> str:
    """A list has spaces between its numbers; several lists or positions are set apart by semicolons."""
    if isinstance(value, Indices):
        return value.in_terms(subscripts)
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {cell(item)}" for key, item in value.items()) or "-"
    if isinstance(value, list | tuple):
        phrases = any(isinstance(item, list | tuple | Mapping) or " " in str(item) for item in value)
        return ("; " if phrases else " ").join(cell(item, subscripts) for item in value) or "-"
    if isinstance(value, float):
        return f"{value:.6g}"
    return "-" if value is None else str(value)


def heading(key: str) -> str:
    """A key such as losing_positions, in words. A key that is already in words stays as it is."""
    return key.replace("_", " ") if key.isidentifier() else key


def keys(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(key for row in rows for key in row))


def grid(rows: Sequence[Row], subscripts: bool = False) -> Grid:
    columns = keys(rows)
    return Grid(
        [heading(c) for c in columns],
        [[cell(row.get(c), subscripts) for c in columns] for row in rows],
        [all(isinstance(row.get(c), int | float | None) for row in rows) for c in columns],
    )


def as_text(rows: Sequence[Row]) -> str:
    heads, lines, numeric = grid(rows)
    widths = [max(map(len, column)) for column in zip(heads, *lines, strict=True)]
    pads = [str.rjust if right else str.ljust for right in numeric]
    return "\n".join(
        "  ".join(pad(text, width) for text, width, pad in zip(line, widths, pads, strict=True)).rstrip()
        for line in [heads, *lines]
    )


class View(NamedTuple):
    """How a thing shows at a prompt: a caption above a table."""

    caption: str
    rows: Sequence[Row]

    def text(self) -> str:
        lines = as_text(self.rows).splitlines() if self.rows else []
        return "\n  ".join([self.caption, *lines])

    def html(self) -> str:
        heads, lines, numeric = grid(self.rows, subscripts=True)
        sides = ["right" if is_number else "left" for is_number in numeric]

        def row(tag: str, cells: list[str]) -> str:
            parts = [
                f'<{tag} style="text-align:{side}">{html.escape(text)}</{tag}>'
                for text, side in zip(cells, sides, strict=True)
            ]
            return f"<tr>{''.join(parts)}</tr>"

        caption = "<br>".join(map(html.escape, self.caption.splitlines()))
        body = "".join(row("td", line) for line in lines)
        table = f"<table><thead>{row('th', heads)}</thead><tbody>{body}</tbody></table>" if lines else ""
        # These classes keep Jupyter from reading a user's dollar signs as TeX.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{caption}</p>{table}</div>'


class Viewed(ABC):
    """A thing that prints as its view."""

    @abstractmethod
    def _view(self) -> View: ...

    def __repr__(self) -> str:
        return self._view().text()

    def _repr_html_(self) -> str:
        return self._view().html()


def cut_in_the_middle(rows: Sequence[Row], most: int) -> Sequence[Row]:
    """About `most` of the rows, with one that says how many are left out."""
    if len(rows) <= most + 1:
        return rows
    columns = list(rows[0])
    gap = dict.fromkeys(columns) | {columns[-1]: f"… {len(rows) - most:,} more …"}
    return [*rows[: most // 2], gap, *rows[-(most // 2) :]]


def position_cell(position: object) -> object:
    """A position of any game, as a table takes it."""
    return position if isinstance(position, Indices) else repr(position)
