"""Which of a user's checks might notice where, or in what order, they run. Those are not handed to other processes.

This is judged from the names that a function's code mentions, and anything unfamiliar counts against it.
"""

import dis
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from zeckproof.claims.findings import Check
from zeckproof.claims.verdicts import Address

CALCULATING = {"zeckproof", "math", "itertools", "functools", "operator", "_operator", "fractions", "collections"}
CALCULATING |= {"statistics", "sympy", "typing"}
OUTWARD = {"print", "open", "input", "exec", "eval", "globals", "vars", "setattr", "__import__"}
CONSTANT = (int, float, str, bytes, range, Fraction, type(None))


class _Reach:
    """What the user's functions in one check can get at."""

    def __init__(self, check: Check) -> None:
        self.functions: set[FunctionType] = set()
        self.changeable: set[int] = set()  # lists and the like, by identity
        self.outward = False  # it may print, write or draw random numbers
        self.assigns = False  # to a variable or an attribute that outlives the call
        self._seen: dict[int, object] = {}
        self._visit(check, named=False)

    def _visit(self, thing: Any, named: bool) -> None:
        """`named` says that a user's function mentions the thing. Otherwise it is only searched for such functions."""
        if isinstance(thing, CONSTANT) or (key := 2 * id(thing) + named) in self._seen:
            return
        self._seen[key], parts = thing, list[Any]()
        if isinstance(thing, FunctionType) and not _is_imported(thing):
            parts, named = list(self._named_by(thing)), True
        elif isinstance(thing, tuple | frozenset):
            parts = list(thing)
        elif isinstance(thing, partial):
            parts, named = [thing.func, *thing.args, *thing.keywords.values()], True
        elif hasattr(thing, "__wrapped__"):
            parts = [thing.__wrapped__]
        elif isinstance(thing, list | set | dict | Iterator):
            self.changeable |= {id(thing)} if named else set()
            parts = [] if isinstance(thing, Iterator) else list(thing.values() if isinstance(thing, dict) else thing)
        elif named or (callable(thing) and not isinstance(thing, FunctionType)):
            home = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", None)
            self.outward |= str(home).partition(".")[0] not in CALCULATING
        elif isinstance(thing, Check):
            parts = list(vars(thing).values())
        elif isinstance(thing, FunctionType):
            parts = list(_cells(thing))
        for part in parts:
            self._visit(part, named)

    def _named_by(self, function: FunctionType) -> Iterator[Any]:
        self.functions.add(function)
        yield from (*_cells(function), *(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
        for step in _instructions(function.__code__):
            if step.opname == "LOAD_GLOBAL":
                self.outward |= step.argval in OUTWARD
                yield function.__globals__.get(step.argval)
            self.outward |= step.opname == "IMPORT_NAME" and step.argval.partition(".")[0] not in CALCULATING
            self.assigns |= step.opname in ("STORE_GLOBAL", "STORE_ATTR")
            self.assigns |= step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars


def _is_imported(function: FunctionType) -> bool:
    """A spec's own modules are in sys.modules only while its code runs."""
    return getattr(sys.modules.get(function.__globals__.get("__name__", "")), "__dict__", None) is function.__globals__


def _cells(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            yield cell.cell_contents


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def entangled(checks: Mapping[Address, Check]) -> set[Address]:
    reaches = {address: _Reach(check) for address, check in checks.items()}
    users = Counter(thing for reach in reaches.values() for thing in reach.changeable)
    assigned = any(reach.assigns for reach in reaches.values())
    return {
        address
        for address, reach in reaches.items()
        if reach.outward or (assigned and reach.functions) or any(users[thing] > 1 for thing in reach.changeable)
    }
