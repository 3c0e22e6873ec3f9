"""zeckproof lengths"""

from typing import Annotated, Any

import typer

from zeckproof.api.solvable import AnySolvable
from zeckproof.cli.options import (
    Columns,
    From,
    GameName,
    OutputFormat,
    Sizes,
    for_each,
    read_columns,
    read_starts,
)
from zeckproof.host.loading import load_game
from zeckproof.notation.tables import Row
from zeckproof.report.tables import Format, table


def lengths(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    engine: Annotated[
        str, typer.Option(metavar="NAME", help="auto, reference, fast, or a shortcut that the spec offers.")
    ] = "auto",
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
) -> None:
    """Count the moves of the shortest and the longest game."""
    columns = read_columns(columns, ["n", "shortest", "longest", "engine"], format)
    game = load_game(game_name)

    def rows(start: Any) -> list[Row]:
        longest = game._measure(start, "longest", _engine_for(game, "longest", engine))
        shortest = game._measure(start, "shortest", _engine_for(game, "shortest", engine))
        engines = "+".join(dict.fromkeys([shortest[1], longest[1]]))
        return [{"shortest": shortest[0], "longest": longest[0], "engine": engines}]

    print(table(for_each(game, read_starts(game, sizes, position), rows), format, columns))


def _engine_for(game: AnySolvable, measure: str, typed: str) -> str:
    """A shortcut serves one of the two lengths. The other is then found in the usual way."""
    typed = typed.strip().lower()
    named = [shortcut for shortcut in game.shortcuts if shortcut.name.lower() == typed]
    if not named:
        return typed
    return next((shortcut.name for shortcut in named if shortcut.measure == measure), "auto")
