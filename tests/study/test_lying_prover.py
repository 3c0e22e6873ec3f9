"""The prover is not trusted. For each question it lies here, and the verdict falls."""

from dataclasses import replace

import pytest
from variants import F, fibonacci, i

from zeckproof.prelude import *
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.endings import AmongFew, AtTheGreedy, Confluent
from zeckproof.semantics.lists import G, P, n, x
from zeckproof.semantics.monovariants import LinearWeight, Monovariant
from zeckproof.study.questions import QUESTIONS

TRIVIAL = lemma("a trivial theorem", x + 1 > x)
HOLE = [rule("ones", (1, 1), to=(2,)), rule("vanish", (1, 2), to=()), rule("twos", (2, 2), to=(1,))]
GAMES = {
    "classical": fibonacci(ordered=False),
    "hole": Game("hole", F, ordered=False, rules=HOLE, modulo=3),
}


def with_winner(certificate, winner):
    return certificate._replace(opening=certificate.opening._replace(winner=winner))


LIES = [
    ("terminates", "classical", lambda c: Monovariant(LinearWeight(0, 1), 0)),
    ("terminates", "classical", lambda c: length(G)),
    ("final-position", "hole", lambda c: AtTheGreedy()),
    ("final-position", "hole", lambda c: c._replace(modulus=2)),
    ("final-position", "classical", lambda c: AmongFew(frozenset({1, 2}), 0)),
    ("longest-at-most", "classical", lambda c: c._replace(moves=c.moves - 5)),
    ("longest-at-most", "classical", lambda c: c._replace(moves=length(G))),
    ("shortest-at-least", "classical", lambda c: c._replace(moves=c.moves + 1)),
    ("shortest-exactly", "classical", lambda c: c._replace(bound=c.bound._replace(moves=c.bound.moves + 1))),
    ("eventual-winner", "classical", lambda c: with_winner(c, 1)),
    ("eventual-winner", "classical", lambda c: c._replace(proved_from=2, is_least=False)),
    ("eventual-winner", "classical", lambda c: c._replace(proved_from=4, is_least=True)),
    ("no-winner-among-3", "classical", lambda c: with_winner(c, 2)),
    ("no-winner-among-3", "classical", lambda c: c._replace(proved_from=4, is_least=False)),
    ("no-winner-among-4", "classical", lambda c: c._replace(proved_from=3, is_least=False)),
    ("losing-positions", "hole", lambda c: c._replace(lost=~c.lost)),
    ("losing-positions", "hole", lambda c: c._replace(indices=frozenset({1, 2, 3}), lost=c.lost & (count(3, P) == 0))),
    ("losing-positions", "hole", lambda c: c._replace(region=count(1, P) < 0)),
    ("periodic-winner", "hole", lambda c: c._replace(second_player=(0,))),
    ("periodic-winner", "hole", lambda c: c._replace(length=6, second_player=(0, 1, 3, 4))),
    ("periodic-winner", "hole", lambda c: c._replace(first=4)),
    ("misere-eventual-winner", "classical", lambda c: c._replace(proved_from=3, is_least=False)),
    ("misere-losing-positions", "hole", lambda c: c._replace(lost=count(1, P) % 3 + count(2, P) % 3 <= 1)),
    ("misere-periodic-winner", "hole", lambda c: c._replace(second_player=(0, 1))),
]


def verdict(monkeypatch, game, name, lie):
    """When the prover's first proposal is changed by `lie`."""
    question, inquiry = QUESTIONS[name], game._inquiry
    honest = question.proposals
    monkeypatch.setattr(question, "proposals", lambda _: [lie(next(iter(honest(inquiry))))])
    return type(inquiry.answer(question))(inquiry, question).finding.verdict


def test_every_question_is_lied_to():
    assert {name for name, _, _ in LIES} | {"conserves-value"} == set(QUESTIONS)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "game", "lie"), LIES)
def test_a_false_certificate_proves_nothing(monkeypatch, name, game, lie):
    assert GAMES[game]._inquiry.answer(QUESTIONS[name]).finding.verdict == "proved"

    def lying(proposal):
        return replace(proposal, certificate=lie(proposal.certificate))

    assert verdict(monkeypatch, GAMES[game], name, lying) != "proved"


@pytest.mark.slow
def test_another_theorem_does_not_show_that_the_value_is_kept(monkeypatch):
    game = fibonacci(rule("far", (i, i + 1), to=(i + 1,), when=i * i == 10**10), ordered=False)
    monkeypatch.setattr(QUESTIONS["conserves-value"], "refutation", lambda *_: None)
    monkeypatch.setattr(type(game.logic), "conserves", TRIVIAL)
    assert verdict(monkeypatch, game, "conserves-value", lambda proposal: proposal) != "proved"


def test_another_theorem_does_not_show_that_games_end_alike(monkeypatch):
    rules = [rule("ones", (1, 1), to=(2,)), rule("far", (1,) * 70, to=(1, 2))]
    game = Game("two-ends", F, ordered=False, rules=rules)
    monkeypatch.setattr(QUESTIONS["final-position"], "proposals", lambda _: [Proposal(Confluent(), TRIVIAL)])
    assert game._inquiry.answer(QUESTIONS["final-position"]).finding.verdict == "checked"


@pytest.mark.slow
def test_the_words_and_values_follow_a_bound_that_is_weaker(monkeypatch):
    question, inquiry = QUESTIONS["longest-at-most"], fibonacci(ordered=False)._inquiry
    honest = next(iter(question.proposals(inquiry)))
    weaker = replace(honest, certificate=honest.certificate._replace(moves=honest.certificate.moves + 5))
    monkeypatch.setattr(question, "proposals", lambda _: [weaker])
    finding = inquiry.answer(question).finding
    assert "+ 5 moves" in finding.words
    assert finding.data["found"]["values"][9] == evaluate(honest.certificate.moves, {n: 10}) + 5
