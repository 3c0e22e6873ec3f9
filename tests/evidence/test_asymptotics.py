"""An O-form is given only for the term, the direction and the constants that a lemma proves."""

import pytest

from zeckproof import Recurrence
from zeckproof.checks import asymptotic, logarithm
from zeckproof.errors import SpecError
from zeckproof.logic import INT, Int, define, if_, implies, lemma, sqrt, variables

n, m, c, t, u = variables("n m c t u", INT)
F = Recurrence("F", first=[1, 2], coefficients=[1, 1])


@define
def two_to(m: Int) -> Int:
    return if_(m <= 0, 1, 2 * two_to(m - 1))


@define
def bits(n: Int) -> Int:
    return if_(n <= 1, 0, bits(n // 2) + 1)


def fits(m):
    return (m >= 0) & (two_to(m) <= n) & (n < two_to(m + 1))


between = lemma("between", implies(fits(m), (two_to(m) <= n) & (n < two_to(m + 1))))
exists = lemma("exists", implies(n >= 1, fits(bits(n)))).by(induct=n, cases=[{n: n // 2}])
log = logarithm(between, base=2, exists=exists)
BOUND = n * n // 4 + n * n / 4 - (m + 2) * (n // 2) + m**3 + n % 2 + 7 * n
FORM = n**2 / 2 - m * n / 2


def run(statement, form, **options):
    return asymptotic(lemma("the bound", statement), form, n=n, **options).run(deep=False)


def assumed(bound, form, premise=True):
    """For forms that are refused on reading, before the lemma is tried."""
    given = t <= -(n**3)
    return run(implies(fits(m) & given & premise, t <= bound), implies(given, t <= form), log=log)


SQUARE = implies(n >= 3, n * (n + 1) // 2 <= n**2 / 2 + n)
TRIANGLE = n * (n + 1) // 2


def test_the_form_is_given_with_what_it_trusts():
    check = asymptotic(lemma("the bound", SQUARE), TRIANGLE <= n**2 / 2, n=n)
    finding = check.run(deep=False)
    assert (finding.verdict, finding.trusts) == ("proved", ("kernel", "sympy"))
    assert finding.formula == "⌊n·(n + 1)/2⌋ ≤ (1/2)·n² + O(n)"
    assert [proof.lemma.name for proof in check.proofs()] == ["the bound", "a premise holds for all large n"]


def test_an_index_becomes_a_logarithm():
    exact = implies(fits(m) & (t == 0), t >= -(m + 2) * n - n % 2)
    finding = run(exact, implies(t == 0, t >= -m * n), log=log)
    assert (finding.verdict, finding.formula) == ("proved", "t = 0 ⇒ t ≥ − n·log_2 n + O(n)"), finding.detail


@pytest.mark.parametrize(
    ("form", "why"),
    [
        (TRIANGLE >= n**2 / 2, "other direction"),
        (TRIANGLE <= n**2 / 3, "gives ⌊n·(n + 1)/2⌋ ≤ (1/2)·n² + O(n), not (1/3)·n²"),
        (TRIANGLE <= sqrt(2) * n**2, "gives"),
        (bits(n) <= n**2 / 2, "bounds neither"),
    ],
)
def test_a_wrong_direction_constant_or_term_is_caught(form, why):
    finding = run(SQUARE, form)
    assert finding.verdict == "unknown" and why in finding.detail


def test_just_what_is_linear_is_dropped():
    assert "gives t ≤ (1/2)·n² − (1/2)·n·log_2 n + O(n), not" in assumed(BOUND, n**2 / 2).detail


@pytest.mark.parametrize("extra", [n * n * (n % 2), m * n * (n % 2), F(m), F(n), c, m * n * n], ids=repr)
def test_what_is_not_known_to_be_linear_is_refused(extra):
    finding = assumed(BOUND + extra, FORM + extra)
    assert finding.verdict == "unknown" and "not known to be O(n)" in finding.detail


@pytest.mark.parametrize("premise", [n <= 10, n % 2 == 0, m <= 5, u > 0], ids=repr)
def test_no_premise_is_lost(premise):
    assert "make that a premise" in assumed(BOUND, FORM, premise).detail


def test_premises_that_bound_n_make_the_form_empty():
    assert "says nothing" in run(implies(n <= 9, n <= 9 + 0 * n * n), implies(n <= 9, n <= 0 * n)).detail


def test_a_false_lemma_gives_no_form():
    finding = run(TRIANGLE <= n**2 / 3, TRIANGLE <= n**2 / 3 + 1)
    assert finding.verdict == "unknown" and "it needs “the bound”" in finding.detail


def test_m_is_a_logarithm_only_by_a_lemma():
    assert "not known to be O(n)" in run(implies(t == 0, t <= m * m * n * n), implies(t == 0, t <= m * n)).detail
    assert "lacks the premises" in run(implies(t <= m * n, t <= m * n), t <= m * n + 1, log=log).detail
    assert log.run(deep=False).formula.endswith("⇒ m ≤ log_2 n ≤ m + 1")
    false = lemma("false", implies(fits(m), (two_to(m + 1) <= n) & (n < two_to(m + 2))))
    few = lemma("few", implies(n == 1, fits(bits(n))))
    for wrong in ((between, 3, exists), (false, 2, exists), (between, 2, few), (between, 2, between)):
        assert logarithm(wrong[0], base=wrong[1], exists=wrong[2]).run(deep=False).verdict == "unknown"


@pytest.mark.parametrize(
    "slip",
    [
        lambda: asymptotic(SQUARE, TRIANGLE <= n, n=n),
        lambda: asymptotic(between, n**2, n=n),
        lambda: asymptotic(between, t <= n, n=5),
        lambda: asymptotic(between, t <= n, n=n, log=m),
        lambda: logarithm(exists, base=2, exists=exists),
        lambda: logarithm(between, base=c, exists=exists),
        lambda: logarithm(between, base=1.618, exists=exists),
    ],
)
def test_slips_are_refused(slip):
    with pytest.raises(SpecError):
        slip()


def test_a_logarithm_may_be_given_by_premises_that_only_an_example_can_meet():
    from zeckproof.specs.ordered import logarithm as paper
    from zeckproof.specs.ordered.proofs.logarithm import is_met_at_two

    ell, size = variables("ℓ n", INT)
    between = (paper.phi_to(ell) <= size) & (size < paper.phi_to(ell + 1))
    stated = lemma("between", implies(paper.is_floor_log(ell, size), between))
    check = logarithm(stated, base=paper.phi, exists=paper.floor_log_exists)
    is_met_at_two(stated)
    assert check.run(deep=False).verdict == "proved"
