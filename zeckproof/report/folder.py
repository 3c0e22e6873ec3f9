"""Putting a report in its folder, whole or not at all, without touching what else is there."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from zeckproof.errors import InputError
from zeckproof.report.exhibits import FIGURE_FILE

PAGE, MARKDOWN, DATA = "index.html", "report.md", "report.json"


def where(folder: Path) -> str:
    return f"The report is {folder / PAGE}, with {MARKDOWN} and {DATA} beside it."


def make_writable(folder: Path) -> None:
    """Make the folder, or say why not, before any work is done."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        why = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write to {folder}: {why}") from None


def prepare(folder: Path) -> None:
    """Make sure that a report's files can be written to the folder."""
    make_writable(folder)
    for path in [folder / PAGE, folder / MARKDOWN, folder / DATA, *folder.glob("figure-*.svg")]:
        if path.is_dir():
            raise InputError(f"cannot write {path}: a folder has that name")


def write(folder: Path, files: Mapping[str, str]) -> None:
    """Figures of the last report that are now unused go."""
    replace(folder, files, _figures_written_before(folder))


def replace(folder: Path, files: Mapping[str, str], old: set[str]) -> None:
    """Write every file aside, then rename them into place, and remove what is left of the `old` ones."""
    try:
        with TemporaryDirectory(prefix=".zeckproof-", dir=folder) as aside:
            for name, text in files.items():
                Path(aside, name).write_bytes(text.encode())
            try:
                _move_in(Path(aside), folder)
            except KeyboardInterrupt:  # half of each report would be worse than either
                _move_in(Path(aside), folder)
                raise
        for name in old - files.keys():
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None


def _move_in(aside: Path, folder: Path) -> None:
    for path in sorted(aside.iterdir()):
        os.replace(path, folder / path.name)


def _figures_written_before(folder: Path) -> set[str]:
    try:
        names = [exhibit.get("file", "") for exhibit in json.loads((folder / DATA).read_bytes())["exhibits"]]
        return set(filter(FIGURE_FILE.fullmatch, names))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):  # no report, so no file here is known to be ours
        return set()
