"""What the export writes and reports. These tests need no Lean."""

import json
import re
from pathlib import Path

import pytest

from zeckproof.cli import run
from zeckproof.kernel.terms import INT, LIST, if_, lift, variables
from zeckproof.lean import chapters, clauses, drafts, steps
from zeckproof.lean.checking import axioms_in
from zeckproof.lean.formulas import Scope
from zeckproof.lean.names import Names, comment

SAMPLE = Path(__file__).with_name("sample_spec.py")
MIXED = """
import sympy
from zeckproof.prelude import *

(n,) = variables("n", INT)
spec = Spec("mixed")
square = spec.theorem("square", "A square is not negative.", n * n >= 0)
spec.theorem("false", "Every number is small.", n < 5)
spec.theorem("assuming", "More.", n + 1 > n, assumes="the moon is round")


@spec.identity(x=sympy.Symbol("x"))
def binomial(x):
    return (x + 1) ** 2, x**2 + 2 * x + 1


spec.theorem("on-sympy", "More.", n + 2 > n, depends_on="binomial")
spec.theorem("further-on", "More.", n + 3 > n, depends_on="on-sympy")
spec.state("searched", "In part a search.", by=[lemma("more", n + 4 > n), exhaustive(lambda n: n > 0, n=range(1, 5))])
"""
NUMBERED = """
from zeckproof.prelude import *

(n,) = variables("n", INT)
spec = Spec("numbered")
spec.theorem("step", "A step.", n + 1 > n, source="proof of Theorem 2")
spec.theorem("result", "The result.", n + 2 > n, source="Theorem 2")
"""
PARTLY = """
spec.theorem("square", "A square.", n * n >= 0, source="Theorem 3")
spec.state("both", "Two things.", by=[lemma("easy", n + 3 > n), lemma("hard", n * n + 1 > 0)])
spec.theorem("resting", "More.", n + 4 > n, depends_on="square")
"""


def exported(capsys, *arguments):
    assert run(["lean", *map(str, arguments), "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["format"] == 1
    return {claim.pop("id"): claim for claim in printed["claims"]}


def test_what_is_not_the_kernels_is_said_to_be_left_out(tmp_path, capsys):
    (spec := tmp_path / "mixed.py").write_text(MIXED)
    claims = exported(capsys, spec, "--out", tmp_path / "out")
    assert claims["mixed/square"] == {"theorems": ["Zeckproof.Mixed.Proved.square"], "left_out": [], "checked": None}
    words = {id.partition("/")[2]: " ".join(claim["left_out"]) for id, claim in claims.items()}
    assert "refuted" in words["false"] and claims["mixed/false"]["theorems"] == []
    assert "the moon is round" in words["assuming"] and "checked, not proved" in words["searched"]
    assert all("sympy" in words[name] for name in ("binomial", "on-sympy", "further-on"))
    assert "Not in Lean: a step by sympy." in (tmp_path / "out/Zeckproof/Mixed/Statements.lean").read_text("utf-8")


@pytest.mark.slow
def test_nothing_is_admitted_and_a_specs_words_stay_in_comments(tmp_path, capsys):
    claims = exported(capsys, SAMPLE, "--only", "conserves-value", "--only", "classical/*", "--out", tmp_path)
    assert all(claim["theorems"] and not claim["left_out"] for claim in claims.values())
    texts = [path.read_text("utf-8") for path in tmp_path.rglob("*.lean")]
    assert sum("\ninductive Move :" in text for text in texts) == 4
    assert any("axiom oops" in text for text in texts)
    code = re.sub(r"(?m)^-- .*", "", "".join(texts))
    assert not re.search(r"\b(sorry|admit|axiom|native_decide)\b|/-|-/|#exit", code)


def test_a_long_file_of_statements_keeps_the_numbered_results_and_moves_the_rest(tmp_path, capsys, monkeypatch):
    (spec := tmp_path / "numbered.py").write_text(NUMBERED)
    folder = tmp_path / "out/Zeckproof/Numbered"
    monkeypatch.setattr(chapters, "SHORT", 0)
    exported(capsys, spec, "--out", tmp_path / "out")
    stated = {path.stem: re.findall(r"def Claim\.(\w+)", path.read_text("utf-8")) for path in folder.iterdir()}
    assert (stated["Statements"], stated["Further"]) == (["result"], ["step"])
    monkeypatch.undo()
    exported(capsys, spec, "--out", tmp_path / "out")
    assert "Claim.step" in (folder / "Statements.lean").read_text("utf-8") and not (folder / "Further.lean").exists()


def test_a_second_export_leaves_none_of_the_first_and_keeps_other_files(tmp_path, capsys):
    exported(capsys, SAMPLE, "--only", "root", "--only", "lists/conserves-value", "--out", tmp_path)
    (notes := tmp_path / "Zeckproof/Lists/Notes.lean").write_text("-- mine")
    assert list(exported(capsys, SAMPLE, "--only", "root", "--out", tmp_path)) == ["classical/root"]
    assert list(notes.parent.iterdir()) == [notes]


@pytest.mark.parametrize("module, limit", [(clauses, "MOST_CONFLICTS"), (steps, "MOST_WORK")])
def test_a_step_past_a_limit_is_left_out(tmp_path, capsys, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    assert run(["lean", str(SAMPLE), "--only", "by", "--out", str(tmp_path)]) == 1
    assert "left out: the step “by”" in capsys.readouterr().out
    assert "theorem" not in (tmp_path / "Zeckproof/Classical/Theorems.lean").read_text("utf-8")


@pytest.mark.parametrize("short", [0, 250])
def test_a_statement_without_a_theorem_is_marked(tmp_path, capsys, monkeypatch, short):
    (spec := tmp_path / "numbered.py").write_text(NUMBERED + PARTLY)
    monkeypatch.setattr(chapters, "SHORT", short)
    monkeypatch.setattr(clauses, "MOST_CONFLICTS", 0)  # which leaves out each step with a product
    assert run(["lean", str(spec), "--out", str(tmp_path / "out")]) == 1
    texts = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out/Zeckproof/Numbered").iterdir()}
    stated = texts["Statements"] + texts.get("Further", "")
    marks = dict(re.findall(r"(?m)^def Claim\.(\w+) : Prop :=(?:  -- (NOT PROVED|IN PART))?", stated))
    unproved = dict.fromkeys(["square", "both_2"], "NOT PROVED")
    assert marks == {"step": "", "result": "", "both": "IN PART", "resting": "IN PART", **unproved}
    assert set(re.findall(r"theorem Proved\.(\w+)", texts["Theorems"])) == marks.keys() - unproved.keys()
    assert "Not proved here: Claim.square. Left out: the step “square”" in texts["Theorems"]


def test_another_lake_project_is_not_overwritten(tmp_path, capsys):
    (lakefile := tmp_path / "lakefile.toml").write_text('name = "mine"')
    assert run(["lean", str(SAMPLE), "--out", str(tmp_path)]) == 2
    assert "not written by this command" in capsys.readouterr().err and lakefile.read_text() == 'name = "mine"'


def test_without_lean_check_says_how_to_get_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert run(["lean", str(SAMPLE), "--out", str(tmp_path), "--check"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "conda-forge lean4" in line


def test_names_are_distinct_identifiers():
    names = Names()
    wishes = ["end", "end_", "merge ones", "merge-ones", "2nd", "φ", "λ", "P′", "h₁", "«»", "Rényi"]
    given = ["end_", "end_2", "merge_ones", "merge_ones_2", "x2nd", "φ", "x", "P'", "h1", "x_2", "Renyi"]
    assert [names(wish, wish) for wish in wishes] == given
    assert comment("a\rb\u2028c\x00 -/") == "-- a b c -/\n"


def test_numerals_are_never_left_to_be_read_as_natural_numbers():
    (n,), (P,), write = variables("n", INT), variables("P", LIST), Scope(str, ())
    assert write(if_(n > 0, 1, 0) - 2 < 0) == "((if n > 0 then 1 else 0) - 2 : Int) < 0"
    assert write(lift([1]) == [2]) == "([1] : List Int) = [2]"
    assert write((n - (n - 1) * -3 == 0) | (P != [])) == "n - (n - 1) * (-3) = 0 ∨ P ≠ []"


@pytest.mark.parametrize(
    "said, axioms",
    [
        ("depends on axioms: [propext,\n sorryAx]", {"propext", "sorryAx"}),
        ("does not depend on any axioms", set()),
    ],
)
def test_axioms_are_read_from_leans_output(said, axioms):
    assert axioms_in(f"info: Zeckproof/A/Theorems.lean:6:0: 'A.Proved.a'' {said}\n") == {"A.Proved.a'": axioms}


@pytest.mark.slow
def test_the_manuals_copy_of_the_papers_statements_is_current(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(drafts, "follows", lambda *_: ("", []))  # the steps take the time, and are not in that file
    claims = exported(capsys, "ordered", "--out", tmp_path)
    assert claims["ordered/lgs-is-longest"]["theorems"] and not claims["ordered/lgs-is-longest"]["left_out"]
    written = (tmp_path / "Zeckproof/Ordered/Statements.lean").read_text("utf-8")
    kept = (Path(__file__).parents[2] / "docs/Statements.lean").read_text("utf-8")
    assert kept == written, "copy it from `zeckproof lean ordered --out DIR`"
