"""zeckproof study"""

from contextlib import suppress
from typing import Annotated, Any

import typer

from zeckproof.claims.checks.final_position import FinalPosition
from zeckproof.claims.findings import Verdict
from zeckproof.claims.game import STANDARD, Game
from zeckproof.claims.loading import load_game
from zeckproof.claims.runner import Runner
from zeckproof.claims.study import QUESTIONS, Open
from zeckproof.claims.surroundings import spec_code, surroundings_of
from zeckproof.claims.verdicts import Result
from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Columns, OutputFormat, read_columns
from zeckproof.cli.verify import VERDICT_COLUMNS, as_json, as_table
from zeckproof.errors import InputError, ZeckproofError
from zeckproof.report.tables import Format, to_json


def study(
    game_name: Annotated[str, typer.Argument(metavar="G", help="A .py file, or a built-in game such as classical.")],
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
) -> None:
    """Find the usual theorems about a game, and prove them for all n."""
    from zeckproof.report import terminal

    if format is Format.BFILE:
        raise InputError("theorems are not a sequence in n, so they have no b-file: choose another --format")
    columns = read_columns(columns, VERDICT_COLUMNS, format)
    if not isinstance(game := load_game(game_name), Game):
        raise InputError(f"study needs a Game, which is given by rules, and this is a {type(game).__name__}")
    game.study()
    with showing_progress():
        runner = Runner([game])
        ids = [f"{game.name}/{name}" for name in (*STANDARD, *QUESTIONS)]
        results = list(runner.results([runner.claims[id] for id in ids if id in runner.claims]))
        with spec_code(surroundings_of(game)):
            questions = _open_questions(game, results)
    if format is Format.TEXT and not columns:
        print_lines(terminal.study(results, questions))
    elif format is Format.JSON:
        print(to_json(claims=as_json(results, columns), open=questions))
    else:
        print(as_table(results, format, columns))


def _open_questions(game: Game, results: list[Result]) -> list[dict[str, Any]]:
    questions = []
    for result in (r for r in results if r.verdict not in (Verdict.PROVED, Verdict.REFUTED)):
        why = [c.argument for c in result.claim.by if isinstance(c, FinalPosition) and isinstance(c.argument, str)]
        tried = "; ".join(filter(None, [result.detail, *why])) or f"its evidence gives only {result.verdict}"
        questions.append({"id": result.claim.id, "tried": tried, "data": []})
    for name, answer in game.answers().items():
        if isinstance(answer, Open):
            questions.append({"id": f"{game.name}/{name}", "tried": answer.tried, "data": []})
            with suppress(ZeckproofError):  # a game that cycles or grows has no winners to show
                questions[-1]["data"] = answer.data()
    return questions
