"""What is proved, what is only tested, and that neither is false."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest
import sympy as sp
from sympy import Abs, Eq, Limit, Matrix, Piecewise, Product, Rational, Sum, cos, fibonacci, floor, log, oo, sin, sqrt

from zeckproof import Spec, verify
from zeckproof.checks import algebra
from zeckproof.errors import SpecError
from zeckproof.evidence.algebra.forms import Outside
from zeckproof.evidence.algebra.fragment import Fragment

n, a, b = sp.symbols("n a b", integer=True, nonnegative=True)
j, k = sp.symbols("j k", integer=True)
x, y = sp.symbols("x y", real=True)
p, q = sp.symbols("p q", positive=True)
z, f, phi, half = sp.Symbol("z"), sp.Function("f"), sp.GoldenRatio, Rational(1, 2)

PROVED = [
    ((z + 1) ** 2, z**2 + 2 * z + 1),
    (phi**2, phi + 1),
    (sqrt(3 + 2 * sqrt(2)) * z, z + sqrt(2) * z),
    (1 / (n + 1) - 1 / (n + 2), 1 / ((n + 1) * (n + 2))),
    (Sum(j**2, (j, 1, n)), n * (n + 1) * (2 * n + 1) / 6),
    (Sum(2 * j - 1, (j, 1, floor(n / 2))), floor(n / 2) ** 2),
    (Sum(1, (k, 1, j), (j, 1, n)), n * (n + 1) / 2),
    (Sum(2**j, (j, 0, n)), 2 ** (n + 1) - 1),
    ((1 - z) * Sum(z**j, (j, 0, 3)), 1 - z**4),
    (Sum(1 / (j * (j + 1)), (j, 1, n)), n / (n + 1)),
    (Sum(fibonacci(j), (j, 1, n)), fibonacci(n + 2) - 1),
    (fibonacci(n + 2) * fibonacci(n) - fibonacci(n + 1) ** 2, (-1) ** (n + 1)),
    (Product(1 + 1 / j, (j, 1, n)), n + 1),
    (sin(z) ** 2 + cos(z) ** 2, 1),
    (sin(2 * x), 2 * sin(x) * cos(x)),
    (2 * sin(x / 2) ** 2, 1 - cos(x)),
    (floor(n / 2) + sp.ceiling(n / 2), n),
    (Abs(x) + x, Piecewise((2 * x, x > 0), (0, True))),
    (sp.Max(x, y) + sp.Min(x, y), x + y),
    (log(p * q**2), log(p) + 2 * log(q)),
    (4**n, 2 ** (2 * n)),
    ((f(n) + 1) ** 2, f(n) ** 2 + 2 * f(n) + 1),
    (Limit(n / (2 * n + 1), n, oo), half),
    (Matrix([[1, z], [0, 1]]) ** 2, Matrix([[1, 2 * z], [0, 1]])),
    (Eq((z + 1) * z, z**2 + z), True),
]
TESTED = [
    (Sum(half**j, (j, 0, oo)), 2),
    (Sum(1 / j**2, (j, 1, oo)), sp.pi**2 / 6),
    (Limit(fibonacci(n + 1) / fibonacci(n), n, oo), phi),
    (Limit(sin(x) / x, x, 0), 1),
    (Limit(log(2 * p) / log(p) + log(p) ** 2 / p, p, oo), 1),
    (Sum(sp.binomial(n, j), (j, 0, n)), 2**n),
    (Product(j, (j, 1, n)), sp.factorial(n)),
    (1 / x - 1 / (x + 1), 1 / (x * (x + 1))),
    (sp.Integral(x, (x, 0, p)), p**2 / 2),
]
REFUTED = [
    (Sum(2 * j - 1, (j, 1, n / 2)), n**2 / 4),
    (Sum(1, (j, n, 5000)), 5001 - n),
    (Sum(x, (j, a, b)), (b - a + 1) * x),
    (Product(2, (j, 3, n)), 2 ** (n - 2)),
    (0**n, 0),
    (sqrt(z**2), z),
    ((x**2) ** y, Abs(x) ** y + Rational(1, 10**40)),
    (Abs(x), x),
    (Piecewise((1, n < 10**6), (0, True)), 1),
    (fibonacci(51) / fibonacci(50), phi),
    (sp.exp(sp.pi * sqrt(163)), 640320**3 + 744),
    ((1 + sp.I) ** 2, 2),
    (Matrix([n, n]), Matrix([n, 1])),
    (x > 0, x >= 0),
]
UNKNOWN = [
    ((n**2 - 1) / (n - 1), n + 1),
    ((n**2 - 10**12) / (n - 10**6), n + 10**6),
    (log(x**2), 2 * log(x)),
    (sqrt(x) * sqrt(y), sqrt(x * y)),
    (Limit(Abs(x) / x, x, 0), 1),
    (Limit(sin(x), x, oo), Limit(cos(x), x, oo)),
    (Limit((-1) ** n, n, oo), 1),
    (Sum((-1) ** j, (j, 0, oo)), 0),
    (Sum(2**j, (j, 0, oo)), -1),
    (Sum(half**j, (j, 0, oo)), 3),
    (Piecewise((1, x > 0)), 1),
    (f(n), f(n + 1)),
    (sp.nan, sp.nan),
]
CASES = {"proved": PROVED, "tested": TESTED, "refuted": REFUTED, "unknown": UNKNOWN}


def identity(sides):
    """The check of two sides that are already built, with a parameter for each of their symbols."""
    built = [side for side in sides if hasattr(side, "free_symbols")]
    symbols = {f"x{k}": x for k, x in enumerate(set().union(*(side.free_symbols for side in built)))}

    def function(**given):
        values = {symbols[name]: value for name, value in given.items()}
        return tuple(side.subs(values) if hasattr(side, "subs") else side for side in sides)

    return algebra(function, **symbols)


def run(equations, **symbols):
    return algebra(equations, **symbols).run(deep=False)


def is_proved(left, right):
    """By the fragment alone, with no sampling to stop a false identity first."""
    try:
        Fragment(sp.sympify(left), sp.sympify(right)).prove()
    except Outside:
        return False
    return True


@pytest.mark.parametrize(("verdict", "sides"), [(v, s) for v in CASES for s in CASES[v]], ids=str)
def test_each_kind_gets_its_verdict(verdict, sides):
    finding = identity(sides).run(deep=False)
    assert finding.verdict == verdict, finding.detail
    assert bool(finding.trusts) == (verdict == "proved")
    assert verdict == "proved" or not is_proved(*sides)


def test_side_conditions_are_shown_by_the_kernel():
    check = algebra(lambda n: (Sum(1, (j, 1, n)), n), n=n)
    assert [proof.lemma.name for proof in check.proofs()] == ["the range from 1 to n never reverses"]
    finding = check.run(deep=False)
    assert (finding.trusts, finding.formula) == (("kernel", "sympy"), "Sum(1, (j, 1, n)) = n")
    assert run(lambda: Eq(phi**2, phi + 1, evaluate=False)).trusts == ("sympy",)


@pytest.mark.slow
def test_what_sympy_works_out_beforehand_is_checked_too():
    assert run(lambda n: (sp.summation(2 * j - 1, (j, 1, n / 2)), n**2 / 4), n=n).verdict == "unknown"
    assert run(lambda n: (sp.summation(1, (j, 3, n)) + 2, n), n=n).verdict == "unknown"
    assert run(lambda: (sp.limit(Abs(x) / x, x, 0), 1)).verdict == "unknown"
    assert run(lambda n: (2 * sp.summation(j, (j, 1, n)), n * (n + 1)), n=n).verdict == "proved"
    assert run(lambda p: (sp.integrate(2 * x, (x, 0, p)), p**2), p=p).verdict == "tested"


@pytest.mark.parametrize(
    ("sides", "advice"),
    [
        ((5**0.5, sqrt(5)), "sympy.sqrt"),
        ((n * 0.5, n / 2), "Rational"),
        ((n, sp.Symbol("n")), "two symbols are named n"),
        ((n == n, True), "before it reached us"),
        ((Matrix([1, 2]), 1), "one shape"),
        (("n", n), "not a sympy expression"),
    ],
)
def test_slips_are_refused_with_advice(sides, advice):
    with pytest.raises(SpecError, match=advice):
        identity(sides).run(deep=False)


def test_an_identity_expects_a_proof():
    spec = Spec("s")
    spec.state("outside", "Words.", by=identity(TESTED[0]))
    spec.state("content", "Words.", by=identity(TESTED[0]), expect="tested")
    spec.state("false", "Words.", by=identity(REFUTED[0]))
    assert [(r.expected, r.ok) for r in verify(spec)] == [("proved", False), ("tested", True), ("proved", False)]


CLOSED = sp.summation(j, (j, 3, n))


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda n: (sp.gcd(fibonacci(n), fibonacci(n + 3)), 1), "at n = 0 it gives 2"),
        (lambda n: (n / 2 if n.is_even else (n + 1) / 2, (n + 1) / 2), "at n = 0 it gives 0"),
        (lambda n: ((n - 1) / (n - 1), 1), "at n = 1 it gives nan"),
        (lambda n: ((n - 5000) / (n - 5000), 1), "at n = 5000 it gives nan"),
        (lambda n: (CLOSED, n * (n + 1) / 2 - 3), "comes from outside"),
        (lambda n: (sp.diff(n**2, n), 2 * n), "must run on numbers too"),
    ],
)
def test_what_was_decided_as_the_sides_were_built_is_not_proved(function, said):
    finding = run(function, n=n)
    assert finding.verdict == "unknown" and said in finding.detail


@pytest.mark.parametrize(
    ("function", "symbols", "said"),
    [
        (lambda: (n, n), {}, r"write @spec.identity\(n=sympy.Symbol"),
        (lambda n: (n + a, a + n), {"n": n}, "the symbol a comes from outside"),
        (lambda n: (n, n), {}, "one symbol for each parameter"),
        (lambda n: (n, n), {"n": range(5)}, "takes a symbol"),
        (lambda a, b: (a, b), {"a": n, "b": n}, "give each its own"),
        (lambda n: (Piecewise((1, n == 0), (n, True)), n), {"n": n}, "Python decides"),
        (lambda n: (1 if n % 2 == 0 else -1, (-1) ** n), {"n": n}, "Python decides"),
        (lambda n: (0 if n in {10**6} else n, n), {"n": n}, "Python decides"),
    ],
)
def test_a_slip_in_an_identity_is_refused_as_it_is_stated(function, symbols, said):
    with pytest.raises(SpecError, match=said):
        Spec("s").identity(**symbols)(function)


def test_cassinis_identity_is_proved():
    spec = Spec("s")

    @spec.identity(n=sp.Symbol("n", integer=True, positive=True))
    def cassini(n):
        return fibonacci(n - 1) * fibonacci(n + 1) - fibonacci(n) ** 2, (-1) ** n

    assert verify(spec)[0].verdict == "proved"


def random_identity(rng):
    """Two sides in a and b, often equal, and for each a plain Python function."""
    c, d, low = rng.randint(1, 3), rng.randint(-2, 2), rng.randint(0, 3)
    end, top = rng.choice([(a, lambda a, b: a), (a + b, lambda a, b: a + b), (a - b, lambda a, b: a - b)])
    Q = Fraction
    left, right, by_hand, closed = rng.choice(
        [
            (
                Sum(c * j + d, (j, low, end)),
                (end - low + 1) * (c * (end + low) + 2 * d) / 2,
                lambda t: sum(c * j + d for j in range(low, t + 1)),
                lambda t: Q((t - low + 1) * (c * (t + low) + 2 * d), 2),
            ),
            (
                Product(c + 1, (j, low, end)),
                (c + 1) ** (end - low + 1),
                lambda t: prod(c + 1 for _ in range(low, t + 1)),
                lambda t: Q(c + 1) ** (t - low + 1),
            ),
            (Abs(end + d), end + d, lambda t: abs(t + d), lambda t: t + d),
            (floor(end / 2) + floor((end + c) / 2), end, lambda t: t // 2 + (t + c) // 2, lambda t: t),
            ((end**2 - d * d) / (end + d), end - d, lambda t: Q(t * t - d * d, t + d), lambda t: t - d),
        ]
    )
    slip = rng.choice([0, 0, 0, 1])
    right += slip * floor(a / 9)
    return left, right, lambda a, b: by_hand(top(a, b)) == closed(top(a, b)) + slip * (a // 9)


@pytest.mark.slow
def test_random_identities_agree_with_brute_force():
    rng, seen = random.Random(12), set()
    for _ in range(60):
        left, right, holds = random_identity(rng)
        try:
            true = all(holds(*values) for values in product(range(12), repeat=2))
        except ZeroDivisionError:
            true = False
        if not true and left == right:  # sympy cancelled the denominator as it built the side
            continue
        verdict = identity((left, right)).run(deep=False).verdict
        assert (verdict == "proved") == true == is_proved(left, right), (left, right)
        assert true or not verdict.supports, (left, right)
        seen.add(verdict)
    assert {"proved", "refuted"} <= seen


@pytest.mark.slow
def test_an_eq_stands_for_its_two_sides():
    assert run(lambda n: Eq((n + 1) ** 2, n**2 + 2 * n + 1), n=n).verdict == "proved"
    assert run(lambda n: Eq((n + 1) ** 2, n**2 + 1), n=n).verdict == "refuted"
    assert run(lambda n: Eq(sp.Sum(2 * j, (j, 1, n)), n * (n + 1)), n=n).verdict == "proved"
    hidden = run(lambda n: Eq(sp.gcd(sp.fibonacci(n), sp.fibonacci(n + 3)) * n * (n + 1), n**2 + n), n=n)
    assert hidden.verdict == "unknown"
