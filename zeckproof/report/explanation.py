"""One claim at a terminal, laid out as on the page: the theorem, its definitions, and then the lemmas and evidence."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from zeckproof.claims.verdicts import Result
from zeckproof.report import reading, theorems
from zeckproof.report.record import Record, claim_entry, definitions
from zeckproof.report.tables import Format, cell, heading, table
from zeckproof.report.terminal import STYLES, counterexample_lines, marks_of
from zeckproof.report.verdicts import LOOKS


def explanation(result: Result, with_steps: bool) -> Iterator[Text]:
    claim, known = claim_entry(result), definitions([result])
    (lead, more), steps = theorems.parts(claim), theorems.steps(claim)
    names = theorems.labels(theorems.mentioned([claim], known), known)
    yield Text.assemble((claim["id"], "bold"), f"  ({claim['source']})" if claim["source"] else "")
    yield Text(claim["statement"])
    meaning = f" (expected {result.expected}). {LOOKS[result.verdict].meaning}"
    yield Text.assemble("\nVerdict: ", (result.verdict, STYLES[result.verdict]), meaning)
    rests = [("Rests on", ", ".join(result.depends_on)), ("Assumes", "; ".join(result.assumes))]
    yield from (Text(f"{name}: {text}") for name, text in [*reading.facts(claim), *rests] if text)
    others = [key for key in names if key not in [*lead.needs, *more.needs]] if with_steps else []
    sections = {
        "Counterexample": _counterexample_lines(result.counterexample or {}),
        "Formal statement": (line for theorem in lead.theorems for line in _theorem_lines(theorem)),
        "The definitions it needs": (line for key in lead.needs for line in _definition_lines(known[key])),
        "More formulas of this claim": (line for theorem in more.theorems for line in _theorem_lines(theorem)),
        "The definitions they need besides": (line for key in more.needs for line in _definition_lines(known[key])),
        "Evidence": (line for finding in claim["evidence"] for line in _finding_lines(finding)),
        "Lemmas": (
            line
            for number, step in enumerate(steps * with_steps, 1)
            for line in (f"{number:>3}. {step.name} [{step.method}]", f"       {step.text}")
        ),
        "The definitions that only the lemmas need": (line for key in others for line in _definition_lines(known[key])),
    }
    for title, lines in sections.items():
        if body := [Text(f"  {theorems.plain(line, names)}") for line in lines]:
            yield from (Text(f"\n{title}", "bold"), *body)
    if steps and not with_steps:
        yield Text(f"\nThe proof has {len(steps)} lemma{'s' * (len(steps) > 1)}: add --steps to see them.", "dim")


def _counterexample_lines(found: Record) -> Iterator[str]:
    yield from (f"{name}: {text}" for name, text in reading.witnesses(found))
    if games := reading.games(found):
        yield from counterexample_lines({**games, **({"marks": found["marks"]} if marks_of(found) else {})})


def _theorem_lines(theorem: theorems.Theorem) -> Iterator[str]:
    yield f"{theorem.label} [{theorem.standing}]".strip()
    if theorem.written is None:
        yield f"  {theorem.finding['formula']}"
        return
    ranges = [f"{sort} {', '.join(v['text'] for v in some)}" for sort, some in theorem.variables]
    yield from [f"  for all {' and '.join(ranges)}"] * bool(ranges)
    if given := theorem.written["given"]:
        yield f"  if      {given['text']}"
    yield f"  {'then' * bool(given):<8}{theorem.written['then']['text']}"


def _definition_lines(definition: Record) -> Iterator[str]:
    yield "  ".join(filter(None, [definition["call"]["text"], definition["about"]]))
    yield from (f"    by the rule {rule['name']}: {rule['move']}" for rule in definition["rules"])
    if definition["form"] == "clauses":
        yield "    holds in exactly these cases:" if definition["cases"] else "    never holds"
    for case, words in zip(definition["cases"], theorems.conditions(definition), strict=True):
        value = f" {definition['sign']} {case['value']['text']}" if case["value"] else ""
        condition = f"   {words} {case['if']['text'] if case['if'] else ''}".rstrip()
        some = f", for some {case['some']['text']}" if case["some"] else ""
        yield f"    {case['call']['text']}{value}{condition}{some}"


def _finding_lines(finding: Record) -> Iterator[str]:
    data = {key: value for key, value in finding["data"].items() if value != []}
    notes = [text for text in (reading.extent(finding), finding["detail"]) if text]
    if notes or data or not finding["formula"] or finding["role"] == "support":
        engines = f" by {', '.join(dict.fromkeys(finding['engines']))}" if finding["engines"] else ""
        yield "; ".join([finding["verdict"] + engines + " (in support only)" * (finding["role"] == "support"), *notes])
    if finding["formula"] and finding["role"] == "support":
        yield f"  {finding['formula']}"
    for key, value in data.items():
        if key == "rows":
            yield from (f"  {line}" for line in table(value, Format.TEXT).splitlines())
        elif isinstance(value, Mapping):
            yield f"  {heading(key)}: " + "; ".join(f"{k}: {cell(v)}" for k, v in value.items())
        else:
            yield f"  {heading(key)}: {cell(value)}"
