"""A verdict is computed from the evidence, and is no stronger than the weakest thing it rests on."""

import pytest
import sympy
from hypothesis import strategies as st
from variants import result

from zeckproof import Spec, ZeckproofError, verify
from zeckproof.checks import exhaustive, sampled
from zeckproof.host.loading import load_game
from zeckproof.logic import INT, LIST, lemma, length, variables
from zeckproof.verdicts.findings import Check, Finding, Verdict
from zeckproof.verdicts.runner import run_check

(a,) = variables("a", INT)
(P,) = variables("P", LIST)


def proof():
    return lemma("true", a + 1 > a)


def search(holds=True, n=range(1, 5)):
    return exhaustive(lambda n: holds, n=n)


def stated(**options):
    spec = Spec("s")
    spec.state("c", "A claim.", **options)
    return result(spec, "c")


@pytest.mark.parametrize(
    ("options", "verdict", "ok"),
    [
        ({"by": proof()}, "proved", True),
        ({"by": proof(), "assumes": "a step"}, "conditional", True),
        ({"by": proof(), "assumes": "a step", "expect": "proved"}, "conditional", False),
        ({"by": [proof(), search()]}, "checked", True),
        ({"by": search(), "expect": "proved"}, "checked", False),
        ({"by": search(), "expect": "tested"}, "checked", True),
        ({"by": sampled(lambda n: True, n=st.just(1))}, "tested", True),
        ({"by": proof(), "support": search()}, "proved", True),
        ({"by": search(), "support": proof()}, "checked", True),
        ({"by": proof(), "support": search(False)}, "refuted", False),
        ({"by": proof(), "support": search(None)}, "unknown", False),
        ({"by": search(False), "expect": "refuted"}, "refuted", True),
        ({"by": search(), "expect": "refuted"}, "checked", False),
        ({"by": search(None), "expect": "refuted"}, "unknown", False),
        ({"by": search(None), "expect": "tested"}, "unknown", False),
    ],
)
def test_the_verdict_and_whether_it_is_a_success(options, verdict, ok):
    found = stated(**options)
    assert (found.verdict, found.ok) == (verdict, ok)


def test_the_range_is_what_every_search_covered():
    assert stated(by=[search(n=range(1, 9)), search(n=range(3, 20))]).range == {"n": [3, 8]}
    assert stated(by=proof(), support=search()).range is None


def test_weakness_and_assumptions_pass_down_through_dependencies():
    spec = Spec("s")
    spec.state("trusting", "", by=proof(), assumes="a step")
    spec.state("searched", "", by=search())
    spec.state("false", "", by=search(False), expect="refuted")
    spec.state("middle", "", by=proof(), depends_on="trusting")
    spec.state("top", "", by=proof(), depends_on="middle")
    spec.state("on-search", "", by=proof(), depends_on="searched")
    spec.state("on-false", "", by=proof(), depends_on="false")
    found = {r.claim.id: r for r in verify(spec)}
    assert (found["s/top"].verdict, found["s/top"].assumes) == ("conditional", ("a step",))
    assert (found["s/on-search"].verdict, found["s/on-search"].range) == ("checked", {"n": [1, 4]})
    assert (found["s/on-false"].verdict, found["s/on-false"].ok) == ("unknown", False)


def test_dependencies_are_read_off_the_proof():
    spec = Spec("s")
    basic = spec.theorem("basic", "", length(P) >= 0).by(induct=P)
    spec.theorem("uses-it", "", length(P) + 1 > 0).by(basic())
    spec.theorem("only-names-it", "", a + 1 > a).by(basic())
    assert [r.depends_on for r in verify(spec)] == [(), ("s/basic",), ()]


def test_each_decorator_makes_its_kind_of_claim():
    spec = Spec("s")

    @spec.claim(n=range(1, 4), source="§1")
    def small_squares(n):
        """Squares are
        small."""
        return n * n < 10

    @spec.sample(n=st.integers())
    def sampled_squares(n):
        return n * n >= 0

    @spec.identity(x=sympy.Symbol("x"))
    def binomial(x):
        return (x + 1) ** 2, x**2 + 2 * x + 1

    found = [r.to_json() for r in verify(spec)]
    assert [(c["id"], c["verdict"], c["engines"]) for c in found] == [
        ("s/small-squares", "checked", ["search"]),
        ("s/sampled-squares", "tested", ["hypothesis"]),
        ("s/binomial", "proved", ["sympy"]),
    ]
    assert (found[0]["statement"], found[0]["source"]) == ("Squares are small.", "§1")


@pytest.mark.parametrize(
    "options",
    [{"by": []}, {"by": True}, {"by": proof(), "expect": "unknown"}, {"by": proof(), "depends_on": "nothing"}],
)
def test_a_claim_that_could_pass_for_no_reason_is_refused(options):
    with pytest.raises(ZeckproofError):
        stated(**options)


@pytest.mark.slow
def test_a_claim_that_uses_a_shortcut_rests_on_its_claim():
    game = load_game("classical")
    game.shortcut("longest", lambda position: 99, name="guess", claim="ninety-nine")
    game.state("long", "It is long.", by=exhaustive(lambda n: game.longest(n, engine="guess") > 50, n=[5]))
    with pytest.raises(ZeckproofError, match="ninety-nine, which has not been stated"):
        verify(game)
    game.state("ninety-nine", "Always.", by=exhaustive(lambda n: game.longest(n, engine="reference") == 99, n=[5]))
    long = verify(game)[-2]
    assert (long.verdict, long.depends_on) == ("unknown", ("classical/ninety-nine",))


@pytest.mark.slow
@pytest.mark.parametrize("step", [-1, 1])
def test_weakness_passes_along_a_long_chain(step):
    spec, claims = Spec("chain"), range(1500)
    for k in claims:
        needs = [f"c{k + step}"] if k + step in claims else []
        spec.state(f"c{k}", "Words.", by=exhaustive(lambda: True), depends_on=needs, assumes=[] if needs else "a step")
    assert {found.assumes for found in verify(spec)} == {("a step",)}


def test_claims_that_rest_on_each_other_share_their_weakness():
    spec = Spec("ring")
    for name, needs in ("ab", "bc", "ca"):
        spec.state(name, "Words.", by=exhaustive(lambda true: true, true=[name != "a"]), depends_on=needs)
    assert [found.verdict for found in verify(spec)] == ["refuted", "unknown", "unknown"]


def test_a_finding_that_is_handed_on_keeps_its_assumptions():
    class HandedOn(Check):
        ceiling = Verdict.PROVED

        def run(self, deep):
            return Finding(Verdict.PROVED, (), assumes=("the shortcut is right",))

    assert run_check(HandedOn(), deep=False).assumes == ("the shortcut is right",)
