"""zeckproof explain"""

import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer

from zeckproof.claims.loading import load_specs
from zeckproof.claims.runner import Runner
from zeckproof.claims.verdicts import Claim
from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Deep, OutputFormat
from zeckproof.errors import InputError
from zeckproof.report.tables import Format, to_json


def explain(
    claim_id: Annotated[str, typer.Argument(metavar="CLAIM_ID", help="Such as ordered/terminates.")],
    spec: Annotated[str | None, typer.Option(metavar="FILE", help="The spec file that holds the claim.")] = None,
    smt: Annotated[Path | None, typer.Option(metavar="DIR", help="Write every query it rests on as SMT-LIB.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Also show every lemma of the proof.")] = False,
    deep: Deep = False,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Show one claim's statement, the definitions it needs and what it rests on."""
    from zeckproof.report import queries
    from zeckproof.report.explanation import explanation

    if format not in (Format.TEXT, Format.JSON):
        raise InputError(f"an explanation is not a table, so it has no {format} form: use text or json")
    game, _, name = claim_id.strip().rpartition("/")
    specs = load_specs([spec or game or "ordered"])
    runner = Runner(specs, deep)
    # A built-in name may be spelt in several ways; its claims carry the standard one.
    claim = _find(runner, f"{specs[0].name}/{name}" if not game or (len(specs) == 1 and not spec) else claim_id)
    if smt:
        queries.prepare(smt)
    with showing_progress():
        result = runner.result(claim)
        written = queries.write(smt, [claim, *runner.rests_on(claim)]) if smt else 0
    if format is Format.JSON:
        print(to_json(claims=[result.to_json()]))
    else:
        print_lines(explanation(result, steps))
    if smt:
        print(f"{written} queries written to {smt}, and listed in {smt / queries.INDEX}", file=sys.stderr)
    raise typer.Exit(0 if result.ok else 1)


def _find(runner: Runner, id: str) -> Claim:
    claims = {known.lower(): claim for known, claim in runner.claims.items()}
    if (key := id.strip().lower()) in claims or (key := key.replace("_", "-")) in claims:
        return claims[key]
    near = get_close_matches(key, claims, n=1, cutoff=0.75)
    raise InputError(f"there is no claim {id!r}" + (f": did you mean {claims[near[0]].id}?" if near else ""))
