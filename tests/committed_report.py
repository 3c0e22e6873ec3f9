"""How the report in reports/ differs from the specs and from a run."""

import json
from pathlib import Path

from zeckproof.report.record import describe

FOLDER = Path(__file__).parent.parent / "reports"
REMEDY = "reports/ is stale: run `zeckproof report` in the checkout, and commit the folder"


def read(folder=FOLDER):
    return json.loads((folder / "report.json").read_bytes())


def stale_claims(report, specs):
    """What was stated differently when the report was written. It runs no check."""
    stated = {
        claim.id: [claim.statement, claim.source, claim.latex, claim.new] for spec in specs for claim in spec.claims
    }
    reported = {c["id"]: [c["statement"], c["source"], c["latex"], c["new"]] for c in report["claims"]}
    stale = [id for id in stated | reported if stated.get(id) != reported.get(id)]
    if report["specs"] != [describe(spec) for spec in specs]:
        stale.append("the specs, their rules or the order of their claims")
    shown = {(e["spec"], e["name"]) for e in report["exhibits"]}
    return stale + [e.name for spec in specs for e in spec.exhibits if (spec.name, e.name) not in shown]


def _with_formulas(claim):
    """Which lemmas a proof needs may differ with the solver's version, so those are not compared."""
    steps = [step for finding in claim["evidence"] for step in finding["steps"] if step["method"] == "sympy"]
    return claim | {"formulas": [f["formula"] for f in claim["evidence"]] + [step["statement"] for step in steps]}


def _definitions(claim):
    steps = [step["statement"] for f in claim["evidence"] for step in f["steps"] if step["method"] == "definition"]
    return {text.partition(" := ")[0]: text for text in sorted(steps)}


def stale_verdicts(report, results, ranges=True):
    keys = ["verdict", "expected", "ok", "assumes", "trusts", "formulas", *["range"] * ranges]
    found = {result.claim.id: _with_formulas(result.to_json()) for result in results}
    reported = {claim["id"]: _with_formulas(claim) for claim in report["claims"]}
    for id in found.keys() & reported.keys():
        now, then = _definitions(found[id]), _definitions(reported[id])
        for claim, defined in ((found[id], now), (reported[id], then)):
            claim["formulas"] += [defined[call] for call in sorted(now.keys() & then.keys())]
    return [
        f"{id}: {key} is {now}, but the report says {then}"
        for id in found | reported
        for key in keys
        if (now := found.get(id, {}).get(key)) != (then := reported.get(id, {}).get(key))
    ]
