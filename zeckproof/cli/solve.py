"""zeckproof solve"""

import re
from typing import Annotated, Any

import typer

from zeckproof import progress
from zeckproof.cli.display import showing_progress
from zeckproof.cli.options import EngineChoice, EngineName, From, GameName, OutputFormat, Sizes, read_jobs
from zeckproof.errors import InputError
from zeckproof.games.positions import as_values
from zeckproof.loading import load_game
from zeckproof.report.tables import Format, table
from zeckproof.solve import winners
from zeckproof.solve.players import TWO_PLAYERS, teams_of


def solve(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    engine_name: EngineChoice = EngineName.AUTO,
    misere: Annotated[bool, typer.Option("--misere", help="A player with no move wins.")] = False,
    players: Annotated[int | None, typer.Option(metavar="P", help="How many take turns. Two unless given.")] = None,
    teams: Annotated[str | None, typer.Option(metavar="1,2/3", help="Alliances, set apart by slashes.")] = None,
    grundy: Annotated[bool, typer.Option("--grundy", help="Add the Grundy value.")] = False,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Find who wins, and with which first moves."""
    game, engine = load_game(game_name), engine_name.value
    sides = teams_of(players, None if teams is None else read_teams(teams))
    if grundy and (misere or sides != TWO_PLAYERS):
        raise InputError("Grundy values are for two players in normal play")
    jobs = read_jobs(game, sizes, position)
    winners.check_size(game.rewriting, jobs[-1].start, engine, sides)
    rows = []
    with showing_progress(), progress.task("values of n", len(jobs)) as advance:
        for n, start in jobs:
            solution = winners.solve(game.rewriting, start, engine, misere, sides)
            row: dict[str, Any] = {"n": n, "winner": solution.winner}
            row |= {"team": solution.team} if teams is not None else {}
            row |= {"grundy": winners.grundy(game.rewriting, start, engine)} if grundy else {}
            row |= {"positions": solution.positions, "losing_positions": solution.losing_positions}
            moves = [as_values(p, game.rewriting) for p in solution.winning_moves]
            rows.append(row | {"engine": solution.engine, "winning_moves": moves})
            advance(1)
    print(table(rows, format))


def read_teams(text: str) -> list[list[int]]:
    teams = [re.findall(r"[^\s,+&()\[\]{}]+", team) for team in re.split("[/|;]", text)]
    if not all(re.fullmatch(r"\d{1,6}", player) for team in teams for player in team):
        raise InputError(f"--teams takes players' numbers, as in 1,2/3, not {text!r}")
    return [[int(player) for player in team] for team in teams]
