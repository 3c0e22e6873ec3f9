"""The generated definitions say what the move code does, for any rules; and the lemmas that come with them hold."""

from itertools import product

import pytest
from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st
from variants import F, agree, fibonacci, i, j, result

from zeckproof import Game, ZeckproofError, anywhere, leftmost, logic, rightmost, rule
from zeckproof.logic import (
    LIST,
    Lemma,
    NotProved,
    ascending,
    count,
    implies,
    lemma,
    length,
    lift,
    total,
    variables,
)

P, Q = variables("P Q", LIST)
terms = st.sampled_from([1, 2, 3, i, i, i + 1, i - 1, j, j + 2])
guards = st.sampled_from([True, i > 1, i % 2 == 0, (i > j) | (i == 3), i != j])
written = st.tuples(st.lists(terms, min_size=1, max_size=3), st.lists(terms, max_size=3), guards)
POSITIONS = [p for size in range(4) for p in product((1, 2, 3), repeat=size)] + [(2, 2, 3, 4), (1, 1, 1, 1)]


@pytest.mark.slow
@seed(2)
@settings(max_examples=60, deadline=None, database=None, suppress_health_check=["filter_too_much", "too_slow"])
@given(st.lists(written, min_size=1, max_size=2), st.booleans(), st.sampled_from([anywhere, leftmost, rightmost]))
def test_formulas_and_play_agree_on_generated_rules(parts, ordered, where):
    try:
        rules = [rule(f"r{k}", left, to=right, when=lift(guard)) for k, (left, right, guard) in enumerate(parts)]
    except ZeckproofError:
        assume(False)
    game = Game("generated", F, ordered=ordered, rules=rules)
    agree(game.logic.all, game.rewriting.successors, game, POSITIONS)
    strategy = game.strategy("s", where(*rules[-1:]), anywhere(*rules))
    agree(game.logic.under(strategy), strategy.successors, game, POSITIONS)


@pytest.mark.parametrize("name", [name for name in logic.__all__ if isinstance(getattr(logic, name), Lemma)])
def test_the_lemmas_on_lists_hold(name):
    assert getattr(logic, name).theorem().statement is getattr(logic, name).statement


@pytest.mark.parametrize("ordered", [True, False])
def test_the_lemmas_that_come_with_a_game_hold(ordered):
    game = fibonacci(ordered=ordered)
    strategy = game.strategy("s", rightmost("split", "merge"), anywhere("merge ones"))
    plays = [game.logic.all, game.logic.under(strategy)]
    lemmas = [game.logic.games_conserve, game.logic.is_legal(strategy)]
    for stated in lemmas + [step for p in plays for step in (p.moved, p.has_move, p.plays_append)]:
        assert stated.theorem().statement is stated.statement


def test_a_claim_about_order_is_not_proved_as_if_order_did_not_matter():
    game = fibonacci(ordered=False)
    with pytest.raises(NotProved):
        lemma("sorted", implies(game.logic.move(P, Q), ascending(Q))).by(game.logic.each_rule()).theorem()


@pytest.mark.slow
@pytest.mark.parametrize("ordered", [True, False])
def test_an_invariant_is_proved_refuted_or_left_open(ordered):
    game = fibonacci(ordered=ordered)
    game.invariant("true", "", lambda P, n: (game.logic.value(P) == n) & (length(P) <= n))
    game.invariant("false", "", lambda P, n: count(2, P) <= 3)
    game.invariant("not-inductive", "", lambda P, n: 2 * count(2, P) <= n)
    assert result(game, "true").verdict == "proved"
    assert result(game, "false").counterexample["next"] == [2, 2, 2, 2]
    assert result(game, "not-inductive").verdict == "unknown"
    assert "false where rule 'merge ones' takes" in result(game, "not-inductive").detail


def test_a_length_bound_is_proved_or_refuted():
    game = fibonacci(ordered=False)
    weight = total("weight", lambda i: 2 * i + logic.if_(i <= 2, 1, 0))
    game.length_bound("true", "", weight, lambda n: 3 * n)
    game.length_bound("too-tight", "", weight, lambda n: n - 1)
    assert [result(game, name).verdict for name in ("true", "too-tight")] == ["proved", "refuted"]


@pytest.mark.slow
@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize(
    ("start", "value"),
    [
        (F.greedy, lambda n: n),
        (lambda n: (2,) * n + (1,), lambda n: 2 * n + 1),
        (lambda n: logic.copies(n, 3), lambda n: 3 * n),
    ],
)
def test_an_invariant_serves_any_start_with_a_formula(start, value, ordered):
    game = fibonacci(start=start, ordered=ordered)
    game.invariant("right", "", lambda P, n: game.logic.value(P) == value(n))
    game.invariant("wrong", "", lambda P, n: game.logic.value(P) == value(n) + 1)
    assert [result(game, name).verdict for name in ("right", "wrong")] == ["proved", "refuted"]


@pytest.mark.parametrize("start", [lambda n: range(1, n + 1), lambda n: (2,) if n in {7} else (1,) * n])
def test_a_start_with_no_true_formula_is_refused(start):
    with pytest.raises(ZeckproofError, match="gives no formula"):
        fibonacci(start=start).invariant("x", "", lambda P, n: length(P) <= n)


def test_each_rule_with_only_what_is_mentioned_proves_the_true_and_not_the_false():
    game = Game("merging", F, ordered=True, rules=[rule("merge", (i, i + 1), to=(i + 2,))])
    P, Q = variables("P Q", LIST)

    def proved(conclusion):
        stated = lemma("a move", implies(game.logic.move(P, Q), conclusion))
        return stated.by(game.logic.each_rule(only_mentioned=True)).theorem()

    assert proved(length(Q) == length(P) - 1)
    with pytest.raises(NotProved):
        proved(length(Q) == length(P))
