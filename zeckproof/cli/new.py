"""zeckproof new"""

import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from zeckproof.cli.recurrences import read_coefficients, read_first, spec_of
from zeckproof.errors import InputError
from zeckproof.host.files import create


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as pell_zeck.py.")],
    recurrence: Annotated[
        str | None,
        typer.Option(metavar="3,2,1", help="Write the rules for these coefficients, the newest term's first."),
    ] = None,
    first: Annotated[
        str | None, typer.Option(metavar="1,2,3,4", help="The first terms of the recurrence, which rise from 1.")
    ] = None,
    unordered: Annotated[bool, typer.Option("--unordered", help="Play on a multiset, with no switch.")] = False,
) -> None:
    """Write a working, commented spec to start from."""
    file = file.expanduser()
    if file.suffix.lower() != ".py":
        raise InputError(f"a spec is a Python file: name it, say, {file.stem or 'variant'}_zeck.py")
    name = re.sub(r"\W+", "-", file.stem.removesuffix("_zeck")).strip("-") or "variant"
    if recurrence is not None or first is not None or unordered:
        coefficients = read_coefficients("1,1" if recurrence is None else recurrence)
        text = spec_of(coefficients, name, not unordered, None if first is None else read_first(first))
    else:
        text = files("zeckproof.cli").joinpath("templates/spec.py.txt").read_text("utf-8").replace("NAME", name)
    create(file, text)
    pytest = "" if file.name.endswith("_zeck.py") else " (pytest collects only files named *_zeck.py)"
    print(f"Wrote {file}. Run `zeckproof verify` or `zeckproof study`, followed by its path{pytest}.")
