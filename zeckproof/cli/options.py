"""Arguments that several commands take."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any

import typer

from zeckproof import progress
from zeckproof.api.game import Game
from zeckproof.api.solvable import AnySolvable
from zeckproof.cli.display import showing_progress
from zeckproof.errors import InputError, TooLarge
from zeckproof.games.positions import with_carets
from zeckproof.games.protocol import Given
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.notation.positions import Indices
from zeckproof.notation.tables import Row
from zeckproof.notation.words import one_line
from zeckproof.report.tables import Format, sequence_among

MOST_ROWS = 10_000


class EngineName(StrEnum):
    AUTO = "auto"
    REFERENCE = "reference"
    FAST = "fast"


Specs = Annotated[
    list[str] | None,
    typer.Argument(metavar="[SPEC]...", help="Built-in names or .py files. With none, every built-in spec."),
]
Sizes = Annotated[str | None, typer.Argument(metavar="N|A..B", help="The number to play on, or a range of them.")]
GameName = Annotated[
    str,
    typer.Option("--game", metavar="G", help="ordered, classical:k=2,c=2, quilt, black-hole:m=4, … or a .py file."),
]
From = Annotated[str | None, typer.Option("--from", metavar="POSITION", help="Start here: '1 1 2 5' or 'F1 F1 F2 F4'.")]
Deep = Annotated[bool, typer.Option("--deep", help="Search wider ranges and draw more samples.")]
EngineChoice = Annotated[EngineName, typer.Option("--engine", case_sensitive=False, help="Which solver to use.")]
OutputFormat = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the results.")]
Columns = Annotated[
    list[str] | None, typer.Option("--columns", metavar="n,winner", help="Print only these columns, in this order.")
]
Tool = Annotated[str, typer.Option(metavar="URL", help="Where a reader can get zeckproof, for a link in the report.")]


def read_tool(given: str) -> str:
    if re.match(r"(?!https?://)[^/]*:", tool := given.strip()):
        raise InputError(f"--tool takes an address that begins with https://, or a relative path, not {tool!r}")
    return tool


def read_columns(given: Sequence[str] | None, known: Sequence[str], format: Format) -> list[str] | None:
    """By key or by heading, in any case. Commands ask before they work, so that a slip wastes nothing."""
    if not given:
        return None

    def spelt(name: str) -> str:
        return re.sub(r"[\s_-]+", " ", name).strip().lower()

    named = {spelt(key): key for key in known} | {key: key for key in known}
    words = [
        word.strip()
        for part in re.split("[,;]", ",".join(given))
        for word in ([part] if spelt(part) in named else part.split())
    ]
    for word in words or [""]:
        if word not in named and spelt(word) not in named:
            raise InputError(f"there is no column {word[:40]!r} here: choose from {one_line(', '.join(known))}")
    columns = list(dict.fromkeys(named.get(word) or named[spelt(word)] for word in words))
    if format is Format.BFILE:
        sequence_among(columns)
    return columns


def read_n(text: str, least: int = 1) -> int:
    """`1000000`, `1,000,000`, `1e6` and `10^6` are the same."""
    typed = with_carets(text).strip()
    if re.fullmatch(r"\d{1,3}(,\d{3})+|\d+(_\d+)+", typed):
        typed = re.sub("[,_]", "", typed)
    typed = re.sub(r"(?<=\d)[eE]\+?(?=\d)", "*10^", typed)
    if re.fullmatch(r"[+-]?\d{1,100}", typed):
        n = Fraction(typed)
    elif power := re.fullmatch(r"(?:(\d{1,50}(?:\.\d{1,50})?)\s*[*×·x]\s*)?(\d{1,50})\s*\^(\d{1,9})", typed):
        base, exponent = int(power[2]), int(power[3])
        if (n := Fraction(power[1] or 1) * base ** min(exponent, 1000)) >= 10**100:
            raise TooLarge(f"n may have at most 100 digits, and {text[:40]} has more")
    else:
        n = None
    if n is None or n.denominator != 1:
        raise InputError(f"n must be a whole number, not {text[:40]!r}")
    if n < least:
        raise InputError(f"n must be at least {least}, not {n}")
    return int(n)


def read_range(text: str, least: int = 1) -> range:
    """`7`, or `2..25` with both ends included. `2-25` and `2...25` mean the same."""
    ends = re.split(r"\.{2,3}|…|(?<=\d)\s*[-–:]", with_carets(text), maxsplit=1)
    first = read_n(ends[0], least)
    last = read_n(ends[-1], least)
    if first > last:
        raise InputError(f"the range {text.strip()} is reversed: write {last}..{first}")
    if last - first >= MOST_ROWS:
        raise InputError(f"a range may hold at most {MOST_ROWS:,} values of n")
    return range(first, last + 1)


def read_starts(game: AnySolvable, sizes: str | None, position: str | None) -> dict[int | None, Any]:
    """The starts that N, A..B or --from name, by n and the largest first, so that one too large is refused at once.

    A start given by its n stays a number. With --from, n is the position's value, if it has one.
    """
    if (sizes is None) == (position is None):
        raise InputError("give either N, a range A..B, or --from POSITION (in quotes if it has spaces)")
    if position is not None:
        start = game._playable.read(position)
        return {game.value(start) if isinstance(game, Game) else None: Given(start)}
    chosen = read_range(sizes or "", least=1 if isinstance(game, Game) else 0)
    if not isinstance(game, Game):
        with spec_code(surroundings_of(game)):
            game.start(chosen[-1])  # without a start for n, a number would be read as a position
    return {n: n for n in reversed(chosen)}


def position_in(format: Format, game: AnySolvable, position: Any) -> Any:
    """Values for programs. For people terms, which cannot be taken for indices."""
    labelled = game._playable.labelled(position)
    for_people = isinstance(labelled, Indices) and format not in (Format.JSON, Format.CSV)
    return labelled if for_people else game._playable.as_json(position)


def for_each(game: AnySolvable, starts: Mapping[int | None, Any], rows: Callable[[Any], list[Row]]) -> list[Row]:
    """The rows for each start, with n in front and the least n first."""
    found: list[list[Row]] = []
    with showing_progress(), spec_code(surroundings_of(game)), progress.task("values of n", len(starts)) as advance:
        for n, start in starts.items():
            found.append([{"n": n, **row} for row in rows(start)])
            advance(1)
    return [row for some in reversed(found) for row in some]
