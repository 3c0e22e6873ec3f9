"""docs/results/paper.md lists each claim of the paper's spec, with the verdict that the spec is held to."""

import re
from pathlib import Path

from zeckproof.host.loading import load_specs
from zeckproof.verdicts.findings import weakest


def test_the_page_on_the_paper_has_every_claim_and_its_verdict():
    page = (Path(__file__).parents[2] / "docs/results/paper.md").read_text("utf-8")
    listed = dict(re.findall(r"\| `([a-z-]+)` \| ([a-z]+) \|$", page, re.MULTILINE))
    (spec,) = load_specs(["ordered"])
    expected = {c.id.partition("/")[2]: c.expect or weakest([check.ceiling for check in c.by]) for c in spec.claims}
    assert listed == expected
