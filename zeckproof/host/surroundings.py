"""A spec's own code runs alone: one thread at a time, among its own modules, and with stdout kept for results."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType

from zeckproof.errors import InputError

# Whoever changes sys.path, sys.modules or stdout holds this, and so does a check: its engines have global state.
# Playing and proving do not need it, so a claim may do those in threads of its own.
_turn = threading.RLock()
_entered: list["Surroundings"] = []


def source_of(file: Path) -> str:
    """The text of a Python file. Python's own complaints about other encodings do not say what to do."""
    with suppress(SyntaxError, UnicodeError):
        text = decode_source(file.read_bytes())
        if "\0" not in text:
            return text
    raise InputError(f"{file} is not UTF-8 text: save it as UTF-8")


class _FromSource(SourceFileLoader):
    """Python dates bytecode to the second, so it would miss a quick edit that keeps the file's length."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(source_of(Path(self.path)), self.path)


def _is_library(name: str) -> bool:
    """Whether a top-level name is Python's, ours, or an installed package's."""
    if name in sys.stdlib_module_names or name in ("zeckproof", "__main__"):
        return True
    installed = [entry for entry in sys.path if os.path.basename(entry) in ("site-packages", "dist-packages")]
    return PathFinder.find_spec(name, installed) is not None


class Surroundings:
    """The modules beside one spec file, or in folders that it adds to sys.path. Only that spec sees them."""

    def __init__(self, file: Path) -> None:
        self.loaded = False
        self._folder = str(file.parent)
        self._added: list[str] = []  # to sys.path, by the spec
        self._names = set() if _is_library(file.stem) else {file.stem}  # of its top-level modules
        self._modules: dict[str, ModuleType] = {}
        self._outer_path: list[str] = []
        self._hidden: dict[str, ModuleType] = {}

    def adopt(self, *things: object) -> None:
        """Have these games, checks or functions run here, unless they come from another file."""
        for thing in things:
            getattr(thing, "__dict__", {}).setdefault("_surroundings", self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        """Python asks this first at each import, while the surroundings are entered."""
        top = name.partition(".")[0]
        if path is not None and top not in self._names:
            return None
        if found := self._beside(name) if path is None else PathFinder.find_spec(name, path):
            self._names.add(top)
            if found.origin and type(found.loader) is SourceFileLoader:
                found.loader = _FromSource(name, found.origin)
        return found

    def _beside(self, name: str) -> ModuleSpec | None:
        found = PathFinder.find_spec(name, [*self._added_now(), self._folder])
        # Checks import their engines late, and a student's statistics.py must not stand in for the one that those need.
        if not found or ((self.loaded or not found.origin or name in sys.builtin_module_names) and _is_library(name)):
            return None
        return found

    def _added_now(self) -> list[str]:
        return [entry for entry in sys.path if entry not in self._outer_path and entry != self._folder]

    def _take_out(self, names: set[str]) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in names}

    def enter(self) -> None:
        self._outer_path = list(sys.path)
        sys.path += [self._folder, *self._added]
        # The program that loads the spec may have imported a module of the same name, or an older copy of this one.
        beside = set()
        for folder in (self._folder, *self._added):
            with suppress(OSError):
                beside |= {entry.removesuffix(".py") for entry in os.listdir(folder)}
        clashing = {name for name in beside & set(sys.modules) if not _is_library(name) and self._beside(name)}
        self._hidden = self._take_out(self._names | clashing)
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self)

    def leave(self) -> None:
        sys.meta_path.remove(self)
        self._modules = self._take_out(self._names)
        self._added = self._added_now()
        sys.modules.update(self._hidden)
        sys.path[:] = self._outer_path


def surroundings_of(thing: object) -> Surroundings | None:
    """Those of the file that made a game, a check or a function. Built-in ones have none."""
    return getattr(thing, "_surroundings", None)


@contextmanager
def spec_code(surroundings: Surroundings | None = None) -> Iterator[None]:
    """A spec's code runs inside. Other threads wait, and what it prints goes to stderr."""
    with _turn, _stdout_to_stderr(), ExitStack() as stack:
        if surroundings and surroundings not in _entered[-1:]:
            for outer in _entered[-1:]:  # one spec loads another
                outer.leave()
                stack.callback(outer.enter)
            surroundings.enter()
            stack.callback(surroundings.leave)
            _entered.append(surroundings)
            stack.callback(_entered.pop)
        yield


@contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """The file descriptor too, since child processes and compiled code write to that."""
    _flush()
    with ExitStack() as stack:
        with suppress(OSError):  # one of the two is closed
            os.fstat(2)
            stack.callback(os.close, kept := os.dup(1))
            stack.callback(os.dup2, kept, 1)
            os.dup2(2, 1)
        stack.callback(_flush)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield


def _flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    if os.name == "posix":
        ctypes.CDLL(None).fflush(None)
