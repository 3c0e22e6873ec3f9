"""A table of rows, in each format."""

import csv
import io
import json
import sys
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction

from zeckproof.errors import InputError
from zeckproof.notation.tables import Row, as_text, cell, grid, keys
from zeckproof.notation.words import one_line
from zeckproof.report import escaping, latex

FORMAT_VERSION = 1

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


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"
    BFILE = "bfile"


def to_json(**content: object) -> str:
    # JSON has no NaN or Infinity, and Python reads no file that holds a very long integer, so those become strings.
    text = json.dumps({"format": FORMAT_VERSION, **content})
    return json.dumps(json.loads(text, parse_constant=str, parse_int=_integer), indent=2)


def _integer(digits: str) -> int | str:
    return digits if len(digits.lstrip("-")) > sys.int_info.default_max_str_digits else int(digits)


def table(rows: Sequence[Row], format: Format, columns: Sequence[str] | None = None) -> str:
    """With `columns`, only those, in that order. In a b-file they choose a(n)."""
    if format is Format.BFILE:
        return _bfile(rows, columns)
    if columns:
        rows = narrowed(rows, columns)
    if format is Format.JSON:
        return to_json(rows=rows)
    return {Format.CSV: _csv, Format.MARKDOWN: _markdown, Format.LATEX: _latex}.get(format, as_text)(rows)


def narrowed(rows: Sequence[Row], columns: Sequence[str]) -> list[Row]:
    return [{column: row.get(column) for column in columns} for row in rows]


def sequence_among(columns: Sequence[str]) -> str:
    """The column that a b-file is to list."""
    if len(others := [column for column in columns if column != "n"]) != 1:
        raise InputError("a b-file lists one integer for each n: give --columns one name besides n")
    return others[0]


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
    about = SEQUENCES.get(column) or f"the column {one_line(column)}"
    return "\n".join([f"# a(n) is {about}", *(f"{n} {term}" for n, term in terms.items())])
