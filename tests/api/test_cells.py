"""Running a cell again, in IPython and at Python's own prompt."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from zeckproof import ZeckproofError, load_game, verify

START = "from zeckproof.prelude import *\ngame = recurrence_game([2], ordered=False)\nspec = Spec('s')"
CLAIM = "@spec.claim(n=range(1, 5))\ndef small(n):\n    return {}"


class Prompt:
    def __init__(self):
        self.names = {}

    def __call__(self, cell):
        exec(compile(cell, "<stdin>", "exec"), self.names)

    def verdicts(self, name="spec"):
        self.results = {r.claim.id.partition("/")[2]: r for r in verify(self.names[name])}
        return {name: result.verdict for name, result in self.results.items()}


class Notebook(Prompt):
    def __init__(self, shell):
        self.shell, self.names = shell, shell.user_ns

    def __call__(self, cell):
        self.shell.run_cell(cell).raise_error()


@pytest.fixture(params=["python", "ipython"])
def run(request, tmp_path, monkeypatch):
    if request.param == "python":
        (prompt := Prompt())(START)
        yield prompt
        return
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path))
    (prompt := Notebook(shell))(START)
    yield prompt
    shell.cleanup()
    InteractiveShell.clear_instance()


def test_an_edited_claim_takes_the_place_of_the_old(run):
    for body, verdict in [("n < 9", "checked"), ("n < 9", "checked"), ("n < 3", "refuted")]:
        run(CLAIM.format(body))
        assert run.verdicts() == {"small": verdict}


def test_an_edited_claim_may_call_itself(run):
    for body, verdict in [("n < 1 or small(n - 1)", "checked"), ("n > 0 and small(n - 1)", "refuted")]:
        run(CLAIM.format(body))
        assert run.verdicts() == {"small": verdict}


@pytest.mark.parametrize("line", [CLAIM.format(True), "game.strategy('mine', anywhere('merge'))"])
def test_one_name_twice_is_still_an_error_in_a_cell_or_a_file(run, line, tmp_path):
    for _ in range(2):
        with pytest.raises(ZeckproofError, match="already has"):
            run(f"{line}\n{line}")
    (twice := tmp_path / "twice.py").write_text(f"{START}\n{line}\n{line}")
    with pytest.raises(ZeckproofError, match="already has"):
        run(f"load_game({str(twice)!r})")
    with pytest.raises(ZeckproofError, match="already has"):
        load_game(str(twice))


def test_a_prompt_does_not_replace_what_a_file_or_a_built_in_game_states(run, tmp_path):
    (path := tmp_path / "once.py").write_text(f"{START}\ngame.strategy('long', anywhere('merge'))")
    for name in ("ordered", str(path)):
        run(f"game = load_game({name!r})")
        with pytest.raises(ZeckproofError, match="already has"):
            run("game.strategy('long', leftmost('merge'))")


def test_helpers_made_again_are_the_same_and_changed_ones_are_not(run):
    helpers = "most = {{'n': {}}}\nmine = game.strategy('mine', anywhere('merge'))\ndef fits(n):\n    return {}"
    run(helpers.format(9, "n < most['n']"))
    run(claim := CLAIM.format("fits(game.count_moves(n, mine))"))
    run(helpers.format(9, "n < most['n']"))
    assert run.verdicts() == {"small": "checked"}
    for edit, then in [((2, "n < most['n']"), "refuted"), ((2, "n < 9 * most['n']"), "checked")]:
        run(helpers.format(*edit))
        assert run.verdicts() == {"small": "unknown"}
        assert "run this function's cell again" in run.results["small"].detail
        run(claim)
        assert run.verdicts() == {"small": then}


def test_a_loop_in_a_cell_is_still_caught(run):
    for _ in range(2):
        run("for k in (2, 9):\n    spec.state(f'below-{k}', '.', by=exhaustive(lambda n: n < k, n=range(5)))")
        assert run.verdicts() == {"below-2": "unknown", "below-9": "checked"}


@pytest.mark.slow
def test_a_shortcut_a_table_and_a_monovariant_are_replaced(run):
    cell = "game.shortcut('longest', lambda p: {0}, name='mine')\n@game.table()\ndef rows():\n    return [dict(k={0})]"
    for k in (7, 8):
        run(cell.format(k))
        assert run.names["game"].longest(4, engine="mine") == k
        assert [exhibit.make() for exhibit in run.names["game"].exhibits] == [[{"k": k}]]
    for k in (2, 3):
        run(f"game.monovariant(lambda P: {k} * length(P))")
        assert run.verdicts("game")["terminates"] == "proved"
        assert f"{k}·length(P) falls" in run.results["terminates"].detail


def test_a_proof_no_longer_cites_a_claim_that_has_been_restated(run):
    run("(P,) = variables('P', LIST)\nfirst = spec.theorem('first', '.', length(P) >= 0).by(induct=P)")
    run("spec.theorem('second', '.', length(P) + 1 > 0).by(first)")
    assert run.verdicts() and run.results["second"].depends_on == ("s/first",)
    run("first = spec.theorem('first', '.', length(P) >= 1).by(induct=P)")
    assert run.verdicts() == {"first": "refuted", "second": "proved"} and not run.results["second"].depends_on


@pytest.mark.slow
def test_a_theorem_does_not_outlive_the_strategy_that_it_names(run):
    strategy = "mine = game.strategy('mine', {}('merge'))"
    theorem = "game.state('legal', 'Its moves are legal.', by=game.logic.is_legal(mine))"
    run(strategy.format("anywhere"))
    run(theorem)
    for cell, verdict in [(strategy.format("anywhere"), "proved"), (strategy.format("leftmost"), "unknown")]:
        run(cell)
        assert run.verdicts("game")["legal"] == verdict
    run(theorem)
    assert run.verdicts("game")["legal"] == "proved"
