"""A table of rows, in each format."""

import csv
import io
import json
import sys
from collections.abc import Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from zeckproof.errors import InputError
from zeckproof.kernel.values import Indices
from zeckproof.report import escaping, latex

FORMAT_VERSION = 1
SPELT_OUT = 8  # terms in a position that is written without powers
LOWERED, _RAISED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "^")

# A b-file holds one integer for each n. Unless told which, it takes the first of these columns that the table has.
SEQUENCES = {
    "grundy": "the Grundy value",
    "winner": "the player who can force a win, or 0 if nobody can",
    "longest": "the number of moves in the longest game",
    "shortest": "the number of moves in the shortest game",
    "moves": "the number of moves played",
    "move": "the number of moves played",
    "mean": "the mean number of moves in random play, to the nearest integer",
}

Row = Mapping[str, Any]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"
    BFILE = "bfile"


class Grid(NamedTuple):
    """Rows as text. Columns of numbers are set flush right."""

    heads: list[str]
    lines: list[list[str]]
    numeric: list[bool]


def to_json(**content: object) -> str:
    # JSON has no NaN or Infinity, and Python reads no file that holds a very long integer, so those become strings.
    text = json.dumps({"format": FORMAT_VERSION, **content})
    return json.dumps(json.loads(text, parse_constant=str, parse_int=_integer), indent=2)


def _integer(digits: str) -> int | str:
    return digits if len(digits.lstrip("-")) > sys.int_info.default_max_str_digits else int(digits)


def in_terms(position: Indices, subscripts: bool = False) -> str:
    """(F1, F1, F4), or in braces for a multiset. A long position has powers, as in (F1^20, F4). --from reads both."""
    runs = [(k, len(list(run))) for k, run in groupby(position)] if position[SPELT_OUT:] else [(k, 1) for k in position]
    lowered, raised = (LOWERED, _RAISED) if subscripts else ({}, {})
    terms = ", ".join(
        position.letter + str(index).translate(lowered) + f"^{copies}".translate(raised) * (copies > 1)
        for index, copies in runs
    )
    return f"({terms})" if position.ordered else f"{{{terms}}}"


def cell(value: object, subscripts: bool = False) -> str:
    """A list has spaces between its numbers; several lists or positions are set apart by semicolons."""
    if isinstance(value, Indices):
        return in_terms(value, subscripts)
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {cell(item)}" for key, item in value.items()) or "-"
    if isinstance(value, list | tuple):
        phrases = any(isinstance(item, list | tuple | Mapping) or " " in str(item) for item in value)
        return ("; " if phrases else " ").join(cell(item, subscripts) for item in value) or "-"
    return "-" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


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


def table(rows: Sequence[Row], format: Format, columns: Sequence[str] | None = None) -> str:
    """With `columns`, only those, in that order. In a b-file they choose a(n)."""
    if format is Format.BFILE:
        return _bfile(rows, columns)
    if columns:
        rows = narrowed(rows, columns)
    if format is Format.JSON:
        return to_json(rows=rows)
    return {Format.CSV: _csv, Format.MARKDOWN: _markdown, Format.LATEX: _latex}.get(format, _text)(rows)


def narrowed(rows: Sequence[Row], columns: Sequence[str]) -> list[Row]:
    return [{column: row.get(column) for column in columns} for row in rows]


def sequence_among(columns: Sequence[str]) -> str:
    """The column that a b-file is to list."""
    if len(others := [column for column in columns if column != "n"]) != 1:
        raise InputError("a b-file lists one integer for each n: give --columns one name besides n")
    return others[0]


def _text(rows: Sequence[Row]) -> str:
    heads, lines, numeric = grid(rows)
    widths = [max(map(len, column)) for column in zip(heads, *lines, strict=True)]
    pads = [str.rjust if right else str.ljust for right in numeric]
    return "\n".join(
        "  ".join(pad(text, width) for text, width, pad in zip(line, widths, pads, strict=True)).rstrip()
        for line in [heads, *lines]
    )


def _csv(rows: Sequence[Row]) -> str:
    """For programs: the keys are JSON's, numbers keep every digit, and a missing value is an empty field."""

    def field(value: object) -> object:
        if isinstance(value, int | float):
            return value
        return escaping.spreadsheet(cell(value)) if value else ""

    def line(values: Sequence[object]) -> str:
        # Written with CSV's own line ending, so that a field holding either half of it is quoted.
        csv.writer(out := io.StringIO()).writerow(map(field, values))
        return out.getvalue().removesuffix("\r\n")

    columns = keys(rows)
    return "\n".join([line(columns), *(line([row.get(c) for c in columns]) for row in rows)])


def _markdown(rows: Sequence[Row]) -> str:
    heads, lines, numeric = grid(rows)
    head, *body = ([escaping.markdown(text) for text in line] for line in [heads, *lines])
    rule = ["---:" if right else "---" for right in numeric]
    return "\n".join(f"| {' | '.join(line)} |" for line in [head, rule, *body])


def _latex(rows: Sequence[Row]) -> str:
    return latex.tabular(*grid(rows, subscripts=True))


def _bfile(rows: Sequence[Row], columns: Sequence[str] | None) -> str:
    """The OEIS's form: a comment that says what a(n) is, then a line `n a(n)` for each n."""
    if not rows or any(type(row.get("n")) is not int for row in rows):
        raise InputError("a b-file lists one integer for each n, and this table has none: use csv, markdown or latex")
    usual = [column for column in SEQUENCES if column in keys(rows)]
    column = sequence_among(columns or usual[:1] or keys(rows))
    terms: dict[int, int] = {}
    for row in rows:
        n, term = row["n"], row.get(column)
        if term is not None and column == "mean":
            term = round(Fraction(term))
        elif term is None and column == "winner":
            term = 0
        if type(term) is not int:
            raise InputError(f"a b-file lists one integer for each n, and {column} is {cell(term)[:40]} at n = {n}")
        # A game has a row for each move, and the last one's number is its length.
        if terms.get(n, term) != term and column != "move":
            raise InputError(f"a b-file lists one integer for each n, and {column} has several at n = {n}")
        terms[n] = term
    about = SEQUENCES.get(column) or f"the column {escaping.one_line(column)}"
    return "\n".join([f"# a(n) is {about}", *(f"{n} {term}" for n, term in terms.items())])
