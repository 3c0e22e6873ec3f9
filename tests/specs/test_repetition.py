"""Lemma 1.9: the definitions mean what the words say, and false variants do not prove."""

from itertools import combinations_with_replacement, pairwise

import pytest
from variants import result
from zeckproof.specs.ordered import repetition as stated
from zeckproof.specs.ordered import spec
from zeckproof.specs.ordered.game import LGS, game
from zeckproof.specs.ordered.notation import G, H, P, Q, k, lgs, n, plays
from zeckproof.specs.ordered.proofs import lgs_counts
from zeckproof.specs.ordered.proofs.repetition import astray, in_order, play_until, settle, stays_in_order
from zeckproof.specs.ordered.repetition import PRINTED, TRANSITIONS, N, between, occurs, reached, state_of, transition

from zeckproof.logic import (
    NotProved,
    all_of,
    any_of,
    ascending,
    count,
    evaluate,
    implies,
    lift,
    ones,
    substitute,
    valid,
)

pytestmark = pytest.mark.slow

SORTED = [p for size in range(6) for p in combinations_with_replacement(range(1, 7), size)]


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ((1, 2, 2, 2, 3, 4), N),
        ((2, 3, 3, 4), 1),
        ((2, 4, 4, 5), 2),
        ((3, 6, 6, 7), 3),
        ((3, 3, 3), None),
        ((3, 4, 4), None),
        ((3, 5, 5), None),
        ((4, 5, 5), None),
        ((3, 3, 7, 7), None),
    ],
)
def test_the_four_states(position, expected):
    assert state_of(position) == expected


def test_the_formulas_agree_with_the_words():
    within = all_of(in_order(P, lift(index)) for index in range(1, 7))
    for position in SORTED:
        expected = state_of(position)
        assert evaluate(within, {P: position}) == (expected is not None)
        assert expected in (None, evaluate(stated.state(P), {P: position}))


def test_the_counts_name_the_move_that_is_played():
    for position in SORTED:
        for move in LGS.moves(position):
            when, _ = lgs_counts.CASES[move.rule]
            assert evaluate(when & lgs_counts.applies(move.rule), {P: position, Q: move.next})


def test_a_transition_runs_from_one_settled_position_to_the_very_next():
    positions = tuple(move.next for move in game.play(7, LGS))
    found = [
        (here, there)
        for here in range(len(positions))
        for there in range(here, len(positions) + 1)
        if evaluate(transition(n, G, H), {n: 7, G: positions[:here], H: positions[here:there]})
    ]
    assert found == list(pairwise(moves for moves, _ in stated.settled_states(7))) != []


def test_the_printed_transitions_first_fail_at_ten():
    found = result(spec.build(), "repetition-transitions-as-printed").counterexample
    assert found["n"] == 10
    assert (found["position"], found["rule"], found["next"]) == ([2, 3, 5], "merge", [5, 5])
    assert found["transition"] == "N→2"


@pytest.mark.parametrize(("listed", "fails_at"), [(17, 17), (19, 18)])
def test_a_wrong_least_n_is_caught(monkeypatch, listed, fails_at):
    assert stated.first_shown_where_listed(fails_at)
    monkeypatch.setitem(TRANSITIONS, (2, 3), listed)
    assert not stated.first_shown_where_listed(fails_at)


def test_a_game_that_leaves_the_four_states_is_caught(monkeypatch):
    monkeypatch.setattr(stated, "lgs_game", lambda size: game.moves((1, 2, 3, 3)))
    assert not stated.stays_in_the_four_states(9)


def test_the_search_for_a_transition_can_come_back_empty():
    there = play_until(81, ones(9), N, 2)
    onward = settle(81, substitute(reached, {n: 9, G: there}))
    assert not evaluate(transition(lift(9), there, onward) & between(N, 2, lift(9), there, onward))


def only(pairs):
    return implies(transition(n, G, H), any_of(between(*pair, n, G, H) for pair in pairs))


REPEATS = lgs.plays(ones(n), G) & (k >= 3) & (count(k, reached) >= 2)
FALSE_VARIANTS = {
    "nothing repeats": (stated.one_repetition, ~REPEATS),
    "no state 3": (stated.one_repetition, implies(REPEATS, k <= 4)),
    "no 2 in state 2": (stated.one_repetition, implies(REPEATS & (k == 4), count(2, reached) == 0)),
    "any game": (stated.one_repetition, implies(plays(ones(n), G) & (k >= 3), count(k, reached) <= 2)),
    "any move": (stays_in_order, implies(valid(P) & ~astray(P) & game.logic.move(P, Q), ~astray(Q))),
    "as printed": (stated.no_other_transition, only(PRINTED)),
    **{f"without {pair}": (stated.no_other_transition, only(TRANSITIONS.keys() - {pair})) for pair in TRANSITIONS},
    "N→2 at 9": (stated.each_transition, occurs(N, 2, 9)),
    "1→1": (stated.each_transition, occurs(1, 1, 29)),
    "the LGS always splits": (
        lgs_counts.lgs_applies,
        implies(valid(P) & ascending(P) & lgs.move(P, Q) & (count(1, P) <= 1), stated.repeated(P) >= 2),
    ),
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_does_not_prove(name):
    true, false = FALSE_VARIANTS[name]
    true.theorem()
    with pytest.raises(NotProved, match="a variant of"):
        true.variant(false).theorem()
