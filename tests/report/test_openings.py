"""A spec's opening says no more than its verdicts do."""

import pytest

from zeckproof.report import openings


def claim(name, source="", verdict="proved", ok=True, statement=""):
    return {"id": f"mine/{name}", "source": source, "verdict": verdict, "ok": ok, "statement": statement}


def said(*claims):
    return ["".join(getattr(piece, "words", piece) for piece in s) for s in openings.sentences(claims)]


def test_results_go_by_the_sources_numbers():
    claims = [claim("late", "Theorem 1.10, Remark 3"), claim("early", "Lemma 1.9"), claim("also", "Lemma 1.9")]
    assert said(*claims, claim("ours"), claim("small", "§4", "checked")) == [
        "Proved for all inputs: Lemma 1.9, Theorem 1.10 and ours.",
        "Only checked, on a finite range: small (§4).",
    ]


@pytest.mark.parametrize(
    "source",
    [
        *("Theorem 2", "Figure 1; Theorem 2", "Theorem 2(b)", "theorem  2.", "Thm. 2", "Theorem~2"),
        *("Theorems 1 and 2", "Theorems 1(a), 2 and 3", "Theorems 1–3", "proof of Lemma 1 and Theorem 2"),
    ],
)
@pytest.mark.parametrize(("verdict", "ok"), [("checked", True), ("refuted", True), ("unknown", False)])
def test_a_result_is_not_called_proved_if_a_part_of_it_is_not(source, verdict, ok):
    assert "Proved for all inputs: half." in said(claim("half", "Theorem 2"), claim("rest", source, verdict, ok))


@pytest.mark.parametrize(
    "source",
    ["Theorem 2.1", "Theorem 12", "Theorems 3–5", "Lemma 2", "Proof of Theorem 2", "proofs of Theorems 1 and 2"],
)
def test_a_weak_claim_about_something_else_leaves_a_result_proved(source):
    assert said(claim("it", "Theorem 2"), claim("other", source, "checked"))[0] == "Proved for all inputs: Theorem 2."


def test_a_checked_claim_does_not_seem_to_speak_for_a_refuted_result():
    claims = claim("part", "Theorems 1 and 2", "checked"), claim("whole", "Theorem 2", "refuted")
    assert said(*claims)[-1] == "Only checked, on a finite range: part."


def test_all_is_said_only_of_all():
    assert said(claim("a"), claim("b")) == ["All 2 claims are proved for all inputs."]
    assert said(claim("a"), claim("b", verdict="conditional"))[0] == "Proved for all inputs: a."


def test_a_result_carried_over_is_not_the_sources():
    assert said(claim("wider", "Conjecture 1.7, carried over", "refuted")) == ["Refuted, as the spec expects: wider."]


@pytest.mark.parametrize(
    ("others", "ending"),
    [
        ([], "."),
        ([claim("it", "Lemma 3")], ", but Lemma 3 itself is proved for all inputs."),
        ([claim("it", "Lemma 3", "tested")], ", but Lemma 3 itself is tested on samples."),
        (
            [claim("it", "Lemma 3"), claim("b", "Lemma 3", "unknown", False)],
            ", and Lemma 3 itself is left undecided.",
        ),
    ],
)
def test_a_false_step_comes_with_what_became_of_its_lemma(others, ending):
    step = claim("step", "proof of Lemma 3", "refuted")
    assert f"A step in the printed proof of Lemma 3 is false{ending}" in said(step, *others)


def test_what_failed_comes_first():
    claims = [claim("a", "Theorem 1"), claim("b", "Theorem 2", "refuted"), claim("c", "Theorem 3", "unknown", False)]
    assert [c["id"] for c in openings.in_order(claims)] == ["mine/c", "mine/b", "mine/a"]
    assert said(*claims)[0] == "Not as expected: c (Theorem 3)."


def test_no_sentence_is_cut_before_its_condition():
    long = f"Player 2 wins{', and wins' * 40}, if n is even."
    assert openings.gist(claim("a", statement=long)) == long


def test_a_statement_that_is_cut_short_says_so():
    assert openings.gist(claim("a", statement="As S. J. Miller says, it ends at n. But only if n > 2.")) == (
        "As S. J. Miller says, it ends at n. […]"
    )
