"""zeckproof verify"""

import sys
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Annotated

import typer

from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Columns, Deep, OutputFormat, Specs, read_columns
from zeckproof.errors import InputError
from zeckproof.notation.tables import Row, keys
from zeckproof.report.tables import Format, narrowed, table, to_json
from zeckproof.verdicts.judging import Claim, Result

VERDICT_COLUMNS = ["id", "source", "verdict", "range"]  # those of a table, unless others are chosen
VERDICT_COLUMNS += ["statement", "expected", "ok", "engines", "trusts", "depends_on", "assumes", "detail", "new"]


def verify(
    specs: Specs = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Only the claims whose id or name matches, as in '*repetition*'."),
    ] = None,
    deep: Deep = False,
    format: OutputFormat = Format.TEXT,
    columns: Columns = None,
    observed: Annotated[
        bool, typer.Option("--observed", help="Print the rows that one claim gave to observed(), as a table.")
    ] = False,
    lemmas: Annotated[
        bool, typer.Option("--lemmas", help="Try every lemma of these claims, and list each as proved or stuck.")
    ] = False,
) -> None:
    """Give each claim its verdict."""
    from zeckproof.host.verification import verification_of
    from zeckproof.report import terminal
    from zeckproof.verdicts.lemma_states import LemmaState

    if not observed:
        if format is Format.BFILE:
            raise InputError("verdicts are not a sequence in n, so they have no b-file: choose another --format")
        columns = read_columns(columns, VERDICT_COLUMNS, format)
    if lemmas and (observed or columns or format not in (Format.TEXT, Format.JSON)):
        raise InputError("--lemmas lists them under each claim: use it with text or json, and no --columns")
    runner = verification_of(specs or (), deep, alone=lemmas)
    claims = select(list(runner.claims.values()), only or ["*"])
    if observed and len(claims) > 1:
        raise InputError(f"--observed prints the rows of one claim, and {len(claims)} are chosen: name one with --only")
    width = max(len(claim.id) for claim in claims)
    as_lines = format is Format.TEXT and not (columns or observed)
    results = []
    states: dict[str, list[LemmaState]] = {}
    with runner.sharing(claims), showing_progress() as say:
        for result in runner.results(claims):
            results.append(result)
            states[result.claim.id] = runner.lemma_states(result.claim) if lemmas else []
            if as_lines:
                say([*terminal.verdict_lines(result, width), *terminal.lemma_lines(states[result.claim.id])])
    if as_lines:
        print_lines(["", terminal.summary(results)])
    elif observed:
        _print_observed(results[0], format, columns)
    elif lemmas:
        listed = [r.to_json() | {"lemmas": [state._asdict() for state in states[r.claim.id]]} for r in results]
        print(to_json(claims=listed))
    elif format is Format.JSON:
        print(to_json(claims=as_json(results, columns)))
    else:
        print(as_table(results, format, columns))
    raise typer.Exit(0 if all(result.ok for result in results) else 1)


def as_json(results: Sequence[Result], columns: Sequence[str] | None) -> Sequence[Row]:
    claims = [result.to_json() for result in results]
    return narrowed(claims, columns) if columns else claims


def as_table(results: Sequence[Result], format: Format, columns: Sequence[str] | None = None) -> str:
    from zeckproof.notation.outcomes import show_range

    rows = [result.to_json() | {"range": show_range(result.range)} for result in results]
    return table(rows, format, columns or VERDICT_COLUMNS[:4])


def _print_observed(result: Result, format: Format, columns: Sequence[str] | None) -> None:
    """A table shows no verdict, so a claim that has failed gives none."""
    if not result.ok:
        print(f"zeckproof: {result.claim.id} is {result.verdict}, so it has no table: {result.detail}", file=sys.stderr)
    elif rows := result.observed:
        print(table(rows, format, read_columns(columns, keys(rows), format)))
    else:
        raise InputError(
            f"{result.claim.id} has no rows: they come from a claim over a range that holds, "
            "and returns observed(holds, name=value)"
        )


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
