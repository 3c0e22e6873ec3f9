"""The one door for users' values. Past it a number is Python's own, which cannot overflow, and a list is a tuple."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from numbers import Rational
from typing import Any, TypeVar

from zeckproof.errors import InputError, SpecError, warn

_PLAIN = frozenset({int, bool, str, Fraction})

Item = TypeVar("Item")


class Indices(tuple[int, ...]):
    """A position as users are handed it. It is a tuple in all but how it prints, which report/prompt.py says."""

    __slots__ = ()
    letter: str
    ordered: bool

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


@cache
def indices_of(letter: str, ordered: bool = True) -> type[Indices]:
    """For the sequence of this name."""
    return type("Indices", (Indices,), {"__slots__": (), "letter": letter, "ordered": ordered})


class Listed(list[Item]):
    """Likewise a list of moves or of results."""


def native(value: Any) -> Any:
    """numpy's numbers and arrays, and iterators, as Python's numbers and tuples. Other things stay as they are."""
    if type(value) in _PLAIN:
        return value
    if type(value).__module__ == "numpy":
        return tuple(map(native, value)) if getattr(value, "ndim", 0) else value.item()
    if type(value) is tuple or isinstance(value, Iterator | Indices):
        return tuple(map(native, value))
    return list(map(native, value)) if type(value) in (list, Listed) else value


def exact(value: Any) -> Any:
    """As `native`, and also sympy's integers and fractions as Python's, and lists as tuples."""
    value = native(value)
    if type(value) in (tuple, list):
        return tuple(map(exact, value))
    if type(value) not in _PLAIN and isinstance(value, Rational):
        above, below = int(value.numerator), int(value.denominator)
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


def warn_if_decided(formula: Any, role: str) -> None:
    """Python settles `i in {1, 2}` by itself, without asking the term, so all that reaches us is False."""
    if isinstance(native(formula), bool):
        warn(
            f"this {role} is just {formula}, whatever its variables are. The usual cause is `in {{…}}`, which Python "
            "decides before we see it: write (i == 1) | (i == 2) for i in {1, 2}"
        )
