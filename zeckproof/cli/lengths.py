"""zeckproof lengths"""

from typing import Any

from zeckproof.claims.loading import load_game
from zeckproof.cli.options import (
    Columns,
    EngineChoice,
    EngineName,
    From,
    GameName,
    OutputFormat,
    Sizes,
    for_each,
    read_columns,
    read_starts,
)
from zeckproof.report.tables import Format, Row, table


def lengths(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    engine_name: EngineChoice = EngineName.AUTO,
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
) -> None:
    """Count the moves of the shortest and the longest game."""
    columns = read_columns(columns, ["n", "shortest", "longest", "engine"], format)
    game = load_game(game_name)

    def rows(start: Any) -> list[Row]:
        longest, shortest = (game.measure(start, what, engine_name.value) for what in ("longest", "shortest"))
        engines = "+".join(dict.fromkeys([shortest[1], longest[1]]))
        return [{"shortest": shortest[0], "longest": longest[0], "engine": engines}]

    print(table(for_each(game, read_starts(game, sizes, position), rows), format, columns))
