"""What reports/ holds, and how it differs from the specs and from a run. As a script, this rewrites it: `make reports`.

Beside the paper's page and the Markdown of everything, claims.jsonl has a line for each spec and for each claim, with
just what the tests compare.
"""

import json
import re
import sys
from hashlib import sha256
from pathlib import Path

import manual_verdicts

from zeckproof.host.verification import verification_of
from zeckproof.report import folder, pages, terminal
from zeckproof.report.record import Run, claim_entry, describe
from zeckproof.report.writing import assemble

FOLDER = Path(__file__).parent.parent / "reports"
DIGEST = "claims.jsonl"
REMEDY = "reports/ is stale: run `make reports`, and commit the folder"
PAPER, TOOL = "ordered", "../README.md"

JUDGED = ["verdict", "expected", "ok", "assumes", "trusts", "formulas", "definitions"]


def read(where):
    return json.loads((where / folder.DATA).read_bytes())


def committed():
    return {line["id"]: line for line in map(json.loads, (FOLDER / DIGEST).read_bytes().splitlines())}


def _hash(*parts):
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def _stated(specs):
    lines = {}
    for spec in specs:
        lines[spec.name] = {"stated": _hash(describe(spec), [(e.name, e.caption, e.claims) for e in spec.exhibits])}
        lines |= {c.id: {"stated": _hash(c.statement, c.source, c.latex, c.new)} for c in spec.claims}
    return lines


def _judged(result):
    """Which lemmas a proof needs may differ with the solver's version, so those are not compared."""
    claim = claim_entry(result)
    steps = [step for finding in claim["evidence"] for step in finding["steps"] if step["method"] == "sympy"]
    needs = [key for written in claim["written"] if written["formula"] for key in written["formula"]["needs"]]
    claim["formulas"] = _hash([f["formula"] for f in claim["evidence"]], [step["statement"] for step in steps])
    claim["definitions"] = _hash(needs)  # each key is itself a hash of its definition
    return json.loads(json.dumps({key: claim[key] for key in [*JUDGED, "range"]}))


def digest(specs, results):
    judged = {result.claim.id: _judged(result) for result in results}
    return {id: {"id": id, **judged.get(id, {}), **line} for id, line in _stated(specs).items()}


def stale_claims(lines, specs):
    """What was stated differently when the report was written. It runs no check."""
    now = _stated(specs)
    return [id for id in now | lines if now.get(id, {}).get("stated") != lines.get(id, {}).get("stated")]


def stale_verdicts(lines, results, ranges=True):
    found = {result.claim.id: _judged(result) for result in results}
    return [
        f"{id}: {key} is {now}, but the report says {then}"
        for id in found | lines
        for key in [*JUDGED, *["range"] * ranges]
        if (now := found.get(id, {}).get(key)) != (then := lines.get(id, {}).get(key))
    ]


def rewrite(specs, results):
    everything, figures = assemble(specs, results, False, Run((), tool=TOOL))
    (paper,) = (spec for spec in specs if spec.name == PAPER)
    own = [result for result in results if result.claim.id.startswith(f"{PAPER}/")]
    # A figure is one line, so that it makes one line of a diff.
    files = {name: re.sub(r"\s*\n\s*", " ", svg).strip() + "\n" for name, svg in figures.items()}
    files = {name: svg.replace(f'"{folder.PAGE}#', f'"{folder.MARKDOWN}#') for name, svg in files.items()}
    files[folder.PAGE] = pages.page(*assemble([paper], own, False, Run([PAPER], tool=TOOL, rest=folder.MARKDOWN)))
    files[folder.MARKDOWN] = pages.markdown(everything, beside=False)
    files[DIGEST] = "".join(json.dumps(line) + "\n" for line in digest(specs, results).values())
    verdicts = {result.claim.id: str(result.verdict) for result in results}
    for page in manual_verdicts.PAGES:
        page.write_text(manual_verdicts.with_verdicts(page.read_text("utf-8"), verdicts)[0], "utf-8")
    for old in FOLDER.glob("figure-*.svg"):
        old.unlink()
    for name, text in files.items():
        (FOLDER / name).write_bytes(text.encode())
    return [exhibit["name"] for exhibit in everything["exhibits"] if not {"file", "rows"} & exhibit.keys()]


if __name__ == "__main__":
    runner = verification_of(())
    results = list(runner.results())
    missing = rewrite(runner.specs, results)
    print(terminal.summary(results), *(f"The report lacks {name}." for name in missing))
    sys.exit(bool(missing) or not all(result.ok for result in results))
