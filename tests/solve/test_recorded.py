"""The recorded runs are shown beside the `winners` claim, and decide nothing."""

from zeckproof.specs.ordered import winners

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
