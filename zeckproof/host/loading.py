"""From what a user types, a built-in name or the path of a `.py` file, to specs and games."""

import re
import runpy
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from zeckproof import progress
from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.api.solvable import Solvable
from zeckproof.api.spec import Spec
from zeckproof.errors import InputError, SpecError, UnknownName, ZeckproofError, describe
from zeckproof.host.copies import take_in_copy
from zeckproof.host.surroundings import Surroundings, source_of, spec_code


def _built_in() -> Any:
    # By name, because the engine must not depend on the mathematics.
    return import_module("zeckproof.specs")


def is_path(text: str) -> bool:
    return text.lower().endswith(".py") or "/" in text or "\\" in text


@contextmanager
def _in_one_line(spec: object) -> Iterator[None]:
    """What goes wrong in a spec's own code is said in one line."""
    try:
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
        raise UnknownName(f"there is no {kind} {text!r}: choose from {', '.join(table)}, or give a .py file")
    parameters: dict[str, int] = {}
    for item in filter(None, re.split(r"[\s,;:]+", re.sub(r"\s*=\s*", "=", rest))):
        if not (match := re.fullmatch(r"(\w+)=(-?\d{1,9})", item)):
            raise InputError(f"{item!r} in {text!r} is not a parameter such as k=3")
        if match[1] in parameters:
            raise InputError(f"{text!r} gives {match[1]} twice")
        parameters[match[1]] = int(match[2])
    with _in_one_line(name):
        made = table[name](parameters)
    for spec in made if isinstance(made, list) else [made]:
        spec._typed.settle()
    return made


def _resolved(path: str | Path) -> Path:
    return Path(path).expanduser().resolve()


def _held(path: str | Path, kind: type) -> list[Any]:
    """Run the file afresh. Give what its variables hold of this kind, by themselves or in lists."""
    if not (path := _resolved(path)).is_file():
        raise InputError(f"there is no file {path}")
    source_of(path)
    invalidate_caches()  # Python remembers which files a folder holds
    surroundings = Surroundings(path)
    with spec_code(surroundings), _in_one_line(path), progress.named_if_long(str(path)):
        names = runpy.run_path(str(path), run_name=path.stem)
    surroundings.loaded = True
    held = [item for value in names.values() for item in (value if isinstance(value, list | tuple) else [value])]
    surroundings.adopt(*(item for item in held if isinstance(item, Spec)))
    for spec in (item for item in held if isinstance(item, Spec)):
        surroundings.adopt(*(check for claim in spec._claims.values() for check in claim.checks))
        surroundings.adopt(*(exhibit.make for exhibit in spec.exhibits))
    return list(dict.fromkeys(item for item in held if isinstance(item, kind)))


def _contents(game: Any) -> list[list[object]]:
    """All that a spec can add to a game, or change in it."""
    parts = [game.strategies, game.shortcuts, [game.name, game.title, game.url]]
    parts += [game._claims, game._order, game.exhibits, game.notes]
    if isinstance(game, Game):
        parts += [game._expected.items(), map(id, game._inquiry.offered)]
    if isinstance(game, HeapGame):
        parts += [game._expected.items()]
    return [list(part) for part in parts]


def _is_borrowed(held: Any) -> bool:
    """Whether it came from `load_game`, and is unchanged."""
    return hasattr(held, "_as_loaded") and held._as_loaded == _contents(held)


def load_file(path: str | Path) -> list[Spec]:
    """The file's own specs, and the borrowed games whose claims they name. If it has none of its own, all it holds."""
    held = _held(path, Spec)
    # A Turns or a MoveGame with no claims is only a part of another spec, if there is one.
    specs = [s for s in held if s._claims or isinstance(s, Game | HeapGame) or not isinstance(s, Solvable)] or held
    if not specs:
        raise SpecError(f'{path}:1: this file defines no game with claims: write game = Game("name", F, rules=[...])')
    own = [spec for spec in specs if not _is_borrowed(spec)] or specs
    named = [id for spec in own for claim in spec._claims.values() for id in claim.depends_on]
    named += [id for spec in own for exhibit in spec.exhibits for id in exhibit.claims]
    needed = {id.rpartition("/")[0] for id in named} - {spec.name for spec in own}
    return [spec for spec in specs if spec in own or spec.name in needed]


def load_specs(names: Sequence[str] = ()) -> list[Spec]:
    """The specs behind these names or paths, with their claims. With no name, every built-in spec."""
    table = _built_in().SPECS
    found = dict[object, list[Spec]]()
    for name in names or table:  # a spec may be named twice
        if not is_path(name):
            with spec_code():
                for spec in _named(name, table, "spec"):
                    found.setdefault(spec.name, [spec])
        elif _resolved(name) not in found:
            earlier = [spec for specs in found.values() for spec in specs]
            found[_resolved(name)] = [s for s in load_file(name) if not any(take_in_copy(e, s) for e in earlier)]
    return [spec for specs in found.values() for spec in specs]


def load_game(name: str) -> Game | Any:
    """A new `Game` for a built-in name such as "ordered:k=3", with the standard claims; or the one game in a file.

    >>> load_game("classical").winner(10)
    2
    """
    game = _game_in(name) if is_path(name) else _named(name, _built_in().GAMES, "game")
    game._as_loaded = _contents(game)
    return game


def _game_in(path: str) -> Any:
    found = _held(path, Solvable)
    found = [game for game in found if not _is_borrowed(game)] or found
    by_rules = [game for game in found if isinstance(game, Game)]
    with_a_start = [game for game in found if game._playable.starts]
    on_heaps = [game for game in found if isinstance(game, HeapGame)]
    games = by_rules or on_heaps or with_a_start or found
    if len(games) != 1:
        named = by_rules or on_heaps
        listed = ", ".join(f"{g.name!r} at {g.written_at}" if named else type(g).__name__ for g in games)
        raise SpecError(f"{path} defines {len(games)} games ({listed or 'no game'}): keep one game to a file")
    return games[0]
