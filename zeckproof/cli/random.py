"""zeckproof random"""

from fractions import Fraction
from typing import Annotated, Any

import typer

from zeckproof.api.solvable import GAMES
from zeckproof.cli.options import (
    Columns,
    From,
    GameName,
    OutputFormat,
    Sizes,
    for_each,
    read_columns,
    read_n,
    read_starts,
)
from zeckproof.errors import InputError
from zeckproof.host.loading import load_game
from zeckproof.report.tables import Format, table


def random(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    games: Annotated[str | None, typer.Option(metavar="K", help=f"How many to play. {GAMES:,} unless given.")] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 0,
    exact: Annotated[bool, typer.Option("--exact", help="Work out the exact chances, for a small n.")] = False,
    distribution: Annotated[bool, typer.Option("--distribution", help="Print a row for each length.")] = False,
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
) -> None:
    """Play games in which every legal move is equally likely."""
    if exact and games is not None:
        raise InputError("--exact plays no games: leave out --games or --exact")
    if distribution and format is Format.BFILE:
        raise InputError("a b-file lists one integer for each n: leave out --distribution")
    summary = [
        "games",
        "mean",
        "sd",
        "skewness",
        "first_player_wins",
        *(["distribution"] if format is Format.JSON else []),
    ]
    known = ["length", "chance" if exact else "games"] if distribution else summary
    columns = read_columns(columns, ["n", *known], format)
    game = load_game(game_name)
    count = GAMES if games is None else _read_games(games)
    starts = read_starts(game, sizes, position)
    found = for_each(
        game, starts, lambda start: [{"lengths": game.random_play(start, games=count, seed=seed, exact=exact)}]
    )

    def number(value: Fraction) -> str | float:
        return str(value) if exact else float(value)

    rows: list[dict[str, Any]] = []
    by_length: list[dict[str, Any]] = []
    for n, lengths in (row.values() for row in found):
        weights = {length: str(weight) if exact else weight for length, weight in lengths.weights.items()}
        row = {"n": n, "games": lengths.games, "mean": number(lengths.mean), "sd": lengths.sd}
        row |= {"skewness": lengths.skewness, "first_player_wins": number(lengths.first_player_wins)}
        rows.append({**row, "distribution": weights} if format is Format.JSON else row)
        by_length += [{"n": n, "length": k, "chance" if exact else "games": weight} for k, weight in weights.items()]
    print(table(by_length if distribution else rows, format, columns))
    if exact and format is Format.TEXT and not distribution and not columns and len(rows) == 1:
        print(f"\n{table(by_length, format)}")


def _read_games(text: str) -> int:
    try:
        return read_n(text)
    except InputError:
        raise InputError(f"--games takes a whole number from 1 up, not {text[:40]!r}") from None
