"""zeckproof report"""

from pathlib import Path
from typing import Annotated

import typer

from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Deep, OutputFormat, Specs, Tool, read_tool
from zeckproof.errors import InputError, SpecError
from zeckproof.report.tables import Format, to_json


def report(
    specs: Specs = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")] = Path("reports"),
    tool: Tool = "",
    deep: Deep = False,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Verify, and write index.html, report.md and report.json."""
    from zeckproof.host.verification import verification_of
    from zeckproof.host.version import commit
    from zeckproof.report import exhibits, folder, terminal, writing
    from zeckproof.report.record import Run

    if format not in (Format.TEXT, Format.JSON):
        raise InputError(f"a report is not a table, so it has no {format} form: use text or json")
    tool = read_tool(tool)
    runner = verification_of(specs or (), deep)
    exhibits.check(runner.specs)
    out = folder.prepare(out).folder
    with runner.sharing(list(runner.claims.values())), showing_progress():
        results = list(runner.results())
    record = writing.write_report(out, runner.specs, results, deep, Run(specs or (), tool=tool, commit=commit()))
    failed = [result for result in results if not result.ok]
    if format is Format.JSON:
        print(to_json(**record))
    else:
        print_lines(line for result in failed for line in terminal.verdict_lines(result, 0))
        print_lines([terminal.summary(results)])
        print(folder.where(out))
    for broken in (exhibit for exhibit in record["exhibits"] if "error" in exhibit and not failed):
        raise SpecError(f"the report lacks {broken['kind']} {broken['name']!r}: {broken['error']}")
    raise typer.Exit(1 if failed else 0)
