"""Exhaustive search over a finite range."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from zeckproof import progress
from zeckproof.errors import SpecError
from zeckproof.kernel.values import exact, native
from zeckproof.verdicts.as_stated import as_stated
from zeckproof.verdicts.findings import Check, Finding, Outcome, Verdict, counterexample, plain, read_outcome

MOST_CASES = 10_000_000

Ranges = Mapping[str, Sequence[Any]]


def outcome_of(holds: Callable[..., object], *args: object, **case: object) -> Outcome:
    try:
        return read_outcome(holds(*args, **case))
    except AssertionError as error:
        return counterexample(assertion=str(error))


class Exhaustive(Check):
    ceiling = Verdict.CHECKED

    def __init__(self, holds: Callable[..., object], ranges: Ranges, deep: Ranges) -> None:
        self.holds, self.ranges, self.deep = holds, ranges, deep

    def run(self, deep: bool) -> Finding:
        ranges = self.deep if deep else self.ranges
        failed, rows = [], []
        with progress.task("cases", prod(map(len, ranges.values()))) as advance:
            for values in product(*ranges.values()):
                case = dict(zip(ranges, values, strict=True))
                outcome = outcome_of(self.holds, **case)
                if not outcome:
                    failed.append(case)
                elif outcome.data:
                    rows.append(plain(case) | outcome.data)
                advance(1)
        covered = {name: _extent(values) for name, values in ranges.items()} or None
        if not failed:
            return Finding(Verdict.CHECKED, ("search",), range=covered, data={"rows": rows} if rows else {})
        again = outcome_of(self.holds, **failed[0])
        if again:
            return Finding(Verdict.UNKNOWN, ("search",), f"it failed at {_words(failed[0])}, but not when replayed")
        found = plain(failed[0]) | again.data | _exceptions(failed, ranges)
        return Finding(Verdict.REFUTED, ("search",), _summary(failed, found), covered, counterexample=found)


def _extent(values: Sequence[Any]) -> Any:
    """[first, last] for consecutive integers. Anything else is listed, since its ends would claim too much."""
    values = values if isinstance(values, range) else exact(values)
    if all(type(v) is int for v in values) and len(set(values)) == max(values) - min(values) + 1:
        return [min(values), max(values)]
    return {"values": plain(values)}


def _exceptions(failed: list[dict[str, Any]], ranges: Ranges) -> dict[str, Any]:
    if len(ranges) != 1:
        return {"exceptions": plain(failed)} if ranges else {}
    ((name, values),) = ranges.items()
    exceptions = [case[name] for case in failed]
    later = values[values.index(exceptions[-1]) + 1 :]
    return {"exceptions": plain(exceptions), "holds_from": plain(later[0]) if later else None}


def _words(case: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in case.items())


def _summary(failed: list[dict[str, Any]], found: Mapping[str, Any]) -> str:
    if "holds_from" not in found:
        return f"fails at {_words(failed[0])} and in {len(failed) - 1} more cases" if failed[0] else "it is false"
    (name,), exceptions = failed[0], found["exceptions"]
    listed = ", ".join(map(str, exceptions[:40])) + (f", … ({len(exceptions)} in all)" if len(exceptions) > 40 else "")
    rest = "" if found["holds_from"] is None else f"; holds from {name} = {found['holds_from']} to the end of the range"
    return f"fails at {name} = {listed}{rest}"


def _read_ranges(ranges: Mapping[str, Iterable[Any]]) -> Ranges:
    read: dict[str, Sequence[Any]] = {}
    for name, values in ranges.items():
        if not isinstance(values, Iterable) or isinstance(values, str):
            raise SpecError(f"{name}={values!r} is not a range: write, say, {name}=range(2, 13)")
        read[name] = values if isinstance(values, range) else list(map(native, values))
        if not read[name]:
            raise SpecError(f"the range of {name} is empty, so nothing would be checked")
        if all(type(v) is int for v in read[name][:MOST_CASES]) and read[name][MOST_CASES:] in ([], range(0)):
            read[name] = sorted(read[name])  # so that the first failure is the least
    if prod(len(values[: MOST_CASES + 1]) for values in read.values()) > MOST_CASES:
        raise SpecError(f"a claim may range over at most {MOST_CASES:,} cases")
    return read


def exhaustive(
    holds: Callable[..., object],
    *,
    deep: Iterable[Any] | Mapping[str, Iterable[Any]] | None = None,
    **ranges: Iterable[Any],
) -> Check:
    """Call `holds` on every case in the ranges. `deep` gives the wider range, or ranges by name, for --deep.

    At best the verdict is `checked`. A failure lists all the exceptions, and from which n on the claim holds.

    >>> exhaustive(lambda n: n * n >= 3 * n, n=range(1, 10)).run(deep=False).counterexample["exceptions"]
    [1, 2]
    """
    if deep is not None and not isinstance(deep, Mapping):
        if len(ranges) != 1:
            raise SpecError("with several ranges, name the deep ones: deep={'n': range(2, 30)}")
        deep = dict.fromkeys(ranges, deep)
    usual = _read_ranges(ranges)
    wider = {**usual, **_read_ranges(deep or {})}
    try:
        inspect.signature(holds).bind(**wider)
    except TypeError as error:
        raise SpecError(f"give one range for each parameter, as in n=range(2, 13): {error}") from None
    return Exhaustive(as_stated(holds), usual, wider)
