"""Theorems at a terminal, written as on the page: one claim in full for `explain`, and each in short for `study`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.text import Text

from zeckproof.notation.definitions import Record, definition_lines, labels, with_labels
from zeckproof.notation.outcomes import counterexample_lines, marks_of
from zeckproof.notation.tables import cell, heading
from zeckproof.notation.words import counted
from zeckproof.report import openings, reading, theorems
from zeckproof.report.looks import LOOKS
from zeckproof.report.record import claim_entry, definitions
from zeckproof.report.tables import Format, table
from zeckproof.report.terminal import INDENT, STYLES, verdict_lines
from zeckproof.verdicts.judging import Claim, Result
from zeckproof.verdicts.summaries import tally


def study(results: Sequence[Result], questions: Sequence[Record], explain: str) -> Iterator[Text]:
    """Each verdict with its claim in words and as a formula. Then what is open, set apart so that it is no result."""
    width = max(len(result.claim.id) for result in results)
    for result in results:
        first, *rest = verdict_lines(result, width)
        yield from (first, Text(INDENT + result.claim.statement, "bold"), *rest)
        known = definitions([result])
        proved = theorems.parts(claim_entry(result))[0]
        names = labels(proved.needs, known)
        for theorem in proved.theorems if result.trusts else ():
            below = [f"[{theorem.standing}]"] if "solver" in theorem.finding["trusts"] else []
            yield from (Text(INDENT + line, "dim") for line in [*theorems.formula_lines(theorem, names), *below])
    yield Text(f"\nFor the definitions behind a formula: {explain}", "dim")
    for question in questions:
        yield Text.assemble((("\n" if question is questions[0] else "") + f"{'open':<12} ", "yellow"), question["id"])
        lines = [f"tried: {question['tried']}", *(f"small games, {line}" for line in question["data"])]
        yield from (Text(INDENT + line) for line in lines)
    yield Text(f"\n{tally(result.verdict for result in results)}; {len(questions)} open.")


def explanation(result: Result, with_steps: bool, beside: Iterable[Claim] = ()) -> Iterator[Text]:
    """The claims `beside` it are those of its spec. They have not been run."""
    claim, known = claim_entry(result), definitions([result])
    lead, more = theorems.parts(claim)
    steps = theorems.steps(claim)
    names = labels(theorems.mentioned([claim], known), known)
    yield Text.assemble((claim["id"], "bold"), f"  ({claim['source']})" if claim["source"] else "")
    yield Text(claim["statement"])
    meaning = f" (expected {result.expected}). {LOOKS[result.verdict].meaning}"
    yield Text.assemble("\nVerdict: ", (result.verdict, STYLES[result.verdict]), meaning)
    stepped = openings.step_of(claim["source"]) if result.verdict == "refuted" else None
    if stepped and (stating := [other.id for other in beside if openings.result_in(other.source) == stepped]):
        yield Text(f"This refutes a step in the printed proof. For {stepped} itself, see {' and '.join(stating)}.")
    rests = [("Rests on", ", ".join(result.depends_on)), ("Assumes", "; ".join(result.assumes))]
    yield from (Text(f"{name}: {text}") for name, text in [*reading.facts(claim), *rests] if text)
    others = [key for key in names if key not in [*lead.needs, *more.needs]] if with_steps else []

    def stated(part: theorems.Part) -> Iterator[str]:
        return (line for theorem in part.theorems for line in theorems.theorem_lines(theorem, names))

    def defined(keys: Sequence[str]) -> Iterator[str]:
        return (line for key in keys for line in definition_lines(known[key], names))

    sections = {
        "Counterexample": _counterexample_lines(result.counterexample or {}),
        "Formal statement": stated(lead),
        "The definitions it needs": defined(lead.needs),
        "More formulas of this claim": stated(more),
        "The definitions they need besides": defined(more.needs),
        "Evidence": (line for finding in claim["evidence"] for line in _finding_lines(finding)),
        "Lemmas": (
            line
            for number, step in enumerate(steps if with_steps else [], 1)
            for line in (f"{number:>3}. {step.name} [{step.method}]", f"       {with_labels(step.text, names)}")
        ),
        "The definitions that only the lemmas need": defined(others),
    }
    for title, lines in sections.items():
        if body := [Text(f"  {line}") for line in lines]:
            yield from (Text(f"\n{title}", "bold"), *body)
    if steps and not with_steps:
        yield Text(f"\nThe proof has {counted(len(steps), 'lemma')}: add --steps to see them.", "dim")


def _counterexample_lines(found: Record) -> Iterator[str]:
    yield from (f"{name}: {text}" for name, text in reading.witnesses(found))
    if games := reading.games(found):
        yield from counterexample_lines({**games, **({"marks": found["marks"]} if marks_of(found) else {})})


def _finding_lines(finding: Record) -> Iterator[str]:
    data = {key: value for key, value in finding["data"].items() if value != []}
    notes = [text for text in (reading.extent(finding), finding["detail"]) if text]
    if notes or data or not finding["formula"] or finding["role"] == "support":
        engines = f" by {', '.join(dict.fromkeys(finding['engines']))}" if finding["engines"] else ""
        yield "; ".join(
            [finding["verdict"] + engines + (" (in support only)" if finding["role"] == "support" else ""), *notes]
        )
    if finding["formula"] and finding["role"] == "support":
        yield f"  {finding['formula']}"
    for key, value in data.items():
        if key == "rows":
            yield from (f"  {line}" for line in table(value, Format.TEXT).splitlines())
        elif isinstance(value, Mapping):
            yield f"  {heading(key)}: " + "; ".join(f"{k}: {cell(v)}" for k, v in value.items())
        else:
            yield f"  {heading(key)}: {cell(value)}"
