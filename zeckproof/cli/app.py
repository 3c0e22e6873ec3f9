"""The `zeckproof` command. Each subcommand imports its engines only when it runs, so --help is quick."""

import gc
import os
import re
import signal
import sys
import threading
import traceback
import warnings
from pathlib import Path
from typing import Annotated

import typer

from zeckproof.cli import streams
from zeckproof.cli.explain import explain
from zeckproof.cli.graph import graph
from zeckproof.cli.lean import lean
from zeckproof.cli.lengths import lengths
from zeckproof.cli.new import new
from zeckproof.cli.paper import paper
from zeckproof.cli.play import play
from zeckproof.cli.random import random
from zeckproof.cli.report import report
from zeckproof.cli.solve import solve
from zeckproof.cli.study import study
from zeckproof.cli.verify import verify
from zeckproof.errors import ZeckproofError, describe, spec_line
from zeckproof.host.workers import OBJECTS_BETWEEN_COLLECTIONS

SPACED = {
    "--from": "1 1 2 5",
    "--recurrence": "3, 2, 1",
    "--first": "1, 2, 3, 4",
    "--strategy": "long, short",
    "--teams": "1, 2 / 3",
    "--columns": "n, winner",
}

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (verify, study, paper, explain, solve, lengths, play, random, graph, report, lean, new):
    app.command()(command)


@app.callback(invoke_without_command=True)
def zeckproof(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Machine-check the mathematics of Zeckendorf games.

    Exit codes: 0 every claim came out as expected; 1 some claim did not; 2 bad input, a bad spec or a refused job.
    """
    if version:
        from zeckproof.host.version import commit, version_in_words

        print("zeckproof", version_in_words(commit()))
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: list[str]) -> int:
    """Run a command and return its exit code. What the user can fix is said in one line."""
    digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # results may be longer than the 4,300 digits that Python prints by default
    try:
        try:
            return int(app(arguments, prog_name="zeckproof", standalone_mode=False) or 0)
        finally:
            sys.stdout.flush()
    except streams.OutputLost as lost:
        if isinstance(lost.__cause__, BrokenPipeError):
            return 141  # the reader has had enough: say nothing, and exit as a program that SIGPIPE ends
        message = f"cannot write the results: {lost.__cause__}"
    except OSError as error:
        message = describe(error)
    except typer.Abort as abort:  # typer's name for an EOFError
        message = describe(abort.__cause__ or abort)
    except typer.TyperException as error:
        message = " ".join(error.format_message().split())
        if re.match(r"No such option:? '?-\d", message):
            message = "n must be at least 1"
        elif "unexpected extra argument" in message:
            message += f": put a value in quotes if it has spaces, as in {_quoted_example(arguments)}"
    except ZeckproofError as error:
        message = describe(error)
    except MemoryError:
        message = "the job ran out of memory"
    except KeyboardInterrupt:
        return 130
    finally:
        sys.set_int_max_str_digits(digits)
    print(f"zeckproof: {message}", file=sys.stderr)
    return 2


def _quoted_example(arguments: list[str]) -> str:
    """For the last option given whose value may hold spaces."""
    options = [argument.partition("=")[0] for argument in arguments]
    return next((f"{name} '{SPACED[name]}'" for name in reversed(options) if name in SPACED), "--from '1 1 2 5'")


def _in_a_finaliser(unraisable: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C can land in one of z3's finalisers, which drops it, or leave half an object for one to trip on."""
    if unraisable.exc_type is KeyboardInterrupt:
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    elif not any("z3" in Path(frame.filename).parts for frame in traceback.extract_tb(unraisable.exc_traceback)):
        sys.__unraisablehook__(unraisable)


def _one_line(message: object, category: type[Warning], filename: str, lineno: int, line: str | None = None) -> str:
    """A warning names a line only if it is a spec's: ours would mean nothing to the reader."""
    launcher = getattr(sys.modules["__main__"], "__file__", None)
    where = "" if filename == launcher else spec_line([traceback.FrameSummary(filename, lineno, "")])
    return ": ".join(filter(None, ["zeckproof", where, "warning", f"{message}\n"]))


def main() -> None:
    sys.unraisablehook = _in_a_finaliser
    warnings.formatwarning = _one_line
    streams.install()
    # Jupyter names its own backend to the commands that it starts, and matplotlib will not load if that is missing.
    os.environ.pop("MPLBACKEND", None)
    # Nothing here multiplies large matrices, and OpenBLAS's threads spin for a while after it is loaded.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)
