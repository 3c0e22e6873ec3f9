"""Values as the kernel computes with them: a number is Python's own, which cannot overflow, and a list is a tuple."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Rational
from typing import Any

from zeckproof.errors import InputError, SpecError

_PLAIN = frozenset({int, bool, str, Fraction})


def native(value: Any) -> Any:
    """numpy's numbers and arrays, and iterators, as Python's numbers and tuples. Other things stay as they are."""
    if type(value) in _PLAIN:
        return value
    if type(value).__module__ == "numpy":
        return tuple(map(native, value)) if getattr(value, "ndim", 0) else value.item()
    if isinstance(value, Iterator) or (isinstance(value, tuple) and not hasattr(value, "_fields")):
        return tuple(map(native, value))
    return list(map(native, value)) if isinstance(value, list) else value


def exact(value: Any) -> Any:
    """As `native`, and also sympy's integers and fractions as Python's, and lists as tuples."""
    value = native(value)
    if type(value) in (tuple, list):
        return tuple(map(exact, value))
    if type(value) not in _PLAIN and isinstance(value, Rational):
        above = int(value.numerator)
        below = int(value.denominator)
        return above if below == 1 else Fraction(above, below)
    return value


def integer(value: Any, what: str, least: int | None = None) -> int:
    if type(number := exact(value)) is not int:
        raise InputError(f"{what} must be an integer, not {value!r}")
    if least is not None and number < least:
        raise InputError(f"{what} must be at least {least}, not {number}")
    return number


def integers(values: Any, what: str, least: int | None = None) -> tuple[int, ...]:
    if not isinstance(values, Iterable) or isinstance(values, str | bytes):
        raise InputError(f"{what} must be a list of integers, not {values!r}")
    return tuple(integer(value, f"each of {what}", least) for value in values)


def indices_in(given: Any) -> tuple[int, ...]:
    """A position of a game by rules. A dict would be read by its keys alone."""
    found = exact(tuple(given)) if isinstance(given, Iterable) and not isinstance(given, Mapping | bytes) else None
    if found is None or not all(type(k) is int and k >= 1 for k in found):
        raise InputError(f"{given!r} is no position: give a tuple of indices, each at least 1")
    if not found and isinstance(given, Iterator):
        raise InputError("the position is an iterator with nothing left in it: keep it in a tuple")
    return tuple(found)


def truth(value: Any) -> bool:
    """What a claim's function returns. None, a list or a generator would otherwise pass or fail by accident."""
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_", "BooleanTrue", "BooleanFalse"):
        return bool(value)
    raise SpecError(f"the claim's function gave a {type(value).__name__}: make it return True or False")


def flag(value: Any, name: str) -> bool:
    """True or False. Python would read `ordered="no"` as True."""
    given = native(value)
    if type(given) not in (bool, int) or given not in (0, 1):
        raise InputError(f"{name}= is True or False, not {value!r}")
    return bool(given)
