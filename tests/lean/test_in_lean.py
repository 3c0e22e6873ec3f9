"""Lean accepts the export of a sample, and refuses it once it is made false. Skipped where Lean is not installed."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from zeckproof.cli import run
from zeckproof.lean import book, budget, drafts, resolution

pytestmark = [pytest.mark.slow, pytest.mark.needs("lake")]

SAMPLE = Path(__file__).with_name("sample_spec.py")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One folder for all, so that Lake builds the library once."""
    return tmp_path_factory.mktemp("lean")


def checked(capsys, folder, *only):
    chosen = [word for glob in only for word in ("--only", glob)]
    code = run(["lean", str(SAMPLE), *chosen, "--out", str(folder), "--check", "--format", "json"])
    return code, {claim["id"]: claim for claim in json.loads(capsys.readouterr().out)["claims"]}


def marked(folder):
    statements = (folder / "Zeckproof/Classical/Statements.lean").read_text("utf-8")
    return re.findall(r"def Claim\.(\w+).* -- NOT PROVED", statements)


def build(folder):
    return subprocess.run(["lake", "build"], cwd=folder, capture_output=True, encoding="utf-8", check=False)


def test_lean_checks_the_sample(capsys, folder):
    code, claims = checked(capsys, folder, "*/conserves-value", "tidy", "no-move", "classical/*")
    assert [id for id, claim in claims.items() if claim["checked"] is not True] == []
    assert code == 0 and len(claims) == 14


@pytest.mark.parametrize(
    "true, false",
    [
        ("(together [i + 1] (without", "(together [i + 2] (without"),
        ("if i = 1 then 1 else", "if i = 1 then 3 else"),
        ("value Q = value P ∧", "value Q = value P + 1 ∧"),
    ],
    ids=["rule", "first term", "statement"],
)
def test_lean_refuses_a_changed_file_of_statements(capsys, folder, true, false):
    assert run(["lean", str(SAMPLE), "--only", "heaps*/conserves-value", "--out", str(folder)]) == 0
    text = (path := folder / "Zeckproof/Heaps2/Statements.lean").read_text("utf-8")
    assert text.count(true) == 1
    path.write_text(text.replace(true, false), "utf-8")
    built = build(folder)
    path.write_text(text, "utf-8")
    assert built.returncode != 0 and "error: Zeckproof/Heaps2/Statements" not in built.stdout


def test_a_step_that_lean_refuses_is_left_out_and_the_rest_builds(capsys, folder, monkeypatch):
    monkeypatch.setattr(book, "computed", lambda draft, statement: ["fail"])
    code, claims = checked(capsys, folder, "ten", "root")
    assert code == 1 and claims["classical/root"]["checked"] is True
    refused = ["the step “ten”, which Lean did not accept"]
    assert claims["classical/ten"] == {"id": "classical/ten", "theorems": [], "left_out": refused, "checked": False}
    assert build(folder).returncode == 0 and "error: " in (folder / "check.log").read_text("utf-8")
    assert marked(folder) == ["ten_2"]


@pytest.mark.parametrize(
    "limit, value, endless, words",
    [
        ("HEARTBEATS", 10_000, "repeat skip", "after 10,000 heartbeats"),
        ("MEGABYTES", 900, "decide +kernel", "when Lean needed over 900 MB"),
        ("SECONDS", 30, "decide +kernel", "after 30 s of processor time"),
    ],
    ids=["heartbeats", "memory", "processor time"],
)
def test_a_step_past_the_budget_is_named_and_the_rest_is_checked(
    capsys, folder, monkeypatch, limit, value, endless, words
):
    huge = "(Nat.rec 0 (fun n sum => sum + 3 <<< (8000000 + n) - n) 3000 : Nat) ≠ 0"
    slow = "(Nat.rec 1 (fun n last => (last + 3 ^ 3000000) ^ 4 % 1000003) 3000 : Nat) ≠ 0"
    aim = {"HEARTBEATS": "(0 + 1 : Int) = 1", "MEGABYTES": huge, "SECONDS": slow}[limit]
    monkeypatch.setattr(book, "computed", lambda draft, statement: [f"have : {aim} := by {endless}", "fail"])
    monkeypatch.setattr(budget, limit, value)
    code, claims = checked(capsys, folder, "ten", "root")
    assert code == 1 and claims["classical/root"]["checked"] is True
    (why,) = claims["classical/ten"]["left_out"]
    assert why.startswith("the step “ten”") and why.endswith(words) and marked(folder) == ["ten_2"]


def test_lean_refuses_a_refutation_with_a_link_missing(capsys, folder, monkeypatch):
    learnt = resolution._Writer._learnt

    def with_a_gap(writer):
        conflicts = learnt(writer)
        del conflicts[-1].chain[0]
        return conflicts

    monkeypatch.setattr(resolution._Writer, "_learnt", with_a_gap)
    code, claims = checked(capsys, folder, "root")
    assert code == 1 and claims["classical/root"]["theorems"] == []
    assert "`decide` proved that the proposition" in (folder / "check.log").read_text("utf-8")


def test_a_theorem_that_rests_on_an_admitted_step_is_not_checked(capsys, folder, monkeypatch):
    monkeypatch.setattr(drafts, "follows", lambda *_: ("", ["sorry"]))
    code, claims = checked(capsys, folder, "root")
    assert code == 1 and claims["classical/root"]["checked"] is False
    assert "sorryAx" in claims["classical/root"]["left_out"][0] and marked(folder) == ["root"]
