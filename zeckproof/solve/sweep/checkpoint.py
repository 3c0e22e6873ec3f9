"""Keep the blocks that are still needed in a folder, so that a sweep can outgrow memory and outlive its process.

A block counts as done once its line is in the journal, and is used only if it has the checksum given there. What is
missing or damaged is computed again, so no write has to be atomic. These are the files of format 1:

    checkpoint.json        `format`, `n`, `start` (its rank), `measure`, `block_size` and `rules`. That is the SHA-256
                           of the terms, of every ordinary rewrite that fits in n, of the word `multisets` for such a
                           game, and of any last resorts.
    checkpoint.journal     A line for each finished block: a CRC-32, which covers the header too, and then
                           [first rank, CRC-32 of the block, losing positions, answers]. `answers` is empty except in
                           the start's block, where it has the outcomes of the start and of its options.
    checkpoint-RANK.block  The block that begins at that rank, in 64-bit words, lowest bit first. A set bit is a win
                           for the player to move.
    checkpoint.lock        Empty. One left by a run that has ended does no harm.
"""

import json
import logging
import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any
from zlib import crc32

import numpy as np
from filelock import FileLock, Timeout

from zeckproof.errors import InputError, ZeckproofError
from zeckproof.games.fingerprints import spelling_of
from zeckproof.solve import memory
from zeckproof.solve.sweep.job import Job, Summary
from zeckproof.solve.sweep.ledger import Array, Lost, Store, cell_type

FORMAT = 1
HEADER, JOURNAL, BLOCKS = "checkpoint.json", "checkpoint.journal", "checkpoint-*.block"
LOCK = "checkpoint.lock"

_DIFFERENCES = {
    "format": "in another version of the format",
    "n": "of n = {}",
    "rules": "of another game",
    "start": "of another starting position",
    "measure": "of {} play",
    "block_size": "cut into other blocks",
}


def _header(job: Job) -> dict[str, Any]:
    game = [list(job.ranking.values.items()), job.ranking.rewrites, *["multisets"] * (not job.game.ordered)]
    game += [spelling_of(rule) for rule in job.game.rules if rule.last_resort]
    rules = sha256(json.dumps(game).encode()).hexdigest()
    values = (FORMAT, job.ranking.total, rules, job.rank, job.measure, job.block_size)
    return dict(zip(_DIFFERENCES, values, strict=True))


@contextmanager
def opened(folder: Path, job: Job) -> Iterator["Checkpoint"]:
    """The job's checkpoint in `folder`, new or resumed. Any other checkpoint there is refused and left as it is."""
    with ExitStack() as held:
        with _explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if (folder / HEADER).exists():  # before the lock, which is a file too
                _compare(folder, _header(job))
            try:
                if os.access(folder, os.W_OK):  # a finished checkpoint gives its answer from a read-only folder too
                    held.enter_context(FileLock(folder / LOCK, timeout=0))
            except Timeout:
                raise InputError(f"another run is using the checkpoint in {folder}") from None
            checkpoint = Checkpoint(folder, job)
        yield checkpoint


def _compare(folder: Path, header: dict[str, Any]) -> None:
    try:
        found = dict(json.loads((folder / HEADER).read_bytes()))
        wrong = [words.format(found[key]) for key, words in _DIFFERENCES.items() if found[key] != header[key]]
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        wrong = [f"whose {HEADER} is missing, damaged or in another version of the format"]
    if wrong:
        raise InputError(f"{folder} holds a checkpoint {wrong[0]}: give this run a folder of its own")


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror or error
        raise ZeckproofError(
            f"cannot keep the checkpoint in {folder}: {cause}. Once that is put right, the same command resumes"
        ) from None


class Checkpoint(Store):
    """The blocks used most recently also stay in memory, in up to a quarter of what is available."""

    def __init__(self, folder: Path, job: Job) -> None:
        super().__init__()
        self.folder, self._type, self._lock = folder, cell_type(job.measure), Lock()
        self._room = memory.available() // 4
        header = _header(job)
        self._seed = crc32(json.dumps(header).encode())  # so that no line of another job's journal passes
        self._checksums: dict[int, int] = {}
        files = self._files()
        resumed = files or (folder / HEADER).exists() or (folder / JOURNAL).exists()
        if resumed:
            _compare(folder, header)
            self._read_journal()
        if not self.summaries or len(self.summaries) < len(job.plan):
            free = shutil.disk_usage(folder).free + sum(file.stat().st_size for file in files)
            memory.require_within(job.alive, free, str(job), f"disk in {folder}")
        if not resumed:
            (draft := folder / f"{HEADER}.new").write_text(json.dumps(header, indent=2) + "\n")
            draft.replace(folder / HEADER)

    def _read_journal(self) -> None:
        with suppress(FileNotFoundError):
            for line in (self.folder / JOURNAL).read_bytes().splitlines():
                checksum, _, entry = line.partition(b" ")
                if checksum == b"%08x" % crc32(entry, self._seed) and entry:
                    first, self._checksums[first], losing, answers = json.loads(entry)
                    self.summaries[first] = Summary(losing, answers)

    def _files(self) -> list[Path]:
        return [path for path in self.folder.glob(BLOCKS) if re.fullmatch(r"checkpoint-\d+", path.stem)]

    def _path(self, first: int) -> Path:
        return self.folder / BLOCKS.replace("*", str(first))

    def intact(self) -> Collection[int]:
        journalled = {self._path(first): first for first in self._checksums}
        found = []
        for path in self._files():
            try:
                if path in journalled:
                    self._read(journalled[path])
                    found.append(journalled[path])
                    continue
            except Lost as damage:
                logging.getLogger(__name__).warning("%s, and will be computed again if it is needed", damage)
            with _explained(self.folder):
                path.unlink(missing_ok=True)
        return found

    def _read(self, first: int) -> Array:
        with suppress(OSError):
            data = np.fromfile(self._path(first), np.uint8)
            if crc32(data.data) == self._checksums[first]:
                return data.view(self._type)
        raise Lost(f"{self._path(first)} is damaged")

    def _remember(self, first: int, cells: Array) -> None:
        with self._lock:
            self._forget(first)
            self.cells[first], self._room = cells, self._room - cells.nbytes
            while self._room < 0:
                self._forget(next(iter(self.cells)))

    def _forget(self, first: int) -> None:
        if first in self.cells:
            self._room += self.cells.pop(first).nbytes

    def get(self, first: int) -> Array:
        if (cells := self.cells.get(first)) is None:
            cells = self._read(first)
        self._remember(first, cells)
        return cells

    def put(self, first: int, cells: Array, summary: Summary) -> None:
        checksum = crc32(cells.data)
        entry = json.dumps([first, checksum, summary.losing, summary.answers]).encode()
        with _explained(self.folder):
            self._path(first).write_bytes(cells.data)
            with self._lock, (self.folder / JOURNAL).open("ab") as journal:
                # The line break comes first, to end a line that an earlier run left unfinished.
                journal.write(b"\n%08x %s" % (crc32(entry, self._seed), entry))
        self._checksums[first], self.summaries[first] = checksum, summary
        self._remember(first, cells)

    def release(self, first: int) -> None:
        with self._lock:
            self._forget(first)
        with _explained(self.folder):
            self._path(first).unlink(missing_ok=True)
