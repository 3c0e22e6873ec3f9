"""Writing the project to its folder, and having Lean check it."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from zeckproof import progress
from zeckproof.errors import InputError, ZeckproofError
from zeckproof.lean.chapters import MARK, File
from zeckproof.lean.parts import Part
from zeckproof.lean.project import VERSION, Project

AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
HOW = f"install Lean {VERSION} with `micromamba install -c conda-forge lean4={VERSION}`, or with elan"


def find_lake() -> str:
    if not (lake := shutil.which("lake")):
        raise InputError(f"--check needs Lean, and `lake` is not on the PATH: {HOW}")
    return lake


def refuse_if_foreign(folder: Path) -> None:
    """Someone else's Lake project would be overwritten."""
    lakefile = folder / "lakefile.toml"
    if not (lakefile.is_file() and MARK.encode() in lakefile.read_bytes()):
        for name in ("lakefile.toml", "lakefile.lean", "Zeckproof", "Zeckproof.lean"):
            if (folder / name).exists():
                raise InputError(f"{folder} holds a {name} that this command did not write: choose another --out")


def write(folder: Path, project: Project) -> dict[str, File]:
    """The modules of an earlier export go. Lake's cache stays, and spares it those that come out the same."""
    files = project.files()
    for name in sorted(files, key=lambda name: name != "lakefile.toml"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name].text.encode())
    for path in folder.glob("Zeckproof/*/*.lean"):
        ours = re.fullmatch(r"Statements|Further|Theorems|Proofs\d+", path.stem)
        if ours and path.relative_to(folder).as_posix() not in files:
            path.unlink()
    return files


def check(folder: Path, project: Project) -> None:
    """Build. What Lean refuses is taken out, with all that rests on it, until the rest builds."""
    log = ""
    while True:
        files = write(folder, project)
        built, output = _build(folder, sum(name.endswith(".lean") for name in files))
        (folder / "check.log").write_text(log := log + output, "utf-8")
        if built:
            break
        if not (refused := _refused(output, files) - project.refused):
            error = next((line for line in output.splitlines() if "error" in line), output.strip()[-200:])
            raise ZeckproofError(f"Lean could not build {folder}, which is written for Lean {VERSION}: {error[:300]}")
        project.refused |= refused
    axioms = axioms_in(output)
    for entry in project.entries:
        for name in entry.theorems:
            if name not in axioms:
                entry.unclosed.append(f"Lean did not print the axioms of {name}")
            elif others := sorted(axioms[name] - AXIOMS):
                entry.unclosed.append(f"{name} rests on {', '.join(others)}")
        entry.accepted = bool(entry.theorems) and not entry.unclosed


def axioms_in(output: str) -> dict[str, set[str]]:
    """What `#print axioms` said of each theorem."""
    said = r"(?m)^info: \S+Theorems\.lean:\d+:\d+: '(\S+)' (?:depends on axioms: \[([^]]*)\]|does not depend on any)"
    return {name: set(listed.replace(",", " ").split()) for name, listed in re.findall(said, output)}


def _build(folder: Path, modules: int) -> tuple[bool, str]:
    command, lines, done = [find_lake(), "build", "--no-ansi"], [], 0
    with (
        progress.task("modules checked by Lean", modules) as advance,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        ) as lake,
    ):
        try:
            for line in lake.stdout or ():
                lines.append(line)
                if counted := re.match(r". \[(\d+)/\d+\]", line):
                    advance(min(int(counted[1]), modules) - done)
                    done = min(int(counted[1]), modules)
        except BaseException:
            lake.terminate()
            raise
    return lake.returncode == 0, "".join(lines)


def _refused(output: str, files: Mapping[str, File]) -> set[Part]:
    refused = set()
    for path, line in re.findall(r"(?m)^error: (?:\.[/\\])*(\S+\.lean):(\d+):\d+", output):
        starts = files.get(path.replace(os.sep, "/"), File("", [])).starts
        refused |= set([part for start, part in starts if start <= int(line)][-1:])
    return refused
