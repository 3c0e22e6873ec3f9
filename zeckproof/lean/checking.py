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
from typing import Any

import psutil

from zeckproof import progress
from zeckproof.errors import InputError, ZeckproofError
from zeckproof.host.files import Output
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


def write(output: Output, project: Project, log: str | None = None) -> dict[str, File]:
    """The modules of an earlier export go. Lake's cache stays, and spares it those that come out the same."""
    files = project.files()
    texts = {name: file.text for name, file in files.items()}
    output.write(texts if log is None else texts | {LOG: log})
    return files


def check(output: Output, project: Project) -> None:
    """Have Lean build the project, and note for each claim whether it accepted its theorems."""
    with output.locked():
        axioms = axioms_in(_built(output, project))
    for entry in project.entries:
        for name in entry.theorems:
            if name not in axioms:
                entry.unclosed.append(f"Lean did not print the axioms of {name}")
            elif others := sorted(axioms[name] - AXIOMS):
                entry.unclosed.append(f"{name} rests on {', '.join(others)}")
        entry.accepted = bool(entry.theorems) and not entry.unclosed


def _built(output: Output, project: Project) -> str:
    """What Lake printed for the last build. What Lean refuses is taken out, with all that rests on it, until then."""
    log = ""
    while True:
        files = write(output, project, log)
        built, printed = _build(output.folder, sum(name.endswith(".lean") for name in files))
        log += printed
        output.write({name: file.text for name, file in files.items()} | {LOG: log})
        if built:
            return printed
        refused = _refused(printed, files) - project.refused
        if not refused:
            error = next((line for line in printed.splitlines() if "error" in line), printed.strip()[-200:])
            where = f"{output.folder}, which is written for Lean {VERSION}"
            raise ZeckproofError(f"Lean could not build {where}: {error[:300]}")
        project.refused |= refused


def axioms_in(output: str) -> dict[str, set[str]]:
    """What `#print axioms` said of each theorem."""
    said = r"(?m)^info: \S+Theorems\.lean:\d+:\d+: '(\S+)' (?:depends on axioms: \[([^]]*)\]|does not depend on any)"
    return {name: set(listed.replace(",", " ").split()) for name, listed in re.findall(said, output)}


def _build(folder: Path, modules: int) -> tuple[bool, str]:
    lines, done = [], 0
    with progress.task("modules checked by Lean", modules) as advance, _running_lake(folder) as lake:
        for line in lake.stdout or ():
            lines.append(line)
            if counter := re.match(r". \[(\d+)/\d+\]", line):
                now = min(int(counter[1]), modules)
                advance(now - done)
                done = now
    return lake.returncode == 0, "".join(lines)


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


def _refused(output: str, files: Mapping[str, File]) -> set[Part]:
    refused = set()
    for path, line in re.findall(r"(?m)^error: (?:\.[/\\])*(\S+\.lean):(\d+):\d+", output):
        starts = files.get(path.replace(os.sep, "/"), File("", [])).starts
        refused |= set([part for start, part in starts if start <= int(line)][-1:])
    return refused
