"""Python looks a variable up when a function runs, and a spec's functions run long after they are written.

A function made in a loop would then see the loop's last value, and its claim would be about something else.
"""

import dis
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, wraps
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple, TypeVar, cast

from zeckproof.errors import SpecError

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any] | None)

_UNBOUND = object()


class _Variable(NamedTuple):
    name: str
    home: dict[str, Any] | CellType  # a file's variables, or one of an enclosing function

    def get(self) -> Any:
        with suppress(KeyError, ValueError):
            return self.home[self.name] if isinstance(self.home, dict) else self.home.cell_contents
        return _UNBOUND

    def set(self, value: Any) -> None:
        if isinstance(self.home, dict):
            self.home.pop(self.name) if value is _UNBOUND else self.home.update({self.name: value})
        elif value is _UNBOUND:
            del self.home.cell_contents
        else:
            self.home.cell_contents = value


@cache
def _names(code: CodeType, *operations: str) -> frozenset[str]:
    own = frozenset(step.argval for step in dis.get_instructions(code) if step.opname in operations)
    return own.union(*(_names(inner, *operations) for inner in code.co_consts if isinstance(inner, CodeType)))


def _read_by(function: object) -> list[_Variable]:
    """The outer variables that a function reads and does not assign, and those of its helpers in the same file."""
    functions, found, assigned = [function] if isinstance(function, FunctionType) else [], [], set[str]()
    for f in functions:
        own = [_Variable(name, f.__globals__) for name in sorted(_names(f.__code__, "LOAD_GLOBAL"))]
        own += map(_Variable, f.__code__.co_freevars, f.__closure__ or ())
        helpers = (h for v in own if isinstance(h := v.get(), FunctionType) and h.__globals__ is f.__globals__)
        functions += [h for h in dict.fromkeys(helpers) if h not in functions]
        found += own
        assigned |= _names(f.__code__, "STORE_GLOBAL") | _names(f.__code__, "STORE_DEREF") & {*f.__code__.co_freevars}
    return [v for v in found if v.name not in assigned]


def _same(a: Any, b: Any) -> bool:
    """Whether `b` is what `a` was, though it may have been made anew, as when a notebook's cell is run again."""
    if a is b or type(a) is not type(b):
        return a is b
    if isinstance(a, tuple | list):
        return len(a) == len(b) and all(map(_same, a, b))
    if type(a) is dict:
        return _same(list(a.items()), list(b.items()))
    if type(a) is FunctionType:
        return (
            a.__code__ == b.__code__
            and _same(*([f.__defaults__, f.__kwdefaults__] for f in (a, b)))
            and (a.__globals__ is b.__globals__ and a.__closure__ is b.__closure__ is None)
        )
    if is_dataclass(a) and type(a).__eq__ is not object.__eq__:
        return all(_same(getattr(a, part.name), getattr(b, part.name)) for part in fields(a))
    return type(a) in (int, float, str, Fraction, range) and a == b


def _is_earlier(old: object, function: Any) -> bool:
    return isinstance(old, FunctionType) and old is not function and old.__qualname__ == function.__qualname__


def steady(function: AnyFunction) -> AnyFunction:
    """The function, but it refuses to run once a variable that it reads has been given another value."""
    # A variable with no value yet, or None, is one that the spec means to fill in later.
    then = [(v, value) for v in _read_by(function) if (value := v.get()) is not _UNBOUND and value is not None]
    if function is None or not then:
        return function
    code = function.__code__
    advice = "use a new name, or move the loop's body into a function"
    if "__file__" not in getattr(function, "__globals__", ()):  # typed at a prompt
        advice = f"run this function's cell again. If that cell sets it twice, {advice}"
        # Under a decorator, the function's own name still means the one from the cell's last run.
        then = [(v, old) for v, old in then if v.name != code.co_name or not _is_earlier(old, function)]

    @wraps(function)
    def checked(*args: Any, **options: Any) -> Any:
        for variable, value in then:
            if (now := variable.get()) is not value and not _same(now, value):
                raise SpecError(
                    f"{code.co_filename}:{code.co_firstlineno}: this function reads {variable.name}, which was given "
                    f"another value before the function ran: {advice}"
                )
        return function(*args, **options)

    return cast(AnyFunction, checked)


@contextmanager
def named_early(function: Callable[..., Any], value: object) -> Iterator[None]:
    """A decorator runs before Python gives the function its name. Inside this, the name already means `value`."""
    with ExitStack() as undo:
        for variable in _read_by(function):
            if variable.name == function.__name__:
                undo.callback(variable.set, variable.get())
                variable.set(value)
        yield
