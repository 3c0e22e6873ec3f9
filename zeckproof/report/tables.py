"""A table of rows, in each format."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

FORMAT_VERSION = 1

Row = Mapping[str, Any]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def to_json(**content: object) -> str:
    return json.dumps({"format": FORMAT_VERSION, **content}, indent=2)


def cell(value: object) -> str:
    """A position is its values with spaces between; several positions are set apart by semicolons."""
    if isinstance(value, list | tuple):
        nested = any(isinstance(item, list | tuple) for item in value)
        return ("; " if nested else " ").join(map(cell, value)) or "-"
    return "-" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


def table(rows: Sequence[Row], format: Format) -> str:
    if format is Format.JSON:
        return to_json(rows=rows)
    columns = list(dict.fromkeys(key for row in rows for key in row))
    lines = [[c.replace("_", " ") for c in columns], *([cell(row.get(c)) for c in columns] for row in rows)]
    widths = [max(len(line[k]) for line in lines) for k in range(len(columns))]
    pads = [str.rjust if all(isinstance(r.get(c), int | float | None) for r in rows) else str.ljust for c in columns]
    return "\n".join(
        "  ".join(pad(text, width) for text, width, pad in zip(line, widths, pads, strict=True)).rstrip()
        for line in lines
    )
