"""Verdicts as lines of text. Styles vanish when the output is piped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich.text import Text

from zeckproof.claims.findings import Verdict
from zeckproof.claims.verdicts import Result
from zeckproof.report.tables import cell

STYLES = {
    Verdict.PROVED: "bold green",
    Verdict.CONDITIONAL: "yellow",
    Verdict.CHECKED: "cyan",
    Verdict.TESTED: "blue",
    Verdict.UNKNOWN: "bold yellow",
    Verdict.REFUTED: "bold magenta",
}
INDENT = " " * 13
TRUSTED = {"kernel": "the kernel, with z3 or cvc5", "sympy": "sympy", "solver": "the game solver, for small cases"}


def show_trusts(trusts: Sequence[str]) -> str:
    return "; ".join(TRUSTED[name] for name in trusts)


def show_range(covered: Mapping[str, Any] | None) -> str:
    return ", ".join(
        f"{extent[0]} ≤ {name} ≤ {extent[1]}"
        if isinstance(extent, list)
        else f"{name} in {{{', '.join(map(str, extent['values']))}}}"
        for name, extent in (covered or {}).items()
    )


def show_samples(samples: int | None) -> str:
    return f"{samples:,} sample{'s' * (samples > 1)}" if samples else ""


def marks_of(found: Mapping[str, Any]) -> dict[int, str]:
    """What a claim's function said of some positions of its counterexample, by the number of moves made."""
    marks, moves = found.get("marks"), found.get("game")
    if isinstance(marks, Mapping) and isinstance(moves, list) and marks.keys() <= set(map(str, range(len(moves) + 1))):
        return {int(number): cell(remark) for number, remark in marks.items()}
    return {}


def counterexample_lines(found: Mapping[str, Any], last: int | None = None) -> Iterator[str]:
    """The moves in the paper's notation, or only the `last` few and any from a mark on, and whatever else there is."""
    moves, marks = found.get("game", []), marks_of(found)
    skipped = max(0, min([len(moves) - last, *(number - 1 for number in marks)])) if last else 0
    if skipped:
        yield f"after {skipped} move{'s' * (skipped > 1)}:"
    if 0 in marks:
        yield f"at the start: {marks[0]}"
    for number, move in enumerate(moves[skipped:], skipped + 1):
        yield move["notation"] + (f"   ◀ {marks[number]}" if number in marks else "")
    if "other_game" in found:
        yield "or else:"
        yield from counterexample_lines({"game": found["other_game"]}, last)
    shown = {"game", "other_game", "notation", "indices", "next_indices", "exceptions", "holds_from", "variables"}
    shown |= {"marks"} if marks else set()
    for key, value in found.items():
        if key not in shown and not (moves and key in ("position", "rule", "next")):
            yield f"{key.replace('_', ' ')}: {cell(value)}"


def verdict_lines(result: Result, width: int) -> Iterator[Text]:
    """One line for the claim, then what a reader needs in order not to overrate it."""
    verdict = result.verdict
    samples = sum(f.samples or 0 for f in result.evidence.by) if verdict is Verdict.TESTED else 0
    notes = [show_range(result.range), show_samples(samples), ", ".join(result.engines)]
    notes.append(f"trusts {', '.join(result.trusts)}" if result.trusts else "")
    line = Text.assemble((f"{verdict:<12} ", STYLES[verdict]), f"{result.claim.id:<{width}}  ")
    line.append("; ".join(filter(None, notes)), "dim")
    if not result.ok:
        line.append(f"  FAILED: expected {result.expected}", "bold red")
    elif verdict is Verdict.REFUTED:
        line.append("  (as expected)", "dim")
    yield line
    below = [result.detail, *(f"assumes: {step}" for step in result.assumes)]
    for text in filter(None, [*below, *counterexample_lines(result.counterexample or {}, last=4)]):
        yield Text(INDENT + text)


def counts(verdicts: Iterable[str]) -> dict[Verdict, int]:
    """How many there are of each, from the strongest down."""
    found = Counter(verdicts)
    return {verdict: found[verdict] for verdict in Verdict if found[verdict]}


def tally(verdicts: Iterable[str]) -> str:
    return ", ".join(f"{number} {verdict}" for verdict, number in counts(verdicts).items())


def summary(results: Sequence[Result]) -> Text:
    each = tally(result.verdict for result in results)
    failed = [result.claim.id for result in results if not result.ok]
    outcome = (f"Not as expected: {', '.join(failed)}.", "bold red") if failed else ("All as expected.", "green")
    return Text.assemble(f"{len(results)} claim{'s' * (len(results) != 1)}: {each}. ", outcome)
