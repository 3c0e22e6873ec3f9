"""zeckproof lean"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from zeckproof.cli.display import showing_progress
from zeckproof.cli.options import OutputFormat, Specs
from zeckproof.cli.verify import select
from zeckproof.errors import InputError
from zeckproof.report.tables import Format, to_json

if TYPE_CHECKING:
    from zeckproof.lean.claims import Entry


def lean(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write the Lake project to.")],
    specs: Specs = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="Only the claims whose id or name matches.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Run Lean on it, and report each claim.")] = False,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Write the proofs as a Lean project, which trusts none of our code."""
    from zeckproof.host.verification import verification_of
    from zeckproof.lean import checking
    from zeckproof.lean.claims import entries, may_have_proofs
    from zeckproof.lean.project import Project

    if format not in (Format.TEXT, Format.JSON):
        raise InputError(f"the export is not a table, so it has no {format} form: use text or json")
    if check:
        checking.find_lake()
    runner = verification_of(specs or ())
    claims = select(list(runner.claims.values()), only or ["*"])
    output = checking.prepare(out)
    with runner.sharing(list(filter(may_have_proofs, claims))), showing_progress():
        found = entries(runner, claims)
    with showing_progress():
        project = Project(runner.specs, found)
        if check:
            checking.check(output, project)
        else:
            checking.write(output, project)
    listed = [found[claim] for claim in claims]
    if format is Format.JSON:
        print(to_json(claims=[entry.to_json() for entry in listed]))
    else:
        _print(listed, output.folder, check)
    raise typer.Exit(1 if any(entry.unclosed for entry in found.values()) else 0)


def _print(listed: "list[Entry]", out: Path, check: bool) -> None:
    whole = "checked" if check else "written"
    states = ["left out" if not entry.theorems else "in part" if entry.left_out else whole for entry in listed]
    for entry, state in zip(listed, states, strict=True):
        print(f"{state:<9} {entry.claim.id}")
        for step in entry.left_out:
            print(f"{'':<12}left out: {step}")
    print(f"\n{', '.join(f'{states.count(state)} {state}' for state in (whole, 'in part', 'left out'))}.")
    print(f"Read {out / 'Zeckproof' / '*' / 'Statements.lean'}.", end=" ")
    print("Lean has built the project." if check else f"Lean has checked nothing yet: run `lake build` in {out}.")
