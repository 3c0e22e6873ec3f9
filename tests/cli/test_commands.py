import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import z3

from zeckproof import cli, load_game
from zeckproof.cli import run
from zeckproof.cli.options import read_n, read_range
from zeckproof.kernel import solvers
from zeckproof.logic import Lemma

TRIBONACCI = '''"""The ordered game on 1, 2, 4, 7, 13, ..."""
from zeckproof import Game, Recurrence, indices, rule

T = Recurrence("T", first=[1, 2, 4], coefficients=[1, 1, 1])
i, j = indices("i j")

game = Game(
    "tribonacci",
    T,
    ordered=True,
    rules=[
        rule("merge", (i, i + 1, i + 2), to=(i + 3,)),
        rule("merge from the start", (1, 1, 2), to=(3,)),
        rule("carry", (i, i), to=(i + 1,), when=i < 3),
        rule("split threes", (3, 3), to=(1, 4)),
        rule("split", (i, i), to=(i - 3, i + 1), when=i > 3),
        rule("switch", (i, j), to=(j, i), when=i > j),
    ],
)


@game.claim(n=range(2, 13))
def second_player_wins_only_eight(n):
    """Player 2 wins exactly at n = 8."""
    return (game.winner(n) == 2) == (n == 8)
'''


@pytest.fixture
def command(capsys):
    def call(*arguments):
        code = run([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return call


@pytest.fixture
def as_json(command):
    def call(*arguments):
        code, out, _ = command(*arguments, "--format", "json")
        assert (code, json.loads(out)["format"]) == (0, 1)
        return json.loads(out)

    return call


def saved(folder, text=TRIBONACCI, name="tribonacci_zeck.py"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.slow
def test_a_users_spec_saved_on_windows_under_an_odd_path(tmp_path, as_json):
    path = tmp_path / "mes études" / "tribonacci_zeck.py"
    path.parent.mkdir()
    path.write_text(TRIBONACCI + "print('café')\n", encoding="utf-8-sig", newline="\r\n")
    claims = as_json("verify", path)["claims"]
    assert [(c["id"], c["verdict"]) for c in claims] == [
        ("tribonacci/conserves-value", "proved"),
        ("tribonacci/terminates", "proved"),
        ("tribonacci/final-position", "proved"),
        ("tribonacci/second-player-wins-only-eight", "checked"),
    ]
    assert claims[-1]["range"] == {"n": [2, 12]}
    assert [r["winner"] for r in as_json("solve", "7..9", "--game", path)["rows"]] == [1, 2, 1]
    assert [(r["shortest"], r["longest"]) for r in as_json("lengths", 12, "--game", path)["rows"]] == [(6, 48)]
    assert as_json("play", 12, "--game", path, "--strategy", "long")["rows"][0]["moves"] == 48
    assert as_json("explain", "tribonacci/terminates", "--spec", path)["claims"][0]["verdict"] == "proved"


def test_a_failed_claim_exits_with_1_and_shows_the_move_in_plain_text(tmp_path, command):
    path = saved(tmp_path, TRIBONACCI.replace("to=(1, 4)", "to=(2, 4)").replace('"tribonacci"', '"[bold]t[/]"'))
    code, out, _ = command("verify", path, "--only", "conserves-value")
    assert code == 1
    assert re.match(r"refuted +\[bold\]t\[/\]/conserves-value .*FAILED: expected proved", out)
    assert "(T3, T3) → (T2, T4) by split threes" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("to=(3,)),", "to=(3,),", 18, "does not match"),
        ("when=i < 3", "when=0 < i < 3", 14, "(2 < i) & (i < 5)"),
        ("when=i > j", "when=i > j and j > 0", 17, "(a) & (b)"),
        ("to=(1, 4)", "to=(1, j)", 15, "never binds"),
        ("when=i > 3", "when=i > 2", 16, "when=i > 3"),
        ("first=[1, 2, 4]", "first=[1, 2, four]", 4, "NameError"),
        ("n=range(2, 13)", "n=range(13, 2)", 22, "is empty"),
        ("@game.claim(n=range(2, 13))", "@game.claim", 22, "@game.claim(n="),
        (TRIBONACCI, "x = 1", 1, "defines no game"),
        ("i, j = indices(", "raise SystemExit(", 5, "SystemExit"),
    ],
    ids=range(10),
)
def test_a_bad_spec_is_named_by_file_and_line(tmp_path, command, old, new, line, advice):
    path = saved(tmp_path, TRIBONACCI.replace(old, new))
    code, out, err = command("verify", path)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert f"{path}:{line}:" in err
    assert advice in err


def test_two_games_are_verified_together_but_cannot_be_solved(tmp_path, command):
    path = saved(tmp_path, TRIBONACCI + "other = Game('other', T, rules=game.rules)\n")
    code, _, err = command("solve", 5, "--game", path)
    assert code == 2
    assert f"'other' at {path}:26" in err
    assert command("verify", path, "--only", "*/conserves-value")[1].count("proved  ") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve 0", "at least 1"),
        ("solve -3", "at least 1"),
        ("lengths ten", "whole number"),
        ("solve 2.5", "whole number"),
        ("solve 1.25e1", "whole number"),
        ("solve 1e-3", "whole number"),
        ("solve 9^999999999", "at most 100 digits"),
        ("solve 9..3", "reversed"),
        ("solve 1..99999999", "at most"),
        ("solve", "either N"),
        ("solve 3 --from 1,1", "either N"),
        ("solve --from 1 1 2 5", "in quotes"),
        ("solve --from 1,4", "4 is not a term"),
        ("solve 3 --game chess", "no game 'chess'"),
        ("solve 3 --game missing.py", "no file"),
        ("solve 3 --players 1", "from 2 to"),
        ("solve 3 --teams 1,2/2", "exactly one"),
        ("solve 3 --teams a/b", "players' numbers"),
        ("solve 3 --engine quantum", "quantum"),
        ("solve 60 --engine reference", "of memory"),
        ("solve 2..5000", "memory"),
        ("play 5 --strategy clever", "no strategy"),
        ("verify chess", "no spec 'chess'"),
        ("verify ordered --only nothing", "no claim matches"),
        ("verify ordered --only repetition", "try '*repetition*'"),
        ("explain ordered/terminate", "did you mean ordered/terminates"),
        ("prove", "prove"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(command, arguments, cause):
    code, out, err = command(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("text", ["1e6", "1E+06", "10^6", "10**6", "10⁶", "10^{6}", "0.1e7", "100 × 10^4", "1,000,000"])
def test_n_in_many_spellings(text):
    assert read_n(text) == 1_000_000
    assert read_range(f"{text}..{text}") == read_range(f"{text}-1000000") == range(10**6, 10**6 + 1)


def test_solve_from_a_position_and_with_other_players(as_json):
    (row,) = as_json("solve", "--from", "[1, 2, 1, 1]")["rows"]
    assert (row["n"], row["winner"]) == (5, as_json("solve", "--from", "F1 F2 F1 F1")["rows"][0]["winner"])
    assert as_json("solve", 3)["rows"][0]["winning_moves"] == [[2, 1]]
    assert as_json("solve", " 2 .. 3", "--game", "Ordered") == as_json("solve", "2-3")
    assert as_json("solve", 1, "--misere")["rows"][0]["winner"] == 1
    assert as_json("solve", 5, "--grundy")["rows"][0]["grundy"] == 4
    assert as_json("solve", 9, "--game", "classical", "--players", 3)["rows"][0]["winner"] is None
    assert as_json("solve", 2, "--teams", "3/2, 1")["rows"][0]["team"] == [1, 2]


def test_the_exported_queries_stand_alone(tmp_path, command):
    (tmp_path / "notes.txt").write_text("mine")
    assert command("explain", "ordered/zeckendorf-theorem", "--smt", tmp_path)[0] == 0
    code, out, _ = command("explain", "ordered/rank-increases", "--smt", tmp_path)
    queries = json.loads((tmp_path / "index.json").read_text())["queries"]
    assert code == 0
    assert "Verdict: proved" in out
    assert {q["file"] for q in queries} == {path.name for path in tmp_path.glob("*.smt2")} != set()
    assert (tmp_path / "notes.txt").read_text() == "mine"
    for query in queries:
        script = (tmp_path / query["file"]).read_text()
        context = z3.Context()
        assert script.count("(check-sat)") == 1
        assert z3.Z3_eval_smtlib2_string(context.ref(), script).strip() == query["expect"] == "unsat"
        # Without the negated goal the rest is consistent, so the proof is not vacuous.
        assert solvers.ask_z3(script[: script.rindex("(assert")]) == "sat"


@pytest.mark.slow
def test_new_writes_a_spec_that_passes_and_overwrites_nothing(tmp_path, command, as_json):
    path = tmp_path / 'my "own" game_zeck.py'
    assert command("new", path)[0] == 0
    assert [c["id"] for c in as_json("verify", path)["claims"]][-1] == "my-own-game/first-player-wins"
    path.write_text("precious")
    assert (command("new", path)[0], path.read_text()) == (2, "precious")


def test_a_warning_is_one_line_that_names_the_specs_line(tmp_path):
    spec = saved(tmp_path, TRIBONACCI + 'import warnings; warnings.warn("mind this")\n')
    said = subprocess.run([sys.executable, "-m", "zeckproof", "lengths", "4", "--game", spec], capture_output=True)
    assert said.stderr.decode() == f"zeckproof: {spec}:{TRIBONACCI.count(chr(10)) + 1}: warning: mind this\n"


def test_a_shortcut_of_ones_own_is_asked_for_by_name(tmp_path, as_json, command):
    spec = saved(tmp_path, TRIBONACCI + 'game.shortcut("longest", len, name="Guess")\n')
    usual, named = (as_json("lengths", 6, "--game", spec, *more)["rows"][0] for more in ([], ["--engine", "guess"]))
    assert (usual["longest"], named["longest"], named["engine"]) == (11, 6, "reference+Guess")
    assert "choose from auto, reference, fast, Guess" in command("lengths", 6, "--game", spec, "--engine", "x")[2]


def test_a_copy_of_the_papers_spec_with_another_strategy_is_searched(tmp_path, as_json):
    text = (Path(__file__).parents[2] / "specs/ordered/game.py").read_text("utf-8")
    spec = saved(tmp_path, text.replace("leftmost(merge_ones)", "rightmost(merge_ones)"))
    assert as_json("lengths", 8, "--game", spec)["rows"][0]["longest"] == 25


def test_a_game_without_rules_may_start_at_0(tmp_path, as_json):
    spec = saved(tmp_path, "from zeckproof import *\ngame = MoveGame(lambda n: [n - 1] * (n > 0), start=lambda n: n)")
    assert [row["winner"] for row in as_json("solve", "0..2", "--game", spec)["rows"]] == [2, 1, 2]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "latin-1"])
@pytest.mark.parametrize("imported", [False, True])
def test_a_file_in_another_encoding_is_named(tmp_path, command, encoding, imported):
    (tmp_path / "rules.py").write_text(TRIBONACCI.replace("ordered game", "misère game"), encoding)
    spec = saved(tmp_path, "from rules import game") if imported else tmp_path / "rules.py"
    code, _, err = command("verify", spec)
    assert code == 2 and err.endswith("rules.py is not UTF-8 text: save it as UTF-8\n") and err.count("\n") == 1


def test_the_advice_on_quotes_is_about_the_option_given(tmp_path, command):
    code, _, err = command("new", tmp_path / "a.py", "--recurrence", "3,", "2,", "1")
    assert code == 2 and "--recurrence '3, 2, 1'" in err


def test_an_infinite_sum_is_not_said_to_diverge(tmp_path, command):
    lines = [
        "from sympy import Sum, Symbol, oo, pi",
        "from zeckproof.prelude import *",
        "j = Symbol('j', integer=True)",
    ]
    lines += [
        "spec = Spec('s')",
        "spec.state('basel', 'Words.', by=algebra(lambda: (Sum(j**-2, (j, 1, oo)), pi**2 / 6)))",
    ]
    _, out, _ = command("verify", saved(tmp_path, "\n".join(lines)))
    assert "1 sample;" in out
    assert "has infinitely many terms" in out


def spec_in(pages, folder):
    text = "".join(page.read_text("utf-8") for page in sorted((Path(__file__).parents[2] / "docs").glob(pages)))
    return saved(folder, "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), "manual_zeck.py")


@pytest.mark.slow
def test_the_tutorial(tmp_path, as_json):
    verdicts = {c["id"]: c["verdict"] for c in as_json("verify", spec_in("tutorials/first-*.md", tmp_path))["claims"]}
    own = ("pell/terminates", "pell/parity", "pell/at-most-linear", "pell/terms-removed")
    assert [verdicts[id] for id in own] == ["proved"] * 4
    written = str(tmp_path / "pell_zeck.py")
    assert cli.run(["new", written, "--recurrence", "2,1", "--unordered"]) == 0
    games = load_game(written), load_game(str(tmp_path / "manual_zeck.py"))
    assert len({(*(rule.name for rule in game.rules), game.rewriting.fingerprint) for game in games}) == 1


@pytest.mark.slow
def test_the_readme_shows_what_study_prints(tmp_path, capsys):
    readme, path = (Path(__file__).parents[2] / "README.md").read_text("utf-8"), str(tmp_path / "mine_zeck.py")
    options = re.search(r"zeckproof new mine_zeck.py (.*?) +#", readme)[1].split()
    assert cli.run(["new", path, *options]) == cli.run(["study", path]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1].split("…\n"))


def pytest_in(folder, *arguments):
    call = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(call, cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_pytest_makes_an_item_of_each_claim(tmp_path):
    saved(tmp_path, TRIBONACCI.replace("(n == 8)", "(n == 9)"))
    saved(tmp_path, "raise SystemExit", "other.py")
    out = pytest_in(tmp_path, "-k", "eight or conserves")
    assert "1 failed, 1 passed, 2 deselected" in out
    assert "fails at n = 8, 9; holds from n = 10" in out
    assert "4 tests collected" in pytest_in(tmp_path, "--collect-only", "tribonacci_zeck.py")


def test_the_plugin_and_help_import_no_engine(tmp_path):
    heavy = "{'z3', 'cvc5', 'sympy', 'crosshair', 'numba', 'numpy', 'scipy', 'matplotlib'}"
    saved(tmp_path, f"import sys, zeckproof.cli\ndef test_light(): assert not {heavy} & set(sys.modules)", "test_a.py")
    assert "1 passed" in pytest_in(tmp_path)


@pytest.mark.slow
def test_the_manuals_claims_of_every_kind(tmp_path, as_json):
    verdicts = [c["verdict"] for c in as_json("verify", spec_in("how-to/claims.md", tmp_path))["claims"]]
    assert verdicts[3:] == ["checked", "tested", "proved", "proved"]


@pytest.mark.slow
def test_the_manuals_heap_game(tmp_path, as_json):
    claims = as_json("verify", spec_in("how-to/heap-games.md", tmp_path))["claims"]
    assert {claim["id"]: claim["verdict"] for claim in claims} == {
        "stones/terminates": "proved",
        "stones/residues": "proved",
    }


@pytest.mark.slow
@pytest.mark.parametrize("page", ["longer-proof", "random-play"])
def test_the_blocks_of_a_guide_make_a_spec_whose_lemmas_all_hold(tmp_path, page):
    spec = str(spec_in(f"how-to/{page}.md", tmp_path))
    for made in runpy.run_path(spec).values():
        if isinstance(made, Lemma) and made.by_the_spec:
            made.theorem()
    assert cli.run(["verify", spec]) == 0
