"""From what a user types, a built-in name or the path of a `.py` file, to specs and games."""

import re
import runpy
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from zeckproof.claims.game import Game
from zeckproof.claims.spec import Spec
from zeckproof.errors import InputError, SpecError, ZeckproofError, describe
from zeckproof.solve.solvable import Solvable


def _built_in() -> Any:
    # By name, because the engine must not depend on the mathematics.
    return import_module("zeckproof.specs")


def is_path(text: str) -> bool:
    return text.lower().endswith(".py") or "/" in text or "\\" in text


@contextmanager
def _running(spec: object) -> Iterator[None]:
    """A spec's own code runs inside. What it prints is no result, and what goes wrong is said in one line."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except SyntaxError as error:
        raise SpecError(f"{error.filename or spec}:{error.lineno or 1}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        # The registry's refusals are about what was typed, and not about a line of a spec.
        raise SpecError(str(error) if type(error) is ZeckproofError else describe(error)) from None


def _named(text: str, table: Mapping[str, Callable[..., Any]], kind: str) -> Any:
    """`ordered:k=3,c=2`, in any case and spacing."""
    name, _, rest = (part.strip() for part in text.lower().partition(":"))
    if name not in table:
        raise InputError(f"there is no {kind} {text!r}: choose from {', '.join(table)}, or give a .py file")
    parameters: dict[str, int] = {}
    for item in filter(None, re.split(r"[\s,;:]+", re.sub(r"\s*=\s*", "=", rest))):
        if not (match := re.fullmatch(r"(\w+)=(-?\d{1,9})", item)):
            raise InputError(f"{item!r} in {text!r} is not a parameter such as k=3")
        if match[1] in parameters:
            raise InputError(f"{text!r} gives {match[1]} twice")
        parameters[match[1]] = int(match[2])
    with _running(name):
        return table[name](parameters)


@cache
def _file(path: Path) -> list[Any]:
    """What the file's variables hold, by themselves or in lists."""
    if not path.is_file():
        raise InputError(f"there is no file {path}")
    sys.path.insert(0, str(path.parent))  # as for a script, so that it can import its neighbours
    try:
        with _running(path):
            names = runpy.run_path(str(path), run_name=path.stem)
    finally:
        sys.path.remove(str(path.parent))
    return [item for value in names.values() for item in (value if isinstance(value, list | tuple) else [value])]


def _held(path: str | Path, kind: type) -> list[Any]:
    return list(dict.fromkeys(value for value in _file(Path(path).expanduser().resolve()) if isinstance(value, kind)))


def load_file(path: str | Path) -> list[Spec]:
    if not (specs := _held(path, Spec)):
        raise SpecError(f'{path}:1: this file defines no game with claims: write game = Game("name", F, rules=[...])')
    return specs


def load_specs(names: Sequence[str] = ()) -> list[Spec]:
    """The specs behind these names or paths, with their claims. With no name, every built-in spec."""
    table, found = _built_in().SPECS, dict[object, Spec]()
    for name in names or table:
        for spec in load_file(name) if is_path(name) else _named(name, table, "spec"):
            found.setdefault(spec if is_path(name) else spec.name, spec)  # a built-in spec may be named twice
    return list(found.values())


def load_game(name: str) -> Game | Any:
    """A new `Game` for a built-in name such as "ordered:k=3", with the standard claims; or the one game in a file."""
    if not is_path(name):
        game: Game = _named(name, _built_in().GAMES, "game")
        game.shortcuts = [replace(shortcut, built_in=True) for shortcut in game.shortcuts]
        return game
    found = _held(name, Solvable)
    games = [g for g in found if isinstance(g, Game)] or [g for g in found if g.playable.starts] or found
    if len(games) != 1:
        listed = ", ".join(f"{g.name!r} at {g.written_at}" if isinstance(g, Game) else type(g).__name__ for g in games)
        raise SpecError(f"{name} defines {len(games)} games ({listed or 'no game'}): keep one game to a file")
    return games[0]
