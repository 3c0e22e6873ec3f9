"""The choice of solver, and the `solve` command."""

import json
import resource
import subprocess
import sys
from dataclasses import replace

import pytest

from zeckproof import Game, Recurrence, ZeckproofError, cli, indices, load_game, rule
from zeckproof.errors import TooLarge
from zeckproof.solve import memory, winners
from zeckproof.solve.sizing import choose

F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
i, j = indices("i j")
ORDERED = load_game("ordered")


def rows(capsys, *arguments):
    assert cli.run(["solve", *arguments, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)["rows"]


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)


def test_the_papers_table_and_beyond(capsys):
    table = rows(capsys, "17..28")
    assert [row["n"] for row in table if row["winner"] == 2] == [18]
    assert [row["losing_positions"] for row in table[-4:]] == [830_074, 1_540_376, 2_846_835, 5_278_577]
    assert table[-1]["positions"] == 33_464_955
    assert {row["engine"] for row in table} == {"fast"}


@pytest.mark.parametrize("misere", [False, True])
def test_both_solvers_give_the_same_solution(misere):
    for n in range(1, 13):
        slow = ORDERED.solve(n, misere=misere, engine="reference")
        assert ORDERED.solve(n, misere=misere, engine="fast") == replace(slow, engine="fast")


@pytest.mark.parametrize("start", ["1 1 2 5 1 1 3", "2 1 1 1 1 1 1 1 1 1", "1 3 8", "8 3 1", "1 1 1 3 2 1 55"])
@pytest.mark.parametrize("misere", [False, True])
def test_from_a_position_the_sweep_gives_no_counts(start, misere):
    slow = ORDERED.solve(start, misere=misere, engine="reference")
    fast = ORDERED.solve(start, misere=misere, engine="fast")
    assert fast == replace(slow, engine="fast", positions=None, losing_positions=None)


def test_wider_cells():
    known = {"grundy": [3, 0, 4, 6], "shortest": [14, 16, 16, 17], "longest": [119, 135, 151, 168]}
    for what, values in known.items():
        assert [winners.measure(choose(ORDERED.rewriting, (1,) * n, what)) for n in range(17, 21)] == values


def test_a_game_that_does_not_reach_every_position_gets_no_counts_from_the_sweep():
    game = Game("merging", F, rules=[rule("ones", (1, 1), to=2), rule("switch", (i, j), to=(j, i), when=i > j)])
    slow = game.solve(12)
    assert (slow.engine, slow.positions) == ("reference", 233)
    assert game.solve(12, engine="fast") == replace(slow, engine="fast", positions=None, losing_positions=None)
    assert (game.solve(21).engine, game.solve(21).positions) == ("fast", None)


@pytest.mark.parametrize("start", ["1 1 2 1 13 8", "21 13 1 1 2", "55 34 1 1", "1 1 F40 F39", "F200 F200 1"])
def test_a_large_position_that_reaches_few_others_is_searched(start):
    solution = ORDERED.solve(start)
    assert solution == ORDERED.solve(start, engine="reference")
    assert solution.positions < 1000


def test_a_position_that_reaches_many_is_swept():
    assert ORDERED.solve("2 " + "1 " * 22).engine == "fast"


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ([rule("sink", (i, j), to=(j, i), when=i < j)], r"'sink' does not raise the rank .* in \(F1, F2\)"),
        ([rule("drop", (1, 1), to=1)], "'drop' changes the value"),
        ([rule("vanish", (1, 1), to=())], "'vanish' changes the value"),
    ],
)
def test_rules_that_the_sweep_cannot_serve(rules, reason):
    game, start = Game("odd", F, rules=rules), "1 1 2 1 1 3 8"
    with pytest.raises(ZeckproofError, match=reason):
        game.solve(start, engine="fast")
    assert game.solve(start).engine == "reference"


def test_a_rule_is_held_against_the_sweep_only_at_totals_where_it_can_apply():
    game = Game("late", F, rules=[*ORDERED.rules, rule("late", (5, 5), to=1)])
    assert game.solve(15, engine="fast") == ORDERED.solve(15)
    with pytest.raises(ZeckproofError, match="'late' changes the value"):
        game.solve(16, engine="fast")


def test_a_sequence_that_does_not_grow_is_left_to_the_reference_solver():
    game = Game("flat", Recurrence("C", first=[1], coefficients=[1]), rules=[rule("up", 1, to=2)])
    assert game.solve(3).positions == 8
    with pytest.raises(ZeckproofError, match="does not serve"):
        game.solve(3, engine="fast")


def test_ranks_that_would_overflow_are_refused():
    with pytest.raises(TooLarge, match=r"2\^63"):
        ORDERED.solve("1 1 89", engine="fast")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["45"], "of memory, and 8 GB is available"),
        (["2..60"], "n = 60 needs about"),
        (["1999"], "needs more than"),
        (["100000"], "needs more than"),
        (["36", "--grundy"], "of memory"),
        (["--from", "2 " + "1 " * 60], "n = 62 needs about"),
        (["30", "--engine", "reference"], "of memory"),
        (["20", "--engine", "fast", "--players", "3"], "for two players"),
        (["20", "--engine", "reference", "--checkpoint", "folder"], "for the fast solver"),
        (["20", "--engine", "reference", "--estimate"], "for the fast solver"),
        (["2..20", "--checkpoint", "folder"], "give one n"),
        (["20", "--checkpoint", ""], "takes a folder"),
        (["20", "--checkpoint", __file__], "not a folder"),
        (["20", "--scheduler", " "], "takes an address"),
        (["70", "--estimate"], "past the limits"),
    ],
)
def test_refusals_take_one_line(capsys, monkeypatch, tmp_path, arguments, words):
    monkeypatch.setattr(memory, "available", lambda: 8 * 10**9)
    monkeypatch.chdir(tmp_path)
    assert cli.run(["solve", *arguments]) == 2
    printed = capsys.readouterr()
    assert words in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(("n", "limit"), [(39, 2 * 10**9), (30, 4 * 10**8)])
def test_a_limit_on_the_process_counts(n, limit):
    def limited():
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))

    refused = python(f"from zeckproof import cli; exit(cli.run(['solve', '{n}']))", preexec_fn=limited, timeout=60)
    assert refused.returncode == 2
    assert f"n = {n} needs about" in refused.stderr


def test_a_limit_on_the_container_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_CGROUP", tmp_path)
    (tmp_path / "memory.max").write_text("max\n")
    unlimited = memory.available()
    (tmp_path / "memory.max").write_text("1000000000\n")
    assert memory.available() < min(10**9, unlimited)


@pytest.mark.parametrize(
    ("limit", "usage", "prefix"),
    [("memory.max", "memory.current", ""), ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_")],
)
def test_what_others_in_the_container_use_counts_but_cached_files_do_not(tmp_path, monkeypatch, limit, usage, prefix):
    monkeypatch.setattr(memory, "_CGROUP", tmp_path)
    (tmp_path / limit).write_text(f"{10**12}\n")
    (tmp_path / usage).write_text(f"{10**12 - 1000}\n")
    (tmp_path / "memory.stat").write_text(f"anon 5\n{prefix}active_file 200\n{prefix}inactive_file 30\n")
    assert memory.available() == 1230


def test_only_the_cores_that_the_process_may_use_count():
    code = "import os; os.cpu_count = lambda: 128; os.sched_getaffinity = lambda _: {7}\n"
    code += "from zeckproof.host import workers; from zeckproof.solve.sweep import job\n"
    code += "print(job.THREADS, workers.spare_cores())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1 0\n"


@pytest.mark.parametrize("ordered", [True, False])
def test_a_start_with_no_move_is_not_read_term_by_term(monkeypatch, ordered):
    sequence = load_game("ordered").sequence
    game = Game("still", sequence, ordered=ordered, rules=[rule("merge", (1, 2), to=(3,))])
    late = Game("late", sequence, ordered=ordered, rules=[rule("merge", (1,) * 5, to=(4,))])
    assert [late.winner(n) for n in (4, 5, 9)] == [2, 1, 1]
    seen, successors = [], type(game.rewriting).successors
    monkeypatch.setattr(type(game.rewriting), "successors", lambda self, p: seen.append(len(p)) or successors(self, p))
    solution = game.solve(10_000)
    assert (solution.winner, solution.positions, solution.losing_positions, solution.winning_moves) == (2, 1, 1, ())
    assert (game.winner(500, misere=True), game.winner(500, players=3), game.lengths(500)) == (1, 3, (0, 0))
    assert max(seen) == 2


def test_an_estimate(capsys):
    (row,) = rows(capsys, "45", "--estimate")
    assert row["positions"] == 1_758_866_503_528
    assert 0.45 < 8 * row["disk"] / row["positions"] < 0.55
    assert row["memory"] > row["disk"] > row["memory_with_checkpoint"]
    assert row["seconds"] > 60
    assert cli.run(["solve", "45", "--estimate"]) == 0
    assert " GB " in capsys.readouterr().out


def test_small_cases_estimates_and_refusals_do_not_load_numba():
    commands = [["solve", "2..12"], ["solve", "40", "--estimate"], ["solve", "60"]]
    code = f"import sys; from zeckproof import cli; print([*map(cli.run, {commands}), 'numba' in sys.modules])"
    assert python(code).stdout.endswith("[0, 0, 2, False]\n")
