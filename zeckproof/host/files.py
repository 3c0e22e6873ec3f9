"""The one door through which commands write files. It overwrites and deletes only what it wrote, unedited.

A folder keeps a list, `.zeckproof.json`, with a hash of each file that was written there, by the kind of output. New
files are written aside and then renamed into place, under a lock, so a full disk or a second run leaves no half file.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from filelock import FileLock, Timeout

from zeckproof.errors import InputError

LIST, LOCK = ".zeckproof.json", ".zeckproof.lock"

Hashes = dict[str, list[str]]  # by file; two while a write is under way


def _hash(content: bytes) -> str:
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()  # git may change line ends, which is no edit


class Output:
    """One kind of output, such as a report, in a folder.

    `unlisted` gives the files in a folder with no list that version 0.1.0 wrote, as far as that can be told.
    """

    def __init__(self, folder: Path, kind: str, unlisted: Callable[[Path], Iterable[str]] = lambda folder: ()) -> None:
        self.folder = Path(os.path.expanduser(folder))
        self._kind = kind
        self._unlisted = unlisted
        self._lock = FileLock(self.folder / LOCK)

    def prepare(self, names: Iterable[str] = ()) -> None:
        """Make the folder, and refuse now if these files could not be written, before any work is done."""
        with self._explained():
            self.folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self.folder).close()
            names = list(names)
            try:
                self._require_free(names, self._ours())
            except InputError:
                if not (self.folder / LOCK).exists():
                    raise
                with self.locked():  # another run may have been halfway through
                    self._require_free(names, self._ours())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Inside this, no other run writes to the folder."""
        with self._explained():
            try:
                self._lock.acquire(timeout=2)
            except Timeout:
                print(f"waiting for another run that is using {self.folder}", file=sys.stderr, flush=True)
                self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def write(self, files: Mapping[str, str]) -> None:
        """These take the place of the last output of this kind. A file of that which was edited since is kept."""
        contents = {name: text.encode() for name, text in files.items()}
        new = {name: [_hash(content)] for name, content in contents.items()}
        self.prepare(name for name in contents if not self._is_as_listed(name, new))
        with self.locked(), self._explained(), TemporaryDirectory(prefix=".zeckproof-", dir=self.folder) as aside:
            old = self._ours()
            changed = [name for name in contents if not self._is_as_listed(name, new)]
            self._require_free(changed, old)
            drafts = {Path(aside, str(number)): name for number, name in enumerate(changed)}
            for draft, name in drafts.items():
                draft.write_bytes(contents[name])
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            # Should this run be killed halfway, the next must know both versions of each file.
            both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
            during = self._draft_list(Path(aside, "during"), both)
            after = self._draft_list(Path(aside, "after"), new)
            os.replace(during, self.folder / LIST)
            try:
                self._move_in(drafts)
            except KeyboardInterrupt:  # half of each output would be worse than either
                self._move_in(drafts)
                raise
            for name in old.keys() - new.keys():
                if self._is_as_listed(name, old):
                    (self.folder / name).unlink()
            os.replace(after, self.folder / LIST)

    def _move_in(self, drafts: Mapping[Path, str]) -> None:
        for draft, name in drafts.items():
            if draft.exists():
                os.replace(draft, self.folder / name)

    def _lists(self) -> dict[str, Hashes]:
        try:
            listed = json.loads((self.folder / LIST).read_bytes())["written"]
            return {kind: {name: list(hashes) for name, hashes in files.items()} for kind, files in listed.items()}
        except FileNotFoundError:
            return {}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{self.folder / LIST} is damaged: remove it, or choose another folder") from None

    def _draft_list(self, draft: Path, hashes: Hashes) -> Path:
        listed = {"format": 1, "written": self._lists() | {self._kind: hashes}}
        draft.write_text(json.dumps(listed, indent=1, sort_keys=True) + "\n", "utf-8")
        return draft

    def _ours(self) -> Hashes:
        listed = self._lists().get(self._kind)
        if listed is None:
            paths = {name: self.folder / name for name in self._unlisted(self.folder)}
            listed = {name: [_hash(path.read_bytes())] for name, path in paths.items() if path.is_file()}
        return {name: hashes for name, hashes in listed.items() if not _leads_out(name)}

    def _is_as_listed(self, name: str, hashes: Hashes) -> bool:
        path = self.folder / name
        return path.is_file() and not path.is_symlink() and _hash(path.read_bytes()) in hashes.get(name, ())

    def _require_free(self, names: Iterable[str], ours: Hashes) -> None:
        for name in names:
            path = self.folder / name
            if path.is_dir():
                raise InputError(f"cannot write {path}: a folder has that name")
            if os.path.lexists(path) and not self._is_as_listed(name, ours):
                why = "has been edited since it was written" if name in ours else "was not written by this command"
                raise InputError(f"{path} {why}, and would be lost: move it away, or choose another folder")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            why = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(f"cannot write to {self.folder}: {why}") from None


def _leads_out(name: str) -> bool:
    """A folder may come from someone else, and its list has no say over files outside it."""
    return Path(name).is_absolute() or ".." in Path(name).parts


def create(file: Path, text: str) -> None:
    """Write a file that is the user's from then on. One that exists is left alone."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(exist_ok=False)
        try:
            file.write_text(text, encoding="utf-8")
        except OSError:
            file.unlink()  # or the next try would find it in the way
            raise
    except OSError as error:
        raise InputError(f"cannot create {file}: {error.strerror}") from None
