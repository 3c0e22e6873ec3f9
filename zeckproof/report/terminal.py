"""Verdicts as lines of text. Styles vanish when the output is piped."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from zeckproof.notation.outcomes import counterexample_lines, show_range
from zeckproof.notation.words import counted
from zeckproof.verdicts.findings import Verdict
from zeckproof.verdicts.judging import Result
from zeckproof.verdicts.lemma_states import LemmaState
from zeckproof.verdicts.summaries import headline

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


def show_samples(samples: int | None) -> str:
    return counted(samples, "sample") if samples else ""


def verdict_lines(result: Result, width: int) -> Iterator[Text]:
    """One line for the claim, then what a reader needs in order not to overrate it."""
    verdict = result.verdict
    notes = [show_range(result.range), show_samples(result.samples), ", ".join(result.engines)]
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


def lemma_lines(states: Sequence[LemmaState]) -> Iterator[Text]:
    for name, state, detail in states:
        style = STYLES[Verdict.PROVED if state == "proved" else Verdict.UNKNOWN]
        yield Text.assemble(INDENT, (f"{state:<8}", style), name)
        if detail:
            yield Text(INDENT + " " * 8 + detail)


def summary(results: Sequence[Result]) -> Text:
    each, outcome = headline(results)
    return Text.assemble(each, (outcome, "green" if all(result.ok for result in results) else "bold red"))
