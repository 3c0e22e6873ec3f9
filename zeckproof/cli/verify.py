"""zeckproof verify"""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Annotated

import typer

from zeckproof.claims.verdicts import Claim, Result
from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Deep, OutputFormat, Specs
from zeckproof.errors import InputError
from zeckproof.report.tables import Format, table, to_json


def verify(
    specs: Specs = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Only the claims whose id or name matches, as in '*repetition*'."),
    ] = None,
    deep: Deep = False,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Give each claim its verdict."""
    from zeckproof.claims.workers import runner_for
    from zeckproof.report import terminal

    if format is Format.BFILE:
        raise InputError("verdicts are not a sequence in n, so they have no b-file: choose another --format")
    runner = runner_for(specs or (), deep)
    claims = select(list(runner.claims.values()), only or ["*"])
    width = max(len(claim.id) for claim in claims)
    results = []
    with showing_progress() as say:
        for result in runner.results(claims):
            results.append(result)
            if format is Format.TEXT:
                say(terminal.verdict_lines(result, width))
    if format is Format.TEXT:
        print_lines(["", terminal.summary(results)])
    elif format is Format.JSON:
        print(to_json(claims=[result.to_json() for result in results]))
    else:
        print(as_table(results, format))
    raise typer.Exit(0 if all(result.ok for result in results) else 1)


def as_table(results: Sequence[Result], format: Format) -> str:
    from zeckproof.report.terminal import show_range

    rows = [
        {"id": r.claim.id, "source": r.claim.source, "verdict": r.verdict.value, "range": show_range(r.range)}
        for r in results
    ]
    return table(rows, format)


def select(claims: Sequence[Claim], patterns: Sequence[str]) -> list[Claim]:
    """The claims whose id, or whose name after the slash, fits a pattern. Every pattern must fit one."""
    chosen: set[Claim] = set()
    for pattern in patterns:
        glob = pattern.strip().lower()
        fits = [c for c in claims if any(fnmatchcase(name.lower(), glob) for name in (c.id, c.id.rpartition("/")[2]))]
        if not fits:
            near = any(glob in c.id.lower() for c in claims)
            raise InputError(f"no claim matches {pattern!r}" + (f": try '*{glob}*'" if near else ""))
        chosen.update(fits)
    return [claim for claim in claims if claim in chosen]
