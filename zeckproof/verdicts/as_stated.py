"""A claim is judged as it was stated. Its function runs much later, and Python would use whatever is there by then.

    skip = [1]
    @game.claim(n=range(1, 12))
    def second_wins(n): return n in skip or game.winner(n) == 2
    skip += [2]

So we note what a function reads when it is handed to us, and it refuses to run once that has changed. What the specs'
functions themselves change while we run them, as in filling a table, is their own business.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import wraps
from types import FunctionType
from typing import Any, NoReturn, TypeVar, cast
from weakref import WeakValueDictionary

from zeckproof.errors import SpecError
from zeckproof.verdicts.holdings import (
    UNBOUND,
    Variable,
    contents,
    is_users,
    names_assigned,
    reached_from,
    variables_read,
)

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any] | None)


def _same(a: Any, b: Any) -> bool:
    """Whether `b` is what `a` was, though it may have been made anew, as when a notebook's cell is run again."""
    if a is b or type(a) is not type(b):
        return a is b
    if isinstance(a, tuple | list):
        return len(a) == len(b) and (all(map(operator.is_, a, b)) or all(map(_same, a, b)))
    if type(a) is dict:
        return _same(list(a.items()), list(b.items()))
    if type(a) is FunctionType:
        same_text = a.__code__ == b.__code__ and a.__globals__ is b.__globals__
        same_defaults = _same([a.__defaults__, a.__kwdefaults__], [b.__defaults__, b.__kwdefaults__])
        return same_text and same_defaults and a.__closure__ is b.__closure__ is None
    if is_dataclass(a) and type(a).__eq__ is not object.__eq__:
        return all(_same(getattr(a, part.name), getattr(b, part.name)) for part in fields(a))
    return type(a) in (int, float, str, bytes, Fraction, range) and a == b


class _Watch:
    """Counts the times that one list, or the like, was found changed."""

    def __init__(self, thing: object) -> None:
        self.thing = thing
        self.changes = 0
        self.accept()

    def accept(self) -> None:
        self._contents = contents(self.thing)

    def look(self) -> int:
        if not any(self in run.watches for run in _runs) and not _same(self._contents, contents(self.thing)):
            self.changes += 1
            self.accept()
        return self.changes


_watches: WeakValueDictionary[int, _Watch] = WeakValueDictionary()  # by the id of the thing watched


class Run:
    """One stretch of work, such as a check, in which only the specs' own functions can change anything."""

    def __init__(self) -> None:
        self.readings: set[_Reading] = set()  # those found unchanged
        self.watches: set[_Watch] = set()

    def distrust(self) -> None:
        """Let nothing that the functions remember of this run reach another claim."""
        for reading in self.readings:
            for cached in reading.caches:
                cached.cache_clear()
        self.watches.clear()  # a table that was filled now counts as changed


_runs: list[Run] = []


@contextmanager
def spec_functions_run() -> Iterator[Run]:
    """Inside this, each function looks once at the lists that it reads, and may then change them."""
    if _runs:
        yield _runs[0]
        return
    _runs.append(run := Run())
    try:
        yield run
    finally:
        for watch in list(run.watches):
            watch.accept()
        _runs.remove(run)


class _Reading:
    """What a function reads, as it is now."""

    def __init__(self, function: Callable[..., Any]) -> None:
        reached = reached_from(function)
        self._functions = [thing for thing in reached if isinstance(thing, FunctionType) and is_users(thing)]
        self.caches = [thing for thing in reached if callable(thing) and hasattr(type(thing), "cache_clear")]
        self.variables = self._variables()
        self.watches = []
        for thing in reached:
            if contents(thing) is not None:
                watch = _watches.get(id(thing)) or _watches.setdefault(id(thing), _Watch(thing))
                self.watches.append((watch, watch.look()))

    @property
    def _at_a_prompt(self) -> bool:
        return bool(self._functions) and "__file__" not in self._functions[0].__globals__

    def _variables(self) -> list[tuple[Variable, Any]]:
        assigned = {name for function in self._functions for name in names_assigned(function)}
        found = []
        for function in self._functions:
            for variable in variables_read(function):
                value = variable.get()
                # Under a decorator at a prompt, the function's own name still means the one from the cell's last run.
                is_earlier = self._at_a_prompt and _is_an_earlier(self._functions[0], value)
                if value is not UNBOUND and variable.name not in assigned and not is_earlier:
                    found.append((variable, value))
        return found

    def confirm(self) -> None:
        """Raises SpecError if something that the function reads has changed."""
        for variable, value in self.variables:
            now = variable.get()
            if now is not value and not _same(now, value):
                self._refuse(f"{variable.name}, which was given another value", "use a new name")
        for run in _runs:
            if self not in run.readings:
                self._confirm_contents()
                run.readings.add(self)
                run.watches.update(watch for watch, _ in self.watches)

    def _confirm_contents(self) -> None:
        for watch, changes in self.watches:
            if watch.look() != changes:
                names = [variable.name for variable, value in self.variables if value is watch.thing]
                what = names[0] if names else f"a {type(watch.thing).__name__}"
                self._refuse(f"{what}, which was changed", "change a copy of it under a new name")

    def _refuse(self, what: str, cure: str) -> NoReturn:
        advice = f"{cure}, or move the loop's body into a function"
        if self._at_a_prompt:
            advice = f"run this function's cell again. If that cell changes it too, {advice}"
        places = [f"{f.__code__.co_filename}:{f.__code__.co_firstlineno}: " for f in self._functions[:1]]
        raise SpecError(f"{''.join(places)}this function reads {what} before the function ran: {advice}")


def _is_an_earlier(function: FunctionType, other: object) -> bool:
    return isinstance(other, FunctionType) and other is not function and other.__qualname__ == function.__qualname__


def as_stated(function: AnyFunction) -> AnyFunction:
    """The function, but it refuses to run once something that it reads has changed."""
    if function is None or not callable(function):
        return function
    reading = _Reading(function)
    if not (reading.variables or reading.watches):
        return function

    @wraps(function)
    def confirmed(*args: Any, **options: Any) -> Any:
        reading.confirm()
        return function(*args, **options)

    return cast(AnyFunction, confirmed)
