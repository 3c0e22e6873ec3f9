from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chisquare
from small_games import CLASSICAL, ORDERED, RULES, F, doubled, i, j, repeated, reverse, tribonacci

from zeckproof import Game, ZeckproofError, accelerated_rules, indices, load_game, rule
from zeckproof.errors import InputError, TooLarge
from zeckproof.solve.sampling import by_chains, on_lists, random_play


def agreement(sample, exact):
    """The p-value of a sample under the exact chances, with the rare lengths pooled."""
    assert set(sample.weights) <= set(exact.weights)
    common = [k for k, chance in exact.weights.items() if chance * sample.games >= 20][1:]
    seen = [sample.weights.get(k, 0) for k in common]
    wanted = [float(exact.weights[k] * sample.games) for k in common]
    return chisquare([*seen, sample.games - sum(seen)], [*wanted, sample.games - sum(wanted)]).pvalue


def test_known_exact_chances():
    exact = [ORDERED.random_play(n, exact=True) for n in range(1, 7)]
    assert [str(d.first_player_wins) for d in exact] == ["0", "1", "1/2", "5/8", "79/162", "209771/414720"]
    assert [str(d.mean) for d in exact] == ["0", "1", "5/2", "25/8", "883/162", "362951/55296"]
    assert exact[2].weights == {2: Fraction(1, 2), 3: Fraction(1, 2)}
    assert (exact[2].sd, exact[2].skewness, exact[1].skewness) == (0.5, 0, None)


def test_exact_lengths_run_from_the_shortest_to_the_longest():
    weights = ORDERED.random_play(12, exact=True).weights
    assert (min(weights), max(weights), sum(weights.values())) == (9, 57, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "start"),
    [
        (ORDERED, 11),
        (ORDERED, (5, 4, 4, 1, 3)),
        (ORDERED, (2, 1, 1, 7, 9, 11, 13, 15, 17, 19)),  # few places have a move, so the moves get listed
        (CLASSICAL, 30),
        (CLASSICAL, (1, 1, 1, 2, 2, 3, 45, 45, 46)),  # more moves than one word holds
        (tribonacci(True), 11),
        (tribonacci(False), 30),
        (doubled(True), 16),
        (doubled(False), 60),
        (repeated(True), 9),
        (repeated(False), 20),
        (reverse(True), 11),
    ],
)
def test_the_sampler_has_the_exact_distribution(game, start):
    assert agreement(game.random_play(start, games=40_000), game.random_play(start, exact=True)) > 1e-3


@pytest.mark.parametrize(("plain", "n"), [(ORDERED, 9), (CLASSICAL, 20)])
def test_two_rules_that_reach_the_same_position_are_one_move(plain, n):
    assert repeated(plain.ordered).random_play(n, exact=True) == plain.random_play(n, exact=True)


def test_a_sampler_that_counted_a_move_twice_would_be_caught(monkeypatch):
    monkeypatch.setattr(on_lists, "_core", lambda window: (0, (window.rule.name, window.left)))
    game = repeated(True)
    assert agreement(game.random_play(9, games=40_000), game.random_play(9, exact=True)) < 1e-9


@pytest.mark.parametrize(
    "start", [(9,), (1,) * 64, (1,) * 130, (9, 5, 4, 4, 1, 3), (2, 1, 1, 7, 9, 11, 13, 15, 17, 19)]
)
def test_the_loop_for_pairs_plays_the_games_of_the_general_loop(monkeypatch, start):
    def sample(game, without):
        with monkeypatch.context() as patch:
            patch.delattr(on_lists, without)
            return random_play.sample(game.rewriting, start, 300, seed=1)

    wider = Game("wider", F, rules=[*RULES, rule("never met", (7, 9, 9), to=(9, 7, 9))])
    assert sample(ORDERED, without="_play_lists") == sample(wider, without="_play_pairs")


m, k = indices("m k")


def on_counts(*rules):
    return Game("on counts", F, ordered=False, rules=rules)


ACCELERATED = on_counts(*accelerated_rules(CLASSICAL.rules))
TWICE = on_counts(*ACCELERATED.rules, rule("two carries", (1, 1, 1, 1, 2), to=(2, 2, 2)), rule("one", (1, 1), to=(2,)))


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (ACCELERATED, 24),
        (ACCELERATED, (1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 7)),
        (TWICE, 20),
        (load_game("quilt"), 24),
        # only some m are allowed
        (on_counts(rule("odd", (i,) * m + (i + 1,) * m, to=(i + 2,) * m, when=m % 2 == 1), *CLASSICAL.rules), 20),
        # two counts, so that the moves of one rule are many chains
        (on_counts(rule("both", (1,) * (2 * m) + (2,) * k, to=(2,) * (m + k)), *CLASSICAL.rules), 18),
        # value is lost
        (on_counts(rule("drop", (2,) * m, to=(1,)), *CLASSICAL.rules), 14),
        (on_counts(rule("drop", (i,) * m, to=(), last_resort=True), *ACCELERATED.rules), 16),
    ],
)
def test_games_by_chains_have_the_exact_distribution(monkeypatch, game, start):
    monkeypatch.delattr(random_play, "_move_by_move")
    assert agreement(game.random_play(start, games=40_000), game.random_play(start, exact=True)) > 1e-3


def test_chains_that_counted_a_move_twice_would_be_caught(monkeypatch):
    monkeypatch.setattr(by_chains, "_twins", lambda moves: np.full(len(moves), -1))
    assert agreement(TWICE.random_play(20, games=40_000), TWICE.random_play(20, exact=True)) < 1e-9


def test_a_long_start_is_sampled_on_counts():
    lengths = ACCELERATED.random_play(5000, games=50).weights
    assert min(lengths) >= max(F.greedy(5000)) - 1


def test_a_few_large_terms_are_played_move_by_move():
    assert ACCELERATED.random_play((150, 151), games=5).weights == {1: 5}


def test_a_rule_that_raises_the_value_gets_no_chains():
    game = on_counts(rule("grow", (1,) * (2 * m), to=(3,) * m), *CLASSICAL.rules)
    assert by_chains.by_chains(game.rewriting, (1,) * 9) is None
    assert agreement(game.random_play(9, games=1500), game.random_play(9, exact=True)) > 1e-3


def test_rules_that_change_the_value_are_played_move_by_move():
    game = Game("lossy", F, rules=[*RULES, rule("drop", (1, 2), to=(2,))])
    assert agreement(game.random_play(7, games=1500), game.random_play(7, exact=True)) > 1e-3


@pytest.mark.parametrize("game", [ORDERED, CLASSICAL])
def test_the_seed_decides_and_the_threads_do_not(game):
    def sample(seed, threads):
        return random_play.sample(game.rewriting, (1,) * 50, 7001, seed, threads)

    assert sample(5, 1) == sample(5, 2) == sample(5, 7)
    assert sum(sample(5, 2).weights.values()) == 7001
    assert len({str(sample(seed, 2)) for seed in (5, -5, 6, 2**70)}) == 4


def test_the_figures_at_the_papers_n():
    sample = ORDERED.random_play(150, games=10_000)
    assert sample.mean == pytest.approx(362.5, abs=0.8)
    assert sample.sd == pytest.approx(22.17, abs=0.6)


def test_a_start_with_no_move():
    for game in (ORDERED, CLASSICAL):
        assert game.random_play(1, games=3).weights == game.random_play((2, 5, 300), games=3).weights == {0: 3}


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("ordered", "endless"),
    [
        (True, rule("switch back", (i, j), to=(j, i), when=i < j)),
        (True, rule("pass", (i,), to=(i,))),
        (False, rule("undo", (i + 2,), to=(i, i + 1))),
        (False, rule("switch", (i, j), to=(j, i), when=i > j)),
        (True, rule("climb", (i,), to=(i + 1,))),
    ],
)
def test_a_game_that_does_not_end_stops_with_a_message(ordered, endless, exact):
    game = Game("endless", F, ordered=ordered, rules=[*(RULES if ordered else CLASSICAL.rules), endless])
    with pytest.raises(ZeckproofError, match=r"cycle|without end"):
        game.random_play(6, exact=exact)


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="number of games"):
        ORDERED.random_play(5, games=0)
    with pytest.raises(TooLarge, match="at most 100,000 terms"):
        ORDERED.random_play(100_001)
    with pytest.raises(TooLarge, match="leave out --exact"):
        ORDERED.random_play(21, exact=True)
    with pytest.raises(TooLarge, match="grown past"):
        monkeypatch.setattr(on_lists, "MOST_TERMS", 10)
        reverse(True).random_play(13)
    with pytest.raises(TooLarge, match="leave out --exact"):
        monkeypatch.setattr(random_play, "MOST_EXACT", 50)
        ORDERED.random_play((2,) * 8, exact=True)
