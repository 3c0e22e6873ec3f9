"""Writing the project to its folder, and having Lean check it."""

import os
import re
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from zeckproof import progress
from zeckproof.errors import InputError, ZeckproofError
from zeckproof.host.files import Output
from zeckproof.lean import budget
from zeckproof.lean.chapters import MARK, File
from zeckproof.lean.parts import Part
from zeckproof.lean.project import VERSION, Project

AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
LOG = "check.log"
STACK_KB = 131_072  # for each thread of Lean's. Its own choice is so large that a limit on memory stops it
_FIRST_LAKEFILE = "6784eba058b6a3fe4431019f7cdeda37a915e8b5f8ce2dbe8cd538e470d8801e"  # its SHA-256
HOW = f"install Lean {VERSION} with `micromamba install -c conda-forge lean4={VERSION}`, or with elan"


def find_lake() -> str:
    if not (lake := shutil.which("lake")):
        raise InputError(f"--check needs Lean, and `lake` is not on the PATH: {HOW}")
    return lake


def prepare(folder: Path) -> Output:
    """The place for the project. Raises InputError if it holds someone else's, or a file of ours that was edited."""
    output = Output(folder, "lean", _of_version_0_1)
    output.prepare(["lakefile.toml", "lakefile.lean", "lean-toolchain", "Zeckproof.lean"])
    return output


def _of_version_0_1(folder: Path) -> list[str]:
    """Its Lake files had a fixed text, and the file of statements of each spec says who wrote it."""

    def text_of(name: str) -> str:
        return (folder / name).read_text("utf-8", "replace") if (folder / name).is_file() else ""

    if sha256(text_of("lakefile.toml").encode()).hexdigest() != _FIRST_LAKEFILE:
        return []
    ours = ["lakefile.toml", "Zeckproof/Library.lean", LOG]
    if text_of("lean-toolchain") == "leanprover/lean4:v4.33.0\n":
        ours.append("lean-toolchain")
    if re.fullmatch(r"(import Zeckproof\.\w+\.Theorems\n)*", text_of("Zeckproof.lean")):
        ours.append("Zeckproof.lean")
    for path in folder.glob("Zeckproof/*/*.lean"):
        name = path.relative_to(folder).as_posix()
        statements = " ".join(text_of(f"Zeckproof/{path.parent.name}/Statements.lean").split())
        if MARK in statements and re.fullmatch(r"Statements|Further|Theorems|Proofs\d+", path.stem):
            ours.append(name)
    return ours


def write(output: Output, project: Project, log: str | None = None, *, marked: bool = True) -> dict[str, File]:
    """The modules of an earlier export go. Lake's cache stays, and spares it those that come out the same."""
    files = project.files(marked=marked)
    texts = {name: file.text for name, file in files.items()}
    output.write(texts if log is None else texts | {LOG: log})
    return files


class _Build(NamedTuple):
    succeeded: bool
    printed: str
    ended: dict[str, str]  # the files on which Lean passed a limit, and which


def check(output: Output, project: Project) -> None:
    """Have Lean build the project. What it refuses is taken out, with all that rests on it, until the rest is built."""
    log = ""
    with output.locked():
        try:
            while True:
                # Even a new comment in Statements.lean would have Lake build every proof again, so the marks come last.
                files = write(output, project, log, marked=False)
                build = _build(output.folder, sum(name.endswith(".lean") for name in files))
                log += build.printed
                if not build.succeeded:
                    _take_out_failures(output, project, build, files)
                elif doubtful := _with_other_axioms(project, axioms_in(build.printed)):
                    project.refused |= doubtful
                else:
                    break
        finally:
            write(output, project, log)
    for entry in project.entries:
        entry.accepted = bool(entry.theorems) and not entry.unclosed


def _with_other_axioms(project: Project, axioms: Mapping[str, set[str]]) -> dict[Part, str]:
    doubtful = {}
    for chapter in project.chapters:
        for theorem in chapter.theorems:
            if (name := chapter.full_name(theorem)) not in axioms:
                doubtful[theorem] = "whose axioms Lean did not print"
            elif others := sorted(axioms[name] - AXIOMS):
                doubtful[theorem] = f"which rests on {', '.join(others)}"
    return doubtful


def _take_out_failures(output: Output, project: Project, build: _Build, files: Mapping[str, File]) -> None:
    """Where Lean stopped without naming a line, the steps of that module are tried one by one, to see which it was."""
    before = len(project.refused), len(project.alone)
    project.refused |= _refused(build.printed, files)
    for module in re.findall(r"(?m)^✖ \S+ Building (\S+\.Proofs[\d_]+)(?!\S)", build.printed):
        path = f"{module.replace('.', '/')}.lean"
        parts = [part for _, part in files[path].starts]
        if not project.refused.keys().isdisjoint(parts):
            continue
        if len(parts) > 1:
            project.alone.update(parts)
        else:
            project.refused[parts[0]] = build.ended.get(path, "on which Lean crashed")
    if before == (len(project.refused), len(project.alone)):
        error = next((line for line in build.printed.splitlines() if "error" in line), build.printed.strip()[-200:])
        where = f"{output.folder}, which is written for Lean {VERSION}"
        raise ZeckproofError(f"Lean could not build {where}: {error[:300]}")


def axioms_in(output: str) -> dict[str, set[str]]:
    """What `#print axioms` said of each theorem."""
    said = r"(?m)^info: \S+Theorems\.lean:\d+:\d+: '(\S+)' (?:depends on axioms: \[([^]]*)\]|does not depend on any)"
    return {name: set(listed.replace(",", " ").split()) for name, listed in re.findall(said, output)}


def _build(folder: Path, modules: int) -> _Build:
    lines, done = [], 0
    with (
        progress.task("modules checked by Lean", modules) as advance,
        _running_lake(folder) as lake,
        budget.enforced(lake.pid) as ended,
    ):
        for line in lake.stdout or ():
            lines.append(line)
            if counter := re.match(r". \[(\d+)/\d+\]", line):
                now = min(int(counter[1]), modules)
                advance(now - done)
                done = now
    return _Build(lake.returncode == 0, "".join(lines), ended)


@contextmanager
def _running_lake(folder: Path) -> Iterator["subprocess.Popen[str]"]:
    """However this ends, Lake and the Leans that it started end too."""
    command = [find_lake(), "build", "--no-ansi"]
    environment = {"LEAN_STACK_SIZE_KB": str(STACK_KB), **os.environ}
    options: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with _ended_in_order(), subprocess.Popen(command, cwd=folder, env=environment, **options) as lake:
        try:
            yield lake
        except BaseException:
            with suppress(psutil.Error):
                _kill_with_children(psutil.Process(lake.pid))
            raise


def _kill_with_children(process: psutil.Process) -> None:
    process.suspend()  # so that it starts no more
    for child in process.children():
        with suppress(psutil.Error):
            _kill_with_children(child)
    process.kill()


@contextmanager
def _ended_in_order() -> Iterator[None]:
    """Inside this, a request to end is an exception, so that there is time to tidy up."""

    def leave(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    with ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ():
            number = getattr(signal, name, None)
            if number is not None and signal.getsignal(number) is signal.SIG_DFL:
                undo.callback(signal.signal, number, signal.signal(number, leave))
        yield


def _refused(output: str, files: Mapping[str, File]) -> dict[Part, str]:
    refused: dict[Part, str] = {}
    for path, line, message in re.findall(r"(?m)^error: (?:\.[/\\])*(\S+\.lean):(\d+):\d+(.*)", output):
        starts = files.get(path.replace(os.sep, "/"), File("", [])).starts
        for part in [part for start, part in starts if start <= int(line)][-1:]:
            if re.search(r"deterministic\)? timeout", message):
                refused[part] = budget.past_heartbeats()
            else:
                refused.setdefault(part, "which Lean did not accept")
    return refused
