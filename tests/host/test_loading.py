"""A spec is loaded afresh and alone, and nothing else that is loaded or running sways its verdicts."""

import inspect
import json
import os
import py_compile
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from hypothesis import strategies

from zeckproof import Game, MoveGame, Spec, ZeckproofError, cli, load_game, progress, verify
from zeckproof.checks import exhaustive
from zeckproof.host import workers
from zeckproof.host.loading import load_file, load_specs
from zeckproof.host.verification import verification_of
from zeckproof.logic import INT, lemma, variables
from zeckproof.report import exhibits

PRELUDE = "from zeckproof.prelude import *\n"
RULES = "(i,) = indices('i')\nSTEP = {0}\nRULES = [rule('carry', (i, i), to=(i + {0},))]"
GAME = """
{imports}
game = Game({name!r}, Recurrence("B", [1], [2]), ordered=False, rules=RULES)

@game.claim(n=[1])
def late(n):
    import late
    return late.STEP == 1
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PRELUDE + text + "\n")
    return str(path)


def twin(folder, step, module="rules.py", imports="from rules import RULES"):
    """With step 2, the rule doubles the value and the claim `late` is false."""
    write(folder / module, RULES.format(step))
    write(folder / "late.py", f"STEP = {step}")
    return write(folder / f"{folder.name}_zeck.py", GAME.format(name=folder.name, imports=imports))


def verdicts(*specs):
    return [r.verdict for r in verify(*specs) if r.claim.id.endswith(("/conserves-value", "/late"))]


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True, timeout=120)


RIGHT, WRONG = ["proved", "checked"], ["refuted", "refuted"]
ADDED = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')\nfrom rules import RULES"


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout",
    [
        (),
        ("parts/__init__.py", "from parts import RULES"),
        ("parts/rules.py", "from parts.rules import RULES"),
        ("lib/rules.py", ADDED),
    ],
    ids=["module", "package", "folder", "sys.path"],
)
def test_two_specs_never_meet(tmp_path, layout):
    before = list(sys.path), list(sys.meta_path)
    specs = load_specs([twin(tmp_path / "a", 1, *layout), twin(tmp_path / "b", 2, *layout)])
    assert verdicts(*specs) == RIGHT + WRONG
    assert (sys.path, sys.meta_path) == before and not {"rules", "parts", "late"} & set(sys.modules)


def test_two_specs_never_meet_in_the_command(tmp_path, capsys):
    a, b = twin(tmp_path / "a", 1), twin(tmp_path / "b", 2)
    assert cli.run(["verify", a, b, a, "--only", "conserves-value", "--only", "late", "--format", "json"]) == 1
    assert [claim["verdict"] for claim in json.loads(capsys.readouterr().out)["claims"]] == RIGHT + WRONG


@pytest.mark.slow
def test_pytest_keeps_specs_apart_and_names_a_long_claim(tmp_path):
    twin(tmp_path / "a", 1), twin(tmp_path / "b", 2)
    write(tmp_path / "conftest.py", "from zeckproof import progress\nprogress.LONG_SECONDS = 0.1")
    slow = "s = Spec('s')\ns.state('slow', '', by=exhaustive(lambda n: not time.sleep(0.5), n=[1]))"
    write(tmp_path / "s_zeck.py", f"import time\nbase = load_game('classical')\n{slow}")
    done = python("-m", "pytest", "-v", "-k", "conserves or late or slow", cwd=tmp_path)
    ran = [line.partition("::")[2].split()[:2] for line in done.stdout.splitlines() if line.endswith("%]")]
    passed = {"a/conserves-value": True, "a/late": True, "b/conserves-value": False, "b/late": False, "s/slow": True}
    assert {id: outcome == "PASSED" for id, outcome in ran} == passed
    assert "s/slow: still running" in done.stderr


def test_a_program_keeps_its_own_modules(tmp_path, monkeypatch):
    twin(tmp_path / "a", 1)
    monkeypatch.syspath_prepend(tmp_path / "a")
    try:
        mine, game = import_module("rules"), load_game(twin(tmp_path / "b", 2))
        game.state("mine/late", "", by=exhaustive(lambda n: import_module("rules") is mine, n=[1]))
        assert verdicts(game) == [*WRONG, "checked"] and sys.modules["rules"] is mine
    finally:
        del sys.modules["rules"]


@pytest.mark.slow
def test_a_spec_that_loads_another_keeps_its_own_modules(tmp_path):
    inner = twin(tmp_path / "a", 1)
    twin(tmp_path / "b", 2)
    added = "game.state('outer/late', '', by=exhaustive(lambda n: __import__('late').STEP == 1, n=[1]))"
    outer = write(tmp_path / "b/outer.py", f"import rules\ngame = load_game({inner!r})\n{added}")
    assert verdicts(*load_file(outer)) == [*RIGHT, "refuted"]


@pytest.mark.slow
def test_an_edit_is_seen_at_once(tmp_path):
    spec, rules = twin(tmp_path / "a", 1), tmp_path / "a/rules.py"
    py_compile.compile(rules)
    then, first = rules.stat(), load_game(spec)
    write(rules, RULES.format(2))
    os.utime(rules, ns=(then.st_atime_ns, then.st_mtime_ns))  # the bytecode looks current
    assert [verdicts(game)[0] for game in (first, load_game(spec))] == ["proved", "refuted"]
    write(tmp_path / "a/a_zeck.py", "game = load_game('classical')")
    assert load_game(spec).name == "classical"


def test_a_file_beside_the_spec_does_not_replace_a_library_in_a_check(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    write(tmp_path / "colorsys.py", "raise SystemExit")
    claim = "s = Spec('s')\ns.state('late', '', by=exhaustive(lambda n: bool(__import__('colorsys')), n=[1]))"
    assert verdicts(*load_file(write(tmp_path / "s.py", claim))) == ["checked"]


def test_a_table_imports_the_files_beside_its_spec(tmp_path):
    write(tmp_path / "late.py", "STEP = 7")
    table = "s = Spec('s')\n@s.table()\ndef steps():\n    import late\n    return [{'step': late.STEP}]"
    assert exhibits.make(load_file(write(tmp_path / "s.py", table)), [])[0][0]["rows"] == [{"step": 7}]


def test_a_spec_that_fails_to_load_leaves_nothing_behind(tmp_path):
    before = list(sys.path), sys.stdout, os.fstat(1).st_ino
    with pytest.raises(ZeckproofError, match="ZeroDivisionError"):
        load_game(twin(tmp_path / "a", 1, imports="import rules\n1 / 0"))
    assert (sys.path, sys.stdout, os.fstat(1).st_ino) == before and "rules" not in sys.modules


BASE = "base = load_game('classical')\n"
MINE = "game = Game('mine', base.sequence, rules=base.rules, ordered=False)\n"
TRUE = "by=exhaustive(lambda n: True, n=[1])"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", ["classical"]),
        (MINE, ["mine"]),
        (MINE + "base.winner(5), base.claims", ["mine"]),
        (MINE + f"base.state('more', '', {TRUE})", ["classical", "mine"]),
        (MINE + "base.expect('terminates', 'refuted')", ["classical", "mine"]),
        (MINE + f"game.state('more', '', {TRUE}, depends_on='classical/terminates')", ["classical", "mine"]),
        (f"other = load_game('ordered')\nother.state('more', '', {TRUE})", ["ordered"]),
    ],
)
def test_a_borrowed_game_is_not_among_the_specs(tmp_path, text, names):
    assert [spec.name for spec in load_file(write(tmp_path / "s.py", BASE + text))] == names


def test_a_borrowed_game_is_played_only_if_there_is_no_other(tmp_path):
    assert load_game(write(tmp_path / "s.py", BASE + MINE)).name == "mine"
    assert load_game(write(tmp_path / "s.py", BASE + "notes = Spec('notes')")).name == "classical"
    assert isinstance(load_game(write(tmp_path / "s.py", BASE + "g = MoveGame(range, start=int)")), MoveGame)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ((), "needs a game"),
        ((Spec("empty"),), "no claim to verify in 'empty'"),
        (("ordered",), r"load_game\('ordered'\)"),
        (([],), r"\*games"),
        ((None,), "NoneType"),
        ((Game,), "given a type"),
        ((MoveGame(range, name="moves"),), "no claim to verify in 'moves'"),
    ],
)
def test_verifying_nothing_is_no_success(given, said):
    with pytest.raises(ZeckproofError, match=said):
        verify(*given)


def test_the_command_refuses_a_spec_without_claims(tmp_path, capsys):
    assert cli.run(["verify", write(tmp_path / "s.py", "s = Spec('s')")]) == 2
    assert "no claim to verify" in capsys.readouterr().err


NOISY = """
import ctypes, os, subprocess, sys

def noise():
    print("by print")
    sys.__stdout__.write("by the first stream")
    subprocess.run([sys.executable, "-c", "print('by a child')"])
    if os.name == "posix":
        ctypes.CDLL(None).puts(b"by C")
    return True

def start(n):
    import late
    return (1,) * n * noise()

noise()
game = Game("noisy", load_game("ordered").sequence, rules=load_game("ordered").rules, start=start)
game.state("prints", "", by=exhaustive(lambda n: noise(), n=[1]))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["verify --only prints", "solve 4 --game", "play 4 --game", "lengths 4 --game", "random 4 --games 9 --game"],
)
def test_what_a_spec_prints_stays_out_of_the_results(tmp_path, command):
    write(tmp_path / "late.py", "")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    spec = write(tmp_path / "s.py", NOISY)
    done = python("-m", "zeckproof", *command.split(), spec, "--format", "json", cwd=elsewhere)
    assert done.returncode == 0 and json.loads(done.stdout)
    assert done.stderr.count("by a child") >= 2


def test_a_long_claim_is_named_while_it_runs(monkeypatch, capsys):
    monkeypatch.setattr(progress, "LONG_SECONDS", 0.05)
    spec = Spec("s")

    @spec.claim(n=[1])
    def loops(n):
        return any(time.sleep(0.01) or "s/loops: still running" in capsys.readouterr().err for _ in range(1000))

    assert verify(spec)[0].ok


def test_a_long_claim_is_named_when_a_worker_has_it(monkeypatch, capsys):
    monkeypatch.setattr(progress, "LONG_SECONDS", 0.05)
    monkeypatch.setattr(workers, "spare_cores", lambda: 1)
    monkeypatch.setattr(workers, "can_fork", lambda: False)  # a new process is slow to start
    monkeypatch.setattr(workers, "WORTH_SHARING", {"spawn": 0})
    talk = verification_of(["talk"])
    with talk.sharing([talk.claims["talk/fibonacci-tiling"]]):
        assert talk._offered["talk/fibonacci-tiling", 0].result().verdict == "proved"
    assert "talk/fibonacci-tiling: still running" in capsys.readouterr().err


def test_imported_constants_do_not_sway_hypothesis(tmp_path, monkeypatch):
    def drawn():
        spec, seen = Spec("s"), []
        spec.sample(n=strategies.integers(1, 10**9), examples=500)(lambda n: not seen.append(n))
        assert verify(spec)[0].verdict == "tested"
        return seen

    before = drawn()
    write(tmp_path / "constants.py", f"NUMBERS = {list(range(123_456_000, 123_456_200))}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    numbers = set(import_module("constants").NUMBERS)
    try:
        assert drawn() == before and not numbers & set(before)
    finally:
        del sys.modules["constants"]


def test_hypothesis_keeps_its_constants_where_we_look_for_them():
    from hypothesis.internal.conjecture import providers

    if "constant" in inspect.getsource(providers).lower():
        assert {"_get_local_constants", "CONSTANTS_CACHE", "Constants", "LRUCache"} <= set(vars(providers))


@pytest.mark.slow
def test_threads_verify_as_one_does(tmp_path):
    paths, stdout = [twin(tmp_path / f"g{k}", 1 + k % 2) for k in range(4)], (sys.stdout, os.fstat(1).st_ino)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda path: verdicts(load_game(path)), paths)) == [RIGHT, WRONG] * 2
    assert (sys.stdout, os.fstat(1).st_ino) == stdout


def test_a_claim_may_play_and_prove_in_threads_of_its_own():
    spec, (x,), pool = Spec("s"), variables("x", INT), ThreadPoolExecutor(2)

    def work(n):
        return load_game("classical").winner(n) == 2 and bool(lemma("more", x + n > x).theorem())

    spec.claim(n=[5])(lambda n: all(pool.map(work, [n, n + 1], timeout=60)))
    with pool:
        assert verify(spec)[0].verdict == "checked"
