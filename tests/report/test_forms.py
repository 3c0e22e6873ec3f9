"""What the page, the Markdown and the JSON say."""

import json
import random
from importlib.resources import files
from xml.etree import ElementTree

import committed_report
import jsonschema
import pytest
from markdown_it import MarkdownIt

from zeckproof import Game, Recurrence, indices, rule
from zeckproof.report import dependencies, reading, theorems, typesetting
from zeckproof.report.record import describe
from zeckproof.report.typesetting import citing, formula, words
from zeckproof.report.writing import write_report

SCHEMA = json.loads(files("zeckproof.report").joinpath("report.schema.json").read_bytes())


@pytest.fixture
def report(sample):
    return committed_report.read(sample)


@pytest.mark.slow
def test_reports_fit_the_schema(report):
    assert {c["verdict"] for c in report["claims"]} == set(SCHEMA["$defs"]["verdict"]["enum"])
    jsonschema.validate(report, SCHEMA)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [{"verdict": "true"}, {"assumes": ["a step"]}, {"verdict": "refuted"}, {"range": {"n": [2]}}, {"evidence": []}],
)
def test_the_schema_rejects_a_bad_claim(report, change):
    report["claims"][0].update(change)
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(report)


@pytest.mark.parametrize("form", ["index.html", "report.md"])
def test_each_form_records_the_run_and_puts_failures_first(sample, report, form):
    text = (sample / form).read_text("utf-8").replace("&nbsp;", " ")
    versions = [f"{name} {number}" for name, number in report["versions"].items()]
    budgets = [f"{name} {units:,}" for name, units in report["budgets"].items()]
    for fact in [*versions, *budgets, report["fingerprint"], str(report["seeds"][0]), report["citation"][-150:]]:
        assert fact in text
    assert text.index("ZeroDivisionError") < text.index("sum-is-positive")


def test_the_citation_hides_no_weakness(report):
    assert report["citation"].endswith(
        "1 tested on samples, 1 left undecided and 1 refuted by a counterexample; "
        "1 of these did not come out as expected."
    )


def test_markdown_holds_no_markup_of_the_specs(sample, sample_specs):
    tokens = MarkdownIt("commonmark").enable("table").parse((sample / "report.md").read_text("utf-8"))
    inline = [child for token in tokens for child in token.children or ()]
    assert not [token for token in tokens if token.type == "html_block"]
    assert all(t.content.startswith(('<a id="', "</a>")) for t in inline if t.type == "html_inline")
    assert not [t for t in inline if t.type == "em_open" or t.attrs.get("href") == "nowhere"]
    assert sample_specs[1].name in [token.content for token in inline]
    assert [t.content.strip() for t in tokens if t.info == "math"][-1] == sample_specs[1].claims[0].latex
    images = [t.attrs["src"] for t in inline if t.type == "image"]
    assert len(images) == 2 and all(ElementTree.parse(sample / image).getroot() is not None for image in images)


def test_exhibits_show_this_runs_data_or_are_withheld(report):
    exhibits = {exhibit["name"]: exhibit for exhibit in report["exhibits"]}
    assert exhibits["longest-games"]["caption"] == "The longest game. It reaches 11 moves."
    assert [row["term"] for row in exhibits["powers"]["rows"]] == [1, 2, 4]
    assert exhibits["never-drawn"]["withheld"].endswith("/crashes did not come out as expected")


def test_a_second_report_is_the_same_to_the_byte(sample, sample_specs, sample_results, tmp_path):
    write_report(tmp_path, sample_specs, sample_results, deep=False)
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {p.name: p.read_bytes() for p in sample.iterdir()}


def test_the_fingerprint_follows_the_rules():
    (i,) = indices("i")

    def fingerprint(name="a", first=1, to=1, above=0, ordered=True):
        rules = [rule("carry", (i, i), to=(i + to,), when=i > above)]
        return describe(Game(name, Recurrence("D", [first], [2]), rules=rules, ordered=ordered))["fingerprint"]

    assert fingerprint() == fingerprint(name="b")
    changes = [{}, {"first": 2}, {"to": 2}, {"above": 1}, {"ordered": False}]
    assert len({fingerprint(**change) for change in changes}) == len(changes)


def test_a_counterexample_is_played_move_by_move(report):
    found = next(c["counterexample"] for c in report["claims"] if c["verdict"] == "refuted")
    moves = reading.games(found)["game"]
    played = reading.played(found)
    assert [p.before + p.changed + p.after for p in played] == [[1, 1, 1, 1], *(move["next"] for move in moves)]
    assert played[1] == (1, "carry", [], [2], [1, 1], "")
    assert reading.crux(played) == played
    assert [p.is_empty for p in reading.played({"game": [{"position": [1], "rule": "r", "next": []}]})] == [False, True]
    long = reading.played({"game": moves * 5})
    assert reading.crux(long) == long[-2:]
    marked = reading.played(found | {"marks": {"1": "here"}})
    assert [(move.number, move.mark) for move in reading.crux(marked)] == [(0, ""), (1, "here")]
    assert ("marks", "99: far") in reading.witnesses(found | {"marks": {"99": "far"}})
    assert reading.witnesses({"variables": {"n": 2, "P": []}, "n": 2}) == [("n", "2"), ("P", "[]")]
    assert reading.games({"game": "chess"}) == {}
    assert reading.witnesses({"game": "chess"}) == [("game", "chess")]


def test_a_specs_latex_becomes_mathml_and_bad_latex_stays_text():
    assert formula(r"x + x, \quad \frac{x}{x}").count("<math") == 2
    assert formula(r"\left( a \quad b \right)").count("<math") == 1
    assert formula(r"\nonsense <b>") == r"<code>\nonsense &lt;b&gt;</code>"
    assert "<b>" not in formula(r"\text{<b>} <b>") and "href=" not in formula(r"\href{https://example.org}{a}")
    assert formula(r"x \eqref{claims}") == r"<code>x \eqref{claims}</code>"


def test_the_markdown_table_gives_the_range_of_a_checked_claim(sample):
    assert "(#doubling/lengths)) | checked, 2 ≤ n ≤ 6 |" in (sample / "report.md").read_text("utf-8")


def test_the_game_solver_is_not_said_to_prove_a_formula():
    def standing(*trusts):
        return theorems.Theorem("", {"verdict": "proved", "trusts": trusts}, None).standing

    assert standing("kernel", "sympy") == "proved by the kernel and sympy"
    assert standing("kernel", "solver") == "proved by the kernel; the smaller n rest on the game solver"


def test_a_long_formula_breaks_between_its_cases_and_loses_nothing():
    cases = [f"(count(1, P) mod 9 = {k} ∧ count(2, P) = 0)" for k in range(3)]
    assert theorems.broken(f"¬wins(P) ⇔ {' ∨ '.join(cases)}") == [
        "¬wins(P) ⇔",
        *(f"{c} ∨" for c in cases[:2]),
        cases[2],
    ]
    nested = f"(n ≥ 5 ⇒ {' ∧ '.join(['¬forces(ones(n), true, false)'] * 7)}) ∧ n = n"
    lines = theorems.broken(nested)
    assert " ".join(map(str.strip, lines)) == nested and max(map(len, lines)) <= theorems.WIDTH + 2


def test_an_arxiv_number_is_a_link():
    assert citing("<i> arXiv:2508.20222") == '&lt;i&gt; <a href="https://arxiv.org/abs/2508.20222">arXiv:2508.20222</a>'


def test_only_subscripts_are_lowered():
    assert words("log_φ n < F(i_j), my_name, a_long_name").count("<sub>") == 2
    assert "&lt;" in words("a_b < c")


def test_the_graph_drops_only_implied_edges_and_survives_cycles():
    needs = {"d": ["a", "b", "c"], "c": ["a"], "b": ["a"], "a": []}
    assert list(dependencies.essential(needs).items()) == [("a", []), ("b", ["a"]), ("c", ["a"]), ("d", ["b", "c"])]
    assert dependencies.essential({"a": ["b"], "b": ["a"]}) == {"b": [], "a": ["b"]}


def test_no_line_of_the_graph_runs_through_another_claim():
    rng = random.Random(0)
    needs = dependencies.essential({f"c{k}": [f"c{j}" for j in range(k) if rng.random() < 0.15] for k in range(40)})
    lane, order = dependencies.lanes(needs), list(needs)
    edges = [(used, claim) for claim in needs for used in needs[claim]]
    assert edges
    for used, claim in edges:
        passed = order[order.index(used) + 1 : order.index(claim) + 1]
        assert lane[used] < lane[claim] and lane[used] not in map(lane.get, passed)


@pytest.mark.parametrize(
    "inside", ["<b>BOLD</b><script>document.title=42</script>", "<img src=x>", "</mi><mi>", "<mi>x</mi>", "<!--x-->"]
)
@pytest.mark.parametrize("place", [r"x^\operatorname{%s}", r"x_\mathrm{%s}", r"\text{%s}", r"\frac\operatorname{%s}2"])
def test_markup_in_a_specs_latex_stays_text(place, inside):
    assert formula(place % inside).count("&lt;") == inside.count("<")


def test_a_logarithm_is_set_as_mathematics():
    assert typesetting.formula(r"n \log_\varphi n < \max(a, b)").startswith("<math")
