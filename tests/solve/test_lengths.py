from functools import partial
from itertools import pairwise, product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from small_games import CLASSICAL, ORDERED, RULES, SWITCH, F, doubled, i, j, repeated, tribonacci

from zeckproof import Game, ZeckproofError, anywhere, leftmost, rightmost, rule
from zeckproof.errors import InputError, TooLarge
from zeckproof.host.loading import load_specs
from zeckproof.solve import playing, reference
from zeckproof.solve.counting import heaviest, longest, stretches
from zeckproof.solve.counting.counts import counting_game, inversions
from zeckproof.solve.exploring import explore
from zeckproof.verdicts.runner import run_check

SHORTEST = [0, 1, 2, 2, 4, 4, 5, 7, 7, 8, 9, 9, 12, 12, 13, 14, 14, 16, 16, 17]
LONGEST = [0, 1, 3, 5, 9, 13, 18, 25, 31, 39, 48, 57, 69, 80, 92, 106, 119, 135, 151, 168]


def test_known_lengths():
    assert [ORDERED.shortest(n) for n in range(1, 21)] == SHORTEST
    assert [ORDERED.longest(n) for n in range(1, 21)] == LONGEST
    assert [ORDERED.longest(n) for n in (25, 30, 100)] == [268, 391, 4680]
    assert ORDERED.shortest(200) == 200 - len((144, 55, 1))


@pytest.mark.parametrize(
    ("engine", "names"), [("auto", ["bound", "lgs"]), ("reference", ["reference"] * 2), ("fast", ["fast"] * 2)]
)
def test_each_engine_is_the_one_named(engine, names):
    found = [ORDERED._measure(12, what, engine) for what in ("shortest", "longest")]
    assert found == list(zip([9, 57], names, strict=True))


def test_every_position_agrees_with_the_reference_solver():
    by_counts = partial(ORDERED.longest, engine="counts")
    for find, label in zip(
        (ORDERED.longest, by_counts, ORDERED.shortest), [reference.longest] * 2 + [reference.shortest], strict=True
    ):
        labels = explore(ORDERED.rewriting, (1,) * 10, label)
        assert {position: find(position) for position in labels} == labels


def test_the_weights_are_those_of_the_proved_claim():
    def stated(a, b, c):
        return c[b] if a != b else c[a] - 1 if a <= 2 else c[a - 1] + c[a] - 1

    counts, heaviest_of = {k: 10**k for k in range(1, 12)}, {}
    for move in counting_game(ORDERED.rewriting, 200).moves:
        base, slope = move.weight
        weight = base + sum(slope[k] * counts[k] for k in slope)
        heaviest_of[move.window.left] = max(weight, heaviest_of.get(move.window.left, 0))
    pairs = [(a, a) for a in range(1, 11)] + [(a, a + 1) for a in range(1, 10)]
    assert heaviest_of == {(a, b): stated(a, b, counts) for a, b in pairs}


def test_the_pass_may_be_cut_anywhere(monkeypatch):
    monkeypatch.setattr(heaviest, "CHUNK", 7)
    longest._heaviest_path.cache_clear()
    assert ORDERED.longest(30, engine="counts") == 391


def test_an_edited_rule_does_not_inherit_the_counting_game():
    edited = Game("edited", F, rules=[*RULES, rule("merge backwards", (i + 1, i), to=(i + 2,))])
    unedited = Game("unedited", F, rules=RULES)
    assert unedited._measure(9, "longest", "auto")[1] == "reference"
    for game in (edited, unedited):
        game.longest_by_counts(proved_for=ORDERED.rewriting.fingerprint)
    assert [shortcut.name for game in (edited, unedited) for shortcut in game.shortcuts] == ["counts"]
    assert unedited._measure(9, "longest", "counts") == (ORDERED.longest(9), "counts")


def test_the_bound_is_not_used_where_merges_do_not_finish():
    assert ORDERED._measure((1, 2, 1, 1), "shortest", "auto")[1] == "reference"
    assert ORDERED._measure((1, 1, 2, 4), "shortest", "auto") == (
        ORDERED.shortest((1, 1, 2, 4), engine="reference"),
        "bound",
    )


def test_a_few_large_terms_are_searched_directly():
    assert ORDERED.longest((60, 50, 40)) == ORDERED.shortest((60, 50, 40)) == 3


@pytest.mark.parametrize("n", [1500, 100_000])
def test_a_counting_game_that_does_not_fit_is_refused_with_its_size(n):
    with pytest.raises(TooLarge, match=r"counting game .* needs .* of memory"):
        ORDERED.longest(n, engine="counts")


def test_the_theorems_answer_for_a_start_too_long_to_write_out():
    assert ORDERED.lengths(10**8) == (10**8 - len(F.greedy(10**8)), 4999997645879370)


def test_a_shortcut_that_is_asked_for_by_name_does_not_fall_back():
    assert ORDERED._measure(12, "longest", "counts") == (57, "counts")
    with pytest.raises(InputError, match="'counts' does not serve"):
        ORDERED.longest((60, 50, 40), engine="counts")
    with pytest.raises(InputError, match="no engine 'counts'"):
        ORDERED.shortest(12, engine="counts")


@pytest.mark.slow
def test_the_claims_behind_the_shortcuts_do_not_use_them():
    claims = {claim.id: claim for claim in load_specs(["ordered"])[0].claims}
    searches = [run_check(check, False) for check in claims["ordered/lgs-is-longest"].support]
    assert [(s.verdict, s.depends_on) for s in searches] == [
        ("checked", ("ordered/longest-by-counts",)),
        ("checked", ()),
    ]


def test_known_counts_of_the_lgs():
    known = {150: 10694, 1000: 493677, 10**5: 4998688802, 10**8: 4999997645879370}
    assert {n: ORDERED.count_moves(n, "long") for n in known} == known


def test_counts_past_64_bits_are_exact():
    n = 10**12
    assert 37 * n < n * n // 2 - ORDERED.count_moves(n, "long") < 38 * n


GAMES = [make(ordered) for make, ordered in product((tribonacci, doubled, repeated), (True, False))]
GAMES += [Game("ordered", F, rules=RULES), Game("classical", F, rules=CLASSICAL.rules, ordered=False)]


@st.composite
def strategies(draw):
    game = draw(st.sampled_from(GAMES))
    names = draw(st.permutations([r.name for r in game.rules if r.name != "switch"]))
    where = st.sampled_from([anywhere, leftmost, rightmost])
    cuts = sorted({0, *draw(st.lists(st.integers(1, len(names)), min_size=1, max_size=3)), len(names) - 1})
    groups = [["switch"]] * game.ordered + [names[a:b] for a, b in pairwise(cuts)]
    game.strategies.pop("drawn", None)
    return game, game.strategy("drawn", *(draw(where)(*group) for group in groups))


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(strategies(), st.lists(st.integers(1, 4), max_size=8), st.integers(0, 30))
def test_counting_a_strategy_agrees_with_playing_it(drawn, terms, ones):
    (game, strategy), start = drawn, (*terms, *(1,) * ones, 1)
    assert counting_game(game.rewriting, game.value(start), strategy)
    assert game.count_moves(start, strategy) == len(game.play(start, strategy))


@seed(2)
@settings(max_examples=60, deadline=None, database=None)
@given(strategies(), st.dictionaries(st.integers(1, 5), st.integers(1, 400), min_size=1))
def test_reusing_stretches_agrees_with_making_every_move(drawn, start):
    game, strategy = drawn
    counting = counting_game(game.rewriting, sum(game.sequence(k) * c for k, c in start.items()), strategy)
    counts, total = [start.get(k, 0) for k in range(counting.top + 1)], 0
    while move := next((m for m in counting.moves if all(m.allows(k, counts[k]) for k in m.span)), None):
        total += move.weight[0] + sum(slope * counts[k] for k, slope in move.weight[1].items())
        for k, change in move.change.items():
            counts[k] += change
    assert stretches.follow(counting, start) == total


def test_forgetting_stretches_changes_nothing(monkeypatch):
    monkeypatch.setattr(stretches, "MOST_KEPT", 3)
    assert ORDERED.count_moves(1000, "long") == 493677


def test_a_strategy_that_does_not_sort_first_is_played_out():
    partial = Game("partial", F, rules=[*RULES[:4], rule("switch", (i, j), to=(j, i), when=i > j + 1)])
    late = Game("late", F, rules=RULES)
    for game, first in ((partial, "switch"), (late, "merge ones")):
        strategy = game.strategy("mine", leftmost(first), leftmost(*game.rules))
        assert playing.count_moves(strategy, {1: 20}) is None
        assert game.count_moves(20, strategy) == len(game.play(20, strategy)) > 0
    assert ORDERED.count_moves(20, "random", seed=3) == len(ORDERED.play(20, "random", seed=3))


def test_counting_a_strategy_that_cycles_stops():
    game = Game("undo", F, rules=[RULES[1], rule("undo", (2,), to=(1, 1)), SWITCH])
    with pytest.raises(ZeckproofError, match="cycle"):
        game.count_moves(4, game.strategy("all", anywhere("switch"), leftmost("merge ones", "undo")))


def test_bad_counts_are_refused():
    with pytest.raises(InputError, match="at least 1"):
        ORDERED.count_moves(0, "long")
    with pytest.raises(InputError, match="no strategy"):
        ORDERED.count_moves(10**8, "longest")
    with pytest.raises(TooLarge, match="up to"):
        ORDERED.count_moves(10**31, "long")
    with pytest.raises(TooLarge, match="move by move"):
        ORDERED.count_moves(10**8, "short")


def test_best_play_by_the_sweep_wins():
    assert len(ORDERED.play(18, "best")) % 2 == 0
    assert len(ORDERED.play(19, "best")) % 2 == 1


def test_inversions():
    assert inversions((3, 1, 3, 2, 1)) == 6
