"""zeckproof study"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from zeckproof.claims.game import Game
from zeckproof.claims.loading import load_game
from zeckproof.claims.runner import Runner
from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Columns, OutputFormat, read_columns
from zeckproof.cli.verify import VERDICT_COLUMNS, as_json, as_table
from zeckproof.errors import InputError
from zeckproof.report.tables import Format, to_json


def study(
    game_name: Annotated[str, typer.Argument(metavar="G", help="A .py file, or a built-in game such as classical.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write a report of it to this folder.")] = None,
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
) -> None:
    """Find the usual theorems about a game, and prove them for all n."""
    from zeckproof.report import exhibits, folder, studies, terminal, writing
    from zeckproof.report.record import Run

    if format is Format.BFILE:
        raise InputError("theorems are not a sequence in n, so they have no b-file: choose another --format")
    columns = read_columns(columns, VERDICT_COLUMNS, format)
    if not isinstance(game := load_game(game_name), Game):
        raise InputError(f"study needs a Game, which is given by rules, and this is a {type(game).__name__}")
    game.study()
    if out:
        exhibits.check_url(game)
        folder.prepare(out := out.expanduser())
    with showing_progress():
        runner = Runner([game])
        results = list(runner.results([runner.claims[id] for id in studies.asked(game) if id in runner.claims]))
        if out:
            report = writing.write_report(out, [game], results, False, Run([game_name], study=True))
        questions = report["specs"][0]["open"] if out else studies.open_questions(game, results)
    if format is Format.TEXT and not columns:
        print_lines(terminal.study(results, questions))
    elif format is Format.JSON:
        print(to_json(claims=as_json(results, columns), open=questions))
    else:
        print(as_table(results, format, columns))
    if out:
        print(folder.where(out), file=sys.stderr)
