"""Search, Hypothesis and CrossHair each catch something false, and claim no more than they saw."""

import ctypes

import pytest
from hypothesis import assume
from hypothesis import strategies as st
from variants import fibonacci, i, j

from zeckproof import ZeckproofError, observed, rule
from zeckproof.checks import exhaustive, move_contract, sampled, sampled_games, sampled_moves
from zeckproof.evidence import contracts
from zeckproof.verdicts.runner import run_check

WRONG_ABOVE_500 = fibonacci(rule("bug", (i, i + 1), to=(i + 3,), when=i > 500))
IDLE = fibonacci(rule("idle", (i, i), to=(i, i), when=i < 1))


def run(check, deep=False):
    return run_check(check, deep)


def test_search_lists_every_exception_and_where_the_claim_holds_from():
    found = run(exhaustive(lambda n: n not in (3, 7), n=range(10, 1, -1)))
    assert found.counterexample == {"n": 3, "exceptions": [3, 7], "holds_from": 8}
    assert run(exhaustive(lambda n: n < 9, n=range(2, 11))).counterexample["holds_from"] is None


def test_search_reports_exactly_the_range_it_covered():
    assert run(exhaustive(lambda n: True, n=range(2, 9), deep=range(2, 12))).range == {"n": [2, 8]}
    assert run(exhaustive(lambda n: True, n=range(2, 9), deep=range(2, 12)), deep=True).range == {"n": [2, 11]}
    assert run(exhaustive(lambda n: True, n=range(2, 9, 3))).range == {"n": {"values": [2, 5, 8]}}
    assert run(exhaustive(lambda m, n: m * n != 6, m=range(1, 4), n=range(1, 4))).counterexample["m"] == 2


def test_search_keeps_what_was_observed():
    found = run(exhaustive(lambda n: observed(True, square=n * n), n=range(2, 4)))
    assert found.data == {"rows": [{"n": 2, "square": 4}, {"n": 3, "square": 9}]}


@pytest.mark.parametrize("answer", [None, 1, [False], "no", i > 0], ids=repr)
def test_only_true_counts_as_true(answer):
    found = run(exhaustive(lambda n: answer, n=range(1, 3)))
    assert found.verdict == "unknown"
    assert "return True or False" in found.detail


def test_a_failure_that_does_not_replay_is_no_refutation():
    answers = iter([False, True])
    assert run(exhaustive(lambda n: next(answers), n=[1])).verdict == "unknown"


def test_a_crash_is_unknown_and_says_where():
    found = run(exhaustive(lambda n: 1 / (n - 2) > 0, n=range(1, 4)))
    assert found.verdict == "unknown"
    assert "test_engines.py" in found.detail
    assert "ZeroDivisionError" in found.detail


def test_ctrl_c_during_a_call_into_a_library_is_no_verdict():
    class Interrupted:
        @property
        def _as_parameter_(self):
            raise KeyboardInterrupt

    call = ctypes.CFUNCTYPE(None, ctypes.c_int)(print)
    with pytest.raises(KeyboardInterrupt):
        run(exhaustive(lambda n: call(Interrupted()), n=[1]))


@pytest.mark.parametrize("ranges", [{"n": range(5, 2)}, {"n": 5}, {"m": range(3)}, {}, {"n": range(10**30)}])
def test_a_range_that_checks_nothing_is_refused(ranges):
    with pytest.raises(ZeckproofError):
        exhaustive(lambda n: True, **ranges)


def test_hypothesis_shrinks_and_replays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(sampled(lambda n: n < 1000, n=st.integers(0))).counterexample == {"n": 1000}
    assert run(sampled(lambda n: n >= 0, n=st.integers(0))).verdict == "tested"
    assert run(sampled(lambda n: assume(False), n=st.integers(0), examples=5)).verdict == "unknown"
    assert not list(tmp_path.iterdir())


def conserved(game):
    return lambda move: game.value(move.next) == game.value(move.position)


def test_hypothesis_builds_positions_around_every_rule():
    assert run(sampled_moves(WRONG_ABOVE_500, conserved(WRONG_ABOVE_500))).counterexample["rule"] == "bug"


def test_hypothesis_fails_if_a_rule_never_fired():
    found = run(sampled_moves(IDLE, conserved(IDLE), examples=10))
    assert (found.verdict, found.detail) == ("unknown", "rule 'idle' never fired in the examples")


def test_random_games_catch_a_false_bound_and_notice_a_game_that_does_not_end():
    assert run(sampled_games(fibonacci(), lambda n, moves: len(moves) < n)).verdict == "refuted"
    endless = fibonacci(rule("switch", (i, j), to=(j, i), when=i != j))
    assert run(sampled_games(endless, lambda n, moves: True, largest=6, examples=10)).verdict == "unknown"


def same_sum(before, after):
    return sum(before) == sum(after)


def test_crosshair_finds_a_bug_above_index_500():
    found = run(move_contract(WRONG_ABOVE_500, same_sum))
    assert (found.verdict, found.counterexample["rule"]) == ("refuted", "bug")


def test_crosshair_tells_confirmed_from_nothing_found(monkeypatch):
    game = fibonacci(without=["split", "switch"])
    confirmed = run(move_contract(game, same_sum))
    monkeypatch.setattr(contracts, "PATHS", 3)
    cut_short = run(move_contract(game, same_sum))
    assert confirmed.verdict == cut_short.verdict == "tested"
    assert confirmed.detail.startswith("confirmed over all paths")
    assert cut_short.detail.startswith("nothing found")


def test_crosshair_does_not_refute_with_made_up_terms():
    # True, but not for arbitrary values that obey the recurrence.
    found = run(move_contract(fibonacci(without=["split", "switch"]), lambda before, after: after[0] != 100))
    assert (found.verdict, found.data) == ("tested", {"confirmed_over_all_paths": False})


def test_crosshair_does_not_confirm_a_contract_that_crashes_or_a_rule_that_is_idle():
    assert run(move_contract(fibonacci(), lambda before, after: before[7])).verdict == "unknown"
    assert run(move_contract(IDLE, lambda before, after: True)).verdict == "unknown"
