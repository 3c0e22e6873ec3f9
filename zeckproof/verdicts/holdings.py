"""What a user's Python function can read: its outer variables, and all that their values hold."""

import dis
import inspect
import sys
import sysconfig
from collections import deque
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

UNBOUND = object()

_LIBRARIES = (Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1])


class Variable(NamedTuple):
    name: str
    home: dict[str, Any] | CellType  # a file's variables, or one of an enclosing function

    def get(self) -> Any:
        with suppress(KeyError, ValueError):
            return self.home[self.name] if isinstance(self.home, dict) else self.home.cell_contents
        return UNBOUND

    def set(self, value: Any) -> None:
        if isinstance(self.home, dict) and value is UNBOUND:
            del self.home[self.name]
        elif isinstance(self.home, dict):
            self.home[self.name] = value
        elif value is UNBOUND:
            del self.home.cell_contents
        else:
            self.home.cell_contents = value


@cache
def _names(code: CodeType, operation: str) -> frozenset[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == operation}
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names |= _names(inner, operation)
    return frozenset(names)


def variables_read(function: FunctionType) -> list[Variable]:
    """The variables of its file, and of the functions around it, that the function mentions."""
    code = function.__code__
    of_the_file = [Variable(name, function.__globals__) for name in sorted(_names(code, "LOAD_GLOBAL"))]
    return [*of_the_file, *map(Variable, code.co_freevars, function.__closure__ or ())]


def names_assigned(function: FunctionType) -> frozenset[str]:
    """The outer variables that it declares `global` or `nonlocal`, and sets."""
    code = function.__code__
    return _names(code, "STORE_GLOBAL") | _names(code, "STORE_DEREF").intersection(code.co_freevars)


@cache
def _is_a_librarys(file: str) -> bool:
    path = Path(file)
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or file.startswith("<frozen") or any(path.is_relative_to(folder) for folder in _LIBRARIES)


def is_users(thing: object) -> bool:
    """Whether a function, a class or a module is a user's own, and neither a library's nor ours."""
    if isinstance(thing, FunctionType):
        return not _is_a_librarys(thing.__code__.co_filename)
    if isinstance(thing, ModuleType):
        return not _is_a_librarys(getattr(thing, "__file__", None) or "<frozen")
    if isinstance(thing, type):  # a spec's module is in sys.modules only while its code runs
        home = sys.modules.get(thing.__module__)
        return home is None or thing.__module__ == "__main__" or is_users(home)
    return False


def contents(thing: Any) -> list[Any] | None:
    """What is now in a list, a set, a dict, an array or a plain object. None for what cannot be changed in place."""
    if isinstance(thing, dict):
        return [*thing.keys(), *thing.values()]
    if isinstance(thing, list | set | deque | bytearray):
        return list(thing)
    if type(thing).__name__ == "ndarray":
        return [thing.tobytes()]
    if isinstance(thing, FunctionType):
        return None
    if isinstance(thing, SimpleNamespace) or is_users(thing) or is_users(type(thing)):
        return [part for attribute in _attributes(thing) for part in attribute]
    return None


def _attributes(thing: Any) -> list[tuple[str, Any]]:
    slots = {name: getattr(thing, name, UNBOUND) for name in getattr(type(thing), "__slots__", ())}
    found = []
    for name, value in (slots | dict(getattr(thing, "__dict__", {}))).items():
        is_pythons = name.startswith("__") and not isinstance(value, FunctionType)
        is_computed = isinstance(getattr(type(thing), name, None), cached_property)
        if not (is_pythons or is_computed or name == "_surroundings"):
            found.append((name, value))
    return found


def parts(thing: Any) -> list[Any]:
    """All that can be reached from the thing in one step. A library's own objects lead nowhere."""
    match thing:
        case None | int() | float() | str():
            return []
        case FunctionType() if is_users(thing):
            defaults = [*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
            return [*(variable.get() for variable in variables_read(thing)), *defaults]
        case tuple() | frozenset():
            return list(thing)
        case partial():
            return [thing.func, *thing.args, *thing.keywords.values()]
        case MethodType():
            return [thing.__func__, thing.__self__]
        case property():
            return [thing.fget]
        case type() if is_users(thing):
            return [*thing.__bases__, *(contents(thing) or ())]
    if callable(thing) and (wrapped := inspect.getattr_static(thing, "__wrapped__", None)):
        return [wrapped]
    if type(thing).__name__ == "builtin_function_or_method":  # such as weights.get
        return [thing.__self__]
    kind = [type(thing)] if is_users(type(thing)) else []
    return [*kind, *(contents(thing) or ())]


def reached_from(start: object) -> list[Any]:
    """The thing, and all that it leads to."""
    found, seen = [start], {id(start)}
    for thing in found:
        for part in parts(thing):
            if id(part) not in seen:
                seen.add(id(part))
                found.append(part)
    return found
