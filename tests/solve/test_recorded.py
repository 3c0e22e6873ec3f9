"""The recorded runs are shown beside the `winners` claim, and decide nothing."""

import pytest
from zeckproof.specs.ordered import winners
from zeckproof.specs.variants.recorded import recorded

from zeckproof import load_game
from zeckproof.checks import exhaustive
from zeckproof.solve.sizing import positions_of_total


def test_each_recorded_run_says_how_it_was_made_and_counts_every_position():
    rows, game = winners.recorded(), load_game("ordered").rewriting
    assert [row["n"] for row in rows] == list(range(37, 43))
    for row in rows:
        assert row["command"].startswith(f"zeckproof solve {row['n']} ")
        assert row["hardware"]
        assert row["losing_positions"] < row["positions"] == positions_of_total(game, row["n"])


def test_a_false_record_changes_no_verdict(monkeypatch):
    monkeypatch.setattr(winners, "recorded", lambda: [{"n": 5, "winner": 2}])
    finding = exhaustive(winners.only_eighteen, n=range(2, 7)).run(False)
    assert (finding.verdict, finding.range) == ("checked", {"n": [2, 6]})


def test_the_search_refutes_what_is_false():
    assert exhaustive(winners.only_eighteen, n=range(1, 4)).run(False).verdict == "refuted"


@pytest.mark.parametrize(("name", "last"), [("reversed", 500), ("accelerated", 300)])
def test_the_runs_on_variants_count_every_position_and_begin_as_the_reference_solver_does(name, last):
    run, game = recorded(name), load_game(name)
    assert run["command"].startswith(f"zeckproof solve 1..{last} --game {name}")
    assert [row["n"] for row in run["rows"]] == list(range(1, last + 1))
    assert all(row["positions"] == positions_of_total(game.rewriting, row["n"]) for row in run["rows"][::7])
    for row in [*run["rows"][:25], run["rows"][149]]:
        solution = game.solve(row["n"], engine="reference" if row["n"] <= 25 else "fast")
        assert (row["winner"], row["losing_positions"]) == (solution.winner, solution.losing_positions)
