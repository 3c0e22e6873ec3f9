"""Theorems at a terminal, written as on the page: one claim in full for `explain`, and each in short for `study`."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.text import Text

from zeckproof.notation.definitions import Record, definition_lines, labels, with_labels
from zeckproof.notation.outcomes import counterexample_lines, marks_of
from zeckproof.notation.prose import as_text
from zeckproof.notation.tables import cell, heading
from zeckproof.notation.words import counted
from zeckproof.report import arguments, heap_pictures, openings, reading, theorems
from zeckproof.report.looks import LOOKS
from zeckproof.report.record import claim_entry, definitions
from zeckproof.report.tables import Format, table
from zeckproof.report.terminal import INDENT, STYLES, verdict_lines
from zeckproof.verdicts.judging import Claim, Result
from zeckproof.verdicts.summaries import tally


def study(results: Sequence[Result], questions: Sequence[Record], explain: str, formulas: bool) -> Iterator[Text]:
    """Each theorem in a sentence, with its idea. Then what is open, set apart so that it is no result."""
    width = max(len(result.claim.id) for result in results)
    for result in results:
        yield from _studied(result, width)
        if formulas and result.trusts:
            yield from (Text(INDENT + line, "dim") for line in _formula_lines(result))
    for question in questions:
        yield Text.assemble((f"{'open':<12} ", "yellow"), question["id"])
        yield from _indented(reading.question(question["id"]), "bold")
        yield from _indented(f"Tried: {question['tried']}.")
        for line in question["data"]:
            yield from _indented(f"Small games, {line}.")
        for guess in question.get("guesses", []):
            yield from _indented(f"A guess: {guess}")
        if picture := question.get("picture"):
            yield from _indented(heap_pictures.in_words(picture, "a #", "a dot"))
            yield from (Text(INDENT + line) for line in heap_pictures.as_lines(picture))
    yield Text(f"\n{tally(result.verdict for result in results)}; {len(questions)} open.")
    yield Text(f"To read a proof: {explain}", "dim")


def _indented(text: str, style: str = "") -> Iterator[Text]:
    return (Text(INDENT + line, style) for line in textwrap.wrap(text, arguments.WIDTH, break_on_hyphens=False))


def _studied(result: Result, width: int) -> Iterator[Text]:
    first, *rest = verdict_lines(result, width)
    yield first
    argument = result.argument
    if argument is None or not result.claim.automatic:
        yield from _indented(result.claim.statement, "bold")
        yield from rest
        return
    statement = result.claim.statement if argument.statement.endswith("below.") else as_text(argument.statement)
    yield from _indented(statement, "bold")
    if "automaton" in result.evidence.by[0].data:
        tables = [block for block in argument.to_json()["proof"] if block["kind"] == "table"]
        yield from (Text(INDENT + line) for line in arguments.as_lines({"proof": tables}))
    yield from _indented(f"Why: {as_text(argument.idea)}.")
    for remark in reading.remarks(result.evidence.by[0].data):
        yield from _indented(remark)


def _formula_lines(result: Result) -> Iterator[str]:
    proved = theorems.parts(claim_entry(result))[0]
    names = labels(proved.needs, definitions([result]))
    for theorem in proved.theorems:
        yield from theorems.formula_lines(theorem, names)
        if "solver" in theorem.finding["trusts"]:
            yield f"[{theorem.standing}]"


def _proof_lines(claim: Record) -> Iterator[str]:
    if claim["argument"]:
        yield from textwrap.wrap(f"Theorem. {as_text(claim['argument']['statement'])}", arguments.WIDTH)
        yield ""
        yield from arguments.as_lines(claim["argument"])


def _sketch_lines(sketch: str) -> Iterator[str]:
    for place, paragraph in enumerate(sketch.split("\n\n")):
        if place:
            yield ""
        yield from textwrap.wrap(paragraph, arguments.WIDTH)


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
        "Proof": _proof_lines(claim),
        "The author's proof in words, which no machine checks": _sketch_lines(claim["sketch"]),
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
        if body := [Text(f"  {line}".rstrip()) for line in lines]:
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
