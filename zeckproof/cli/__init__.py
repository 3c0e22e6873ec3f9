"""The `zeckproof` command. Each subcommand imports its engines only when it runs, so --help is quick."""

import re
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from zeckproof.errors import ZeckproofError, describe

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for name in ("verify", "explain", "solve", "lengths", "play", "random", "report", "new"):
    if find_spec(f"zeckproof.cli.{name}"):
        app.command()(getattr(import_module(f"zeckproof.cli.{name}"), name))


@app.callback(invoke_without_command=True)
def zeckproof(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Machine-check the mathematics of Zeckendorf games.

    Exit codes: 0 every claim came out as expected; 1 some claim did not; 2 bad input, a bad spec or a refused job.
    """
    if version:
        print("zeckproof", import_module("importlib.metadata").version("zeckproof"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: list[str]) -> int:
    """Run a command and return its exit code. What the user can fix is said in one line."""
    try:
        return int(app(arguments, prog_name="zeckproof", standalone_mode=False) or 0)
    except typer.TyperException as error:
        message = " ".join(error.format_message().split())
        if re.match(r"No such option:? '?-\d", message):
            message = "n must be at least 1"
    except ZeckproofError as error:
        message = describe(error)
    except MemoryError:
        message = "the job ran out of memory"
    except (KeyboardInterrupt, typer.Abort):
        return 130
    print(f"zeckproof: {message}", file=sys.stderr)
    return 2


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    sys.exit(run(sys.argv[1:]))
