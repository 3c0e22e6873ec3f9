"""reports/ is current. Its verdicts are compared in tests/conftest.py, where the claims have been run already."""

import re

import pytest
from committed_report import FOLDER, PAPER, REMEDY, committed, digest, stale_claims, stale_verdicts
from matplotlib.figure import Figure

from zeckproof import Spec, verify
from zeckproof.host.loading import load_specs
from zeckproof.logic import LIST, length, total, variables
from zeckproof.report.templating import anchor


@pytest.fixture(scope="module")
def claims():
    return [line for line in committed().values() if "verdict" in line]


@pytest.fixture(scope="module")
def page():
    return (FOLDER / "index.html").read_text("utf-8")


@pytest.fixture
def lines(sample_specs, sample_results):
    return digest(sample_specs, sample_results)


def test_the_reports_claims_are_not_stale():
    assert not stale_claims(committed(), load_specs()), REMEDY


def test_every_claim_is_as_expected_and_every_figure_is_there(claims):
    assert [c["id"] for c in claims if not c["ok"]] == []
    shown = re.findall(r"\]\((figure-.*?)\)", (FOLDER / "report.md").read_text("utf-8"))
    assert {path.name for path in FOLDER.iterdir()} == {"index.html", "report.md", "claims.jsonl", *shown}


def test_the_transition_graph_marks_the_two_that_the_paper_misses():
    (ordered,) = load_specs(["ordered"])
    next(exhibit for exhibit in ordered.exhibits if exhibit.name == "transitions").make(figure := Figure())
    labels = [text for text in figure.axes[0].texts if text.get_bbox_patch()]
    assert sorted(int(text.get_text()) for text in labels) == [3, 6, 6, 10, 10, 11, 16, 16, 18, 29]
    assert [text.get_text() for text in labels if text.get_weight() == "bold"] == ["10", "16"]


def test_the_page_has_the_papers_verdicts_and_the_markdown_has_all(claims, page):
    papers = [(anchor(c["id"]), c["verdict"]) for c in claims if c["id"].startswith(f"{PAPER}/")]
    assert re.findall(r'<article [^>]*id="(.*?)" data-verdict="(\w+)"', page) == papers
    markdown = (FOLDER / "report.md").read_text("utf-8")
    said = re.findall(r'^### <a id="(.*?)".*?^\*\*. (\w+)\.', markdown, re.MULTILINE | re.DOTALL)
    assert said == [(anchor(c["id"]), c["verdict"]) for c in claims]


def test_the_page_is_under_two_megabytes_and_sets_every_formula(page):
    assert len(page.encode()) < 2_000_000
    formulas = re.findall(r'class="(?:display|formula(?: case)?)">(.{5})', page)
    assert len(formulas) > 300 and set(formulas) == {"<math"}
    assert "⟦" not in page and "head(tail(" not in re.sub(r'<ol class="steps">.*?</ol>', "", page, flags=re.DOTALL)


def test_a_fresh_report_is_not_stale(lines, sample_specs, sample_results):
    assert stale_claims(lines, sample_specs) == stale_verdicts(lines, sample_results) == []


def small(words="It is at least 0.", weigh=lambda i: i * i, least=0, note=None):
    spec, (P,) = Spec("small"), variables("P", LIST)
    spec.theorem("it", words, total("weight", weigh)(P) + length(P) >= least).by(induct=P)
    if note:
        spec.note(note)
    return spec


def test_stale_claims_are_caught(lines, sample_specs):
    assert stale_claims(lines | {"gone/now": lines["doubling/lengths"]}, sample_specs) == ["gone/now"]
    del lines["doubling/lengths"]
    assert stale_claims(lines, sample_specs) == ["doubling/lengths"]
    then = digest([small()], [])
    assert stale_claims(then, [small(words="Something else.")]) == ["small/it"]
    assert stale_claims(then, [small(note="Mind this.")]) == ["small"]


@pytest.mark.parametrize(
    "change", [{"verdict": "proved"}, {"range": {"n": [2, 99]}}, {"assumes": ["more"]}, {"trusts": ["sympy"]}]
)
def test_stale_verdicts_are_caught(lines, sample_results, change):
    lines["doubling/lengths"].update(change)
    assert len(stale_verdicts(lines, sample_results)) == 1


@pytest.mark.parametrize(("change", "said"), [({"least": -1}, "formulas"), ({"weigh": lambda i: 1}, "definitions")])
def test_a_changed_formula_or_definition_is_caught(change, said):
    then = digest([spec := small()], verify(spec))
    (stale,) = stale_verdicts(then, verify(small(**change)))
    assert stale.startswith(f"small/it: {said}")
