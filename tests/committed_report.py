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


def stale_verdicts(report, results, ranges=True):
    keys = ["verdict", "expected", "ok", "assumes", *["range"] * ranges]
    found = {result.claim.id: result.to_json() for result in results}
    reported = {claim["id"]: claim for claim in report["claims"]}
    return [
        f"{id}: {key} is {now}, but the report says {then}"
        for id in found | reported
        for key in keys
        if (now := found.get(id, {}).get(key)) != (then := reported.get(id, {}).get(key))
    ]
