"""A study as a report, and `explain`."""

import json
import re
import shlex
from pathlib import Path

import pytest

from zeckproof import Game, Recurrence, rule, verify
from zeckproof.cli import run
from zeckproof.host.loading import load_game
from zeckproof.kernel.terms import TRUE, any_of
from zeckproof.prover.losing import guesses
from zeckproof.report import studies
from zeckproof.semantics.lists import P, count
from zeckproof.study.losing_positions import table_in_words
from zeckproof.study.questions import QUESTIONS

HOLE = """
from zeckproof.prelude import *

rules = [rule("ones", (1, 1), to=(2,)), rule("vanish", (1, 2), to=()), rule("twos", (2, 2), to=(1,))]
game = Game("hole", Recurrence("F", [1, 2], [1, 1]), ordered=False, rules=rules)
game.expect("conserves-value", "refuted")
residues = lambda P: count(1, P) % 3 + count(2, P) % 3 <= 1
game.losing("slice", "On a slice.", residues, within=lambda P: count(2, P) <= 1)
game.losing("wrong", "Not so.", lambda P: count(1, P) % 3 == 0, expect="refuted")

(P,) = variables("P", LIST)
once, twice = total("weight", lambda i: i), total("weight", lambda i: 2 * i)
game.theorem("double", "One weight is twice the other.", twice(P) == 2 * once(P)).by(induct=P)
"""


@pytest.fixture(scope="module")
def hole(tmp_path_factory):
    (path := tmp_path_factory.mktemp("hole") / "hole_zeck.py").write_text(HOLE, "utf-8")
    return path


@pytest.mark.slow
def test_a_study_becomes_a_report_with_its_open_questions_apart(hole, tmp_path, capsys):
    assert run(["study", str(hole), "--out", str(tmp_path), "--format", "json", "--tool", "../tool.html"]) == 0
    printed, report = json.loads(capsys.readouterr().out), json.loads((tmp_path / "report.json").read_bytes())
    assert [c["id"] for c in report["claims"]] == [c["id"] for c in printed["claims"]] == report["specs"][0]["claims"]
    assert report["specs"][0]["open"] == printed["open"] != []
    assert report["commands"][0]["run"] == "zeckproof study hole_zeck.py"
    assert [e["claims"] for e in report["exhibits"] if "file" in e and e["claims"]] == [["hole/losing-positions"]]
    for form in ("index.html", "report.md"):
        results, _, questions = (tmp_path / form).read_text("utf-8").partition("Open questions")
        assert "eventual-winner" in questions and "eventual-winner" not in results
        assert "../tool.html" in results and "the last to move wins" in results


@pytest.mark.slow
def test_a_study_prints_mathematics_and_a_command_that_explains_it(hole, capsys, monkeypatch):
    monkeypatch.setattr(guesses, "POSITIONS", 500)  # each command studies again, so that is kept short
    for name in ("longest-at-most", "shortest-at-least", "shortest-exactly", "no-winner-among-3", "no-winner-among-4"):
        monkeypatch.delitem(QUESTIONS, name)
    monkeypatch.setattr(QUESTIONS["eventual-winner"], "proposals", lambda inquiry: [])
    assert run(["study", str(hole), "--formulas"]) == 0
    said = capsys.readouterr().out
    quoted = re.findall(
        r"^> (.*)", (Path(__file__).parents[2] / "docs/how-to/study.md").read_text("utf-8"), re.MULTILINE
    )
    assert quoted[-1] in " ".join(said.split())
    assert "then  ¬wins(ones(n)) ⇔ n mod 3 = 0 ∨ n mod 3 = 1" in said and "copies(n, 1)" not in said and "⟦" not in said
    assert run(shlex.split(re.search("a proof: zeckproof (.*)", said)[1])) == 0
    explained = capsys.readouterr().out
    assert "wins(P) :⇔" in explained and "Player 2 wins exactly when the start is lost." in explained
    assert run(["explain", "ordered:k=3/losing-positions"]) == 2
    assert "/losing-positions open. It tried: a table" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("explain mine_zeck.py", "explain terminates --spec mine_zeck.py"),
        ("explain mine/terminates", "add --spec FILE"),
        ("study classical --tool ../tool.html", "give --out DIR"),
    ],
)
def test_a_slip_is_told_what_to_type(line, words, capsys):
    assert run(line.split()) == 2 and words in capsys.readouterr().err


def test_the_words_of_a_table_keep_its_thresholds_and_stay_short():
    a, b = count(1, P), count(3, P)

    def words(*cases, region=TRUE):
        return table_in_words("F", frozenset([1, 3]), region, any_of(cases))

    assert words((a % 2 == 0) & (b == 0), (a % 2 == 1) & (b == 1) & (a // 2 >= 4), region=b <= 1) == (
        "A position made of x₁ copies of F1 and x₃ of F3, where x₃ ≤ 1, is lost for the player to move exactly when "
        "(x₁ mod 2, x₃) is (0, 0); or is (1, 1) and ⌊x₁/2⌋ ≥ 4."
    )
    assert words(a <= b).endswith("exactly when x₁ ≤ x₃.")
    assert words(a % 2 == 0, b % 2 == 0).endswith("exactly when x₁ mod 2 = 0, or x₃ mod 2 = 0.")
    many = words(*((a % 12 == k) & (a // 12 >= b + k) for k in range(12)))
    assert many.endswith("exactly in the 12 cases that the formula lists, which go by x₁ mod 12.")


def test_an_ending_that_is_proved_only_from_n_ones_says_so():
    rules = [rule("ones", (1, 1), to=(2,)), rule("left", (5, 5), to=(3,)), rule("right", (5, 5), to=(4,))]
    game = Game("fork", Recurrence("F", [1, 2], [1, 1]), ordered=False, rules=rules)
    (ending,) = (result for result in verify(game) if result.claim.id == "fork/final-position")
    assert ending.verdict == "proved" and ending.claim.statement.startswith("For each n ≥ 1, all games on n")


@pytest.mark.slow
def test_a_spec_that_asks_for_a_study_reports_it_and_draws_only_proved_tables(hole, tmp_path):
    (spec := tmp_path / "studied.py").write_text(HOLE + "game.study()", "utf-8")
    assert run(["report", str(spec), "--out", str(tmp_path)]) == 0
    report = json.loads((tmp_path / "report.json").read_bytes())
    assert {e["name"] for e in report["exhibits"] if "file" in e and e["claims"]} == {"losing-positions", "slice"}
    assert "hole/eventual-winner" in [question["id"] for question in report["specs"][0]["open"]]

    page = (tmp_path / "index.html").read_text("utf-8").partition('id="hole/double"')[2]
    links = dict(re.findall(r'<a href="#([\w-]+)">(weight\w)</a>', page.partition("<details")[0]))
    for anchor, name in links.items():
        definition = page.partition(f'id="{anchor}"')[2].partition("</div>")[0]
        assert f"<b>{name}(P)</b>" in definition and ("<mn>2</mn>" in definition) == (anchor == next(iter(links)))
    assert len(set(links.values())) == 2


def test_the_picture_agrees_with_the_solver(hole):
    game = load_game(str(hole))
    table = studies.table_in(game, next(claim for claim in game.claims if claim.id == "hole/slice"))
    ((fixed, grid),) = studies._panels(table)
    assert not fixed and len(grid) == 2
    for twos, row in enumerate(grid):
        assert row[1:] == [game.solve((1,) * ones + (2,) * twos).winner == 2 for ones in range(1, studies.SIDE)]


@pytest.mark.slow
def test_explain_gives_the_theorem_then_its_definitions_and_folds_the_lemmas(capsys):
    assert run(["explain", "ordered/conserves-value"]) == 0
    short = capsys.readouterr().out
    order = ["Trusts: the kernel", "if    move(P, Q)", "The definitions it needs", "merge: (i, i + 1) → (i + 2)"]
    assert sorted(order, key=short.index) == order and "--steps" in short
    assert "head(" not in short and "⟦" not in short and "[induction]" not in short
    assert run(["explain", "ordered/conserves-value", "--steps"]) == 0
    long = capsys.readouterr().out
    assert long.index("The definitions it needs") < long.index("[induction]")


def test_explain_keeps_two_weights_apart(hole, capsys):
    assert run(["explain", "hole/double", "--spec", str(hole)]) == 0
    said = capsys.readouterr().out
    assert "weight₁(P) = 2·weight₂(P)" in said and "weight₁(i :: P′) := 2·i + weight₁(P′)" in said


def test_explain_marks_where_a_counterexample_goes_wrong(capsys):
    assert run(["explain", "ordered/repetition-transitions-as-printed"]) == 0
    said = capsys.readouterr().out
    assert "(F2, F3, F4) → (F4, F4) by merge   ◀ (F4, F4) is settled, in state 2" in said
    assert "For Lemma 1.9 itself, see ordered/one-repetition." in said
