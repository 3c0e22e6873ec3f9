"""reports/ is current. Its verdicts are compared in tests/conftest.py, where the claims have been run already."""

import committed_report
import pytest
from committed_report import FOLDER, REMEDY, stale_claims, stale_verdicts
from matplotlib.figure import Figure

from zeckproof.claims.loading import load_specs
from zeckproof.report import pages


@pytest.fixture(scope="module")
def report():
    return committed_report.read()


def test_the_reports_claims_are_not_stale(report):
    assert not stale_claims(report, load_specs()), REMEDY


def test_every_claim_is_as_expected_and_every_exhibit_is_there(report):
    assert [c["id"] for c in report["claims"] if not c["ok"]] == []
    assert [e["name"] for e in report["exhibits"] if not {"file", "rows"} & e.keys()] == []
    assert {e["file"] for e in report["exhibits"] if "file" in e} == {path.name for path in FOLDER.glob("*.svg")}


def test_the_transition_graph_marks_the_two_that_the_paper_misses():
    (ordered,) = load_specs(["ordered"])
    next(exhibit for exhibit in ordered.exhibits if exhibit.name == "transitions").make(figure := Figure())
    labels = [text for text in figure.axes[0].texts if text.get_bbox_patch()]
    assert sorted(int(text.get_text()) for text in labels) == [3, 6, 6, 10, 10, 11, 16, 16, 18, 29]
    assert [text.get_text() for text in labels if text.get_weight() == "bold"] == ["10", "16"]


def test_the_three_forms_agree(report):
    assert (FOLDER / "report.md").read_text("utf-8") == pages.markdown(report), REMEDY
    page = (FOLDER / "index.html").read_text("utf-8")
    for claim in report["claims"]:
        assert f'id="{pages.anchor(claim["id"])}" data-verdict="{claim["verdict"]}"' in page
    assert page.count("<article") == len(report["claims"])


def test_the_page_is_under_three_megabytes_and_sets_every_formula(report):
    page = (FOLDER / "index.html").read_bytes()
    assert len(page) < 3_000_000
    assert page.partition(b"<main")[2].count(b'role="math"') == sum(bool(claim["latex"]) for claim in report["claims"])


def test_a_fresh_report_is_not_stale(sample, sample_specs, sample_results):
    report = committed_report.read(sample)
    assert stale_claims(report, sample_specs) == stale_verdicts(report, sample_results) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda report: report["claims"].pop(),
        lambda report: report["claims"][0].update(statement="Something else."),
        lambda report: report["claims"].append(report["claims"][0] | {"id": "gone/now"}),
        lambda report: report["specs"][0]["game"]["rules"].pop(),
        lambda report: report["exhibits"].pop(),
    ],
)
def test_stale_claims_are_caught(sample, sample_specs, change):
    change(report := committed_report.read(sample))
    assert stale_claims(report, sample_specs)


@pytest.mark.parametrize("change", [{"verdict": "proved"}, {"range": {"n": [2, 99]}}, {"assumes": ["more"]}])
def test_stale_verdicts_are_caught(sample, sample_results, change):
    report = committed_report.read(sample)
    next(claim for claim in report["claims"] if claim["id"] == "doubling/lengths").update(change)
    assert len(stale_verdicts(report, sample_results)) == 1


def test_a_changed_formula_or_definition_is_caught(sample, sample_results):
    for part in ("formula", "definition"):
        report = committed_report.read(sample)
        proof = next(f for claim in report["claims"] for f in claim["evidence"] if f["formula"] and f["steps"])
        if part == "formula":
            proof["formula"] = "0 = 1"
        else:
            next(step for step in proof["steps"] if step["method"] == "definition")["statement"] += " + 1"
        assert len(stale_verdicts(report, sample_results)) == 1
