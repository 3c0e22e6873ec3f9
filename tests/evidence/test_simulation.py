import json
from collections import Counter

import numpy as np
import pytest
from small_games import CLASSICAL, ORDERED
from zeckproof.specs.classical.random_play import is_nearly_gaussian
from zeckproof.specs.ordered import long_games
from zeckproof.specs.ordered.random_play import is_fair, is_nearly_lognormal

from zeckproof import Spec, ZeckproofError, observed, verify
from zeckproof.checks import Sample, measured, simulated
from zeckproof.solve.sampling.distribution import Distribution

GAMES = 50_000


def rounded(draws, n=1):
    return Sample(n, len(draws), Distribution(Counter(np.rint(draws).astype(int).tolist()), len(draws)))


def rng():
    return np.random.default_rng(7)


def holds(estimate, value):
    return estimate.low <= value <= estimate.high


def test_a_rounded_normal_law_is_recognised():
    sample = rounded(rng().normal(20, 1.2, GAMES))
    assert sample.normal.sigma == pytest.approx(1.2, abs=0.012)
    assert sample.sd > 1.22  # rounding widens the law, and the fit has allowed for it
    assert sample.normal.p_value > 0.01 > sample.lognormal.p_value
    assert sample.normal.distance.low == 0 < sample.lognormal.distance.low
    assert sample.lognormal_advantage.high < 0
    assert holds(sample.skewness, 0) and holds(sample.mean, 20) and sample.skewness_of_log.high < 0


def test_a_rounded_lognormal_law_is_recognised():
    sample = rounded(rng().lognormal(4, 0.1, GAMES))
    assert sample.lognormal[:2] == pytest.approx((4, 0.1), abs=0.002)
    assert sample.lognormal.p_value > 0.01 > sample.normal.p_value
    assert sample.lognormal_advantage.low > 0
    assert holds(sample.skewness, 0.302) and holds(sample.skewness_of_log, 0)
    assert sum(sample.lognormal.expected) == pytest.approx(GAMES, rel=1e-3)


def test_the_interval_of_the_skewness_has_the_width_that_theory_gives():
    skewness = rounded(rng().normal(500, 30, GAMES)).skewness
    assert skewness.high - skewness.value == pytest.approx(3.29 * (6 / GAMES) ** 0.5, rel=0.1)


def test_the_claims_fail_on_other_data():
    def samples(draw, sizes):
        return [rounded(draw(n), n) for n in sizes]

    assert not is_fair(samples(lambda n: 2 * np.rint(rng().normal(n, 3, GAMES)) + (rng().random(GAMES) < 0.53), [50]))
    assert not is_nearly_lognormal(samples(lambda n: rng().normal(2 * n, n**0.5, GAMES), [20, 150, 500]))
    assert not is_nearly_lognormal(samples(lambda n: n * rng().lognormal(0, 0.2, GAMES), [20, 150, 500]))
    assert not is_nearly_gaussian(samples(lambda n: n * rng().lognormal(0, 0.1, GAMES), [60, 600]))
    assert not is_nearly_gaussian(samples(lambda n: n + rng().exponential(n**0.5, GAMES), [60, 600]))
    assert not long_games.ratio_rises_within_bounds([10, 100, 1000])


def test_a_strategy_that_is_not_longest_is_caught(monkeypatch):
    monkeypatch.setattr(long_games, "LGS", ORDERED.strategies["short"])
    assert not long_games.lasts_as_long_as_any_game(7)
    assert not long_games.in_every_order_of_switches(7)


def result_of(check):
    spec = Spec("mine")
    spec.state("trend", "A trend.", by=check)
    return verify(spec)[0]


def test_data_that_agree_give_tested_and_repeat():
    def check():
        return simulated(CLASSICAL, lambda s: observed(s[0].n < s[1].n, plot=s[1].histogram()), games={30: 500, 9: 200})

    result = result_of(check())
    assert (result.verdict, result.engines, result.range) == ("tested", ["simulation"], {"n": {"values": [9, 30]}})
    assert sum(result.evidence.by[0].data["plot"]["counts"]) == 500
    assert json.dumps(result.to_json(), allow_nan=False) == json.dumps(result_of(check()).to_json())


def test_data_that_disagree_give_unknown_and_not_refuted():
    for check in (
        simulated(ORDERED, lambda s: observed(holds(s[0].first_player_wins, 0.5), summary="why"), games={4: 2000}),
        measured(lambda sizes: observed(sizes[0] > 5, summary="why"), n=[10, 1]),
    ):
        result = result_of(check)
        assert (result.verdict, result.ok, result.detail) == ("unknown", False, "the data speak against it; why")


def test_no_law_is_fitted_to_a_single_length():
    assert "no law to fit" in result_of(simulated(ORDERED, lambda s: s[0].normal.mu > 0, games={2: 100})).detail


@pytest.mark.parametrize("games", [{}, {5: 10}, {0: 1000}, 1000])
def test_a_plan_with_too_few_games_is_refused(games):
    with pytest.raises(ZeckproofError, match=r"at least 100 games|n must be at least 1"):
        simulated(ORDERED, bool, games=games)


@pytest.mark.parametrize("sizes", [[], 10, [0.5]])
def test_nothing_to_measure_is_refused(sizes):
    with pytest.raises(ZeckproofError, match="the values of n"):
        measured(bool, n=sizes)
