"""Each part of the evidence for φ/√5 rejects another constant."""

from fractions import Fraction
from math import log

import pytest
from zeckproof.specs.ordered import sharp_constant
from zeckproof.specs.ordered.decomposition import largest_term
from zeckproof.specs.ordered.logarithm import is_floor_log, log_phi
from zeckproof.specs.ordered.notation import G, ell, lgs, m, n, plays
from zeckproof.specs.ordered.proofs.sharp_constant import between_the_bounds, potential
from zeckproof.specs.ordered.sharp_constant import (
    LOWER,
    UPPER,
    bounds,
    bounds_by_log,
    lgs_not_below,
    lgs_not_below_by_log,
    none_above,
    none_above_by_log,
)

from zeckproof.checks import asymptotic
from zeckproof.logic import NotProved, implies, length, ones

pytestmark = pytest.mark.slow

FITS, LOG = largest_term(m, n), is_floor_log(ell, n)

FALSE_VARIANTS = {
    "no linear term above": (none_above, implies(FITS & plays(ones(n), G), length(G) <= UPPER - 13 * n)),
    "unfinished games": (lgs_not_below, implies(FITS & lgs.plays(ones(n), G), length(G) >= LOWER)),
    "0.73 above": (between_the_bounds, implies(FITS, potential(ones(n)) <= bounds(Fraction(73, 100), n, m)[1])),
    "0.72 below": (between_the_bounds, implies(FITS, potential(ones(n)) >= bounds(Fraction(72, 100), n, m)[0])),
    "0.73 above, before ℓ": (
        none_above_by_log,
        implies(LOG & plays(ones(n), G), length(G) <= bounds_by_log(Fraction(73, 100), n, ell)[1]),
    ),
    "0.72 below, before ℓ": (
        lgs_not_below_by_log,
        implies(LOG & lgs.finishes(ones(n), G), length(G) >= bounds_by_log(Fraction(72, 100), n, ell)[0]),
    ),
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_does_not_prove(name):
    true, false = FALSE_VARIANTS[name]
    true.theorem()
    with pytest.raises(NotProved):
        true.variant(false).theorem()


def test_the_asymptotic_form_rejects_a_nearby_constant():
    form = implies(plays(ones(n), G), length(G) <= bounds(Fraction(7236, 10000), n, m)[1])
    finding = asymptotic(none_above, form, n=n, log=log_phi).run(deep=False)
    assert finding.verdict == "unknown" and "√(5)" in finding.detail


@pytest.mark.parametrize("constant", [0.25, 0.7, 0.75, 1])
def test_the_fit_rejects_another_slope(monkeypatch, constant):
    monkeypatch.setattr(
        sharp_constant, "lgs_moves", lambda size: bounds(constant, size, log(size, (1 + 5**0.5) / 2))[0]
    )
    assert not sharp_constant.slope_fits()


@pytest.mark.parametrize("moves", [10**8 // 2, 10**8 // 2 - 20 * 10**4])
def test_the_bounds_reject_a_wrong_length(monkeypatch, moves):
    assert sharp_constant.within_the_bounds(10**4)
    monkeypatch.setattr(sharp_constant, "lgs_moves", lambda _: moves)
    assert not sharp_constant.within_the_bounds(10**4)
