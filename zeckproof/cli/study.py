"""zeckproof study"""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Columns, OutputFormat, Tool, read_columns, read_tool
from zeckproof.cli.verify import VERDICT_COLUMNS, as_json, as_table
from zeckproof.errors import InputError
from zeckproof.host.loading import is_path, load_game
from zeckproof.host.studying import shared_studies
from zeckproof.host.verification import Verification
from zeckproof.report.tables import Format, to_json


def study(
    game_name: Annotated[str, typer.Argument(metavar="G", help="A .py file, or a built-in game such as classical.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write a report of it to this folder.")] = None,
    misere: Annotated[bool, typer.Option("--misere", help="Ask who wins if the player with no move wins.")] = False,
    formulas: Annotated[bool, typer.Option("--formulas", help="Also show the formula that was proved.")] = False,
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
    tool: Tool = "",
) -> None:
    """Find the usual theorems about a game, and prove them for all n."""
    from zeckproof.host.version import commit
    from zeckproof.report import exhibits, explanation, folder, studies, writing
    from zeckproof.report.record import Run

    if format is Format.BFILE:
        raise InputError("theorems are not a sequence in n, so they have no b-file: choose another --format")
    columns = read_columns(columns, VERDICT_COLUMNS, format)
    tool = read_tool(tool)
    if tool and not out:
        raise InputError("--tool is a link for the report: give --out DIR too")
    if not isinstance(game := load_game(game_name), Game | HeapGame):
        raise InputError(f"study needs a Game or a @heap_game, and this is a {type(game).__name__}")
    game.study(misere=misere)
    if out:
        exhibits.check_url(game)
        out = folder.prepare(out).folder
    with shared_studies([game]), showing_progress():
        runner = Verification([game])
        results = list(runner.results([runner.claims[id] for id in studies.asked(game) if id in runner.claims]))
        if out:
            report = writing.write_report(
                out, [game], results, False, Run([game_name], study=True, tool=tool, commit=commit(), misere=misere)
            )
        questions = report["specs"][0]["open"] if out else studies.open_questions(game, results)
    if format is Format.TEXT and not columns:
        held = ["--spec", game_name] if is_path(game_name) else []
        explain = shlex.join(["zeckproof", "explain", results[-1].claim.id, *held])
        print_lines(explanation.study(results, questions, explain, formulas))
    elif format is Format.JSON:
        print(to_json(claims=as_json(results, columns), open=questions))
    else:
        print(as_table(results, format, columns))
    if out:
        print(folder.where(out), file=sys.stderr)
