"""Games by rules that take any number of terms, whose tables are proved as those of heap games."""

from dataclasses import replace
from itertools import product

import pytest
from variants import F, result

from zeckproof.notation.prose import as_text
from zeckproof.prelude import *
from zeckproof.prover.losing import as_heaps
from zeckproof.semantics.lists import P
from zeckproof.study.losing_positions import LOSING_POSITIONS, MISERE_LOSING_POSITIONS

i, m, k = indices("i m k")

RULES = {
    "nim": [rule("take", (i,) * m, to=(), when=i <= 2)],
    "pairs": [rule("merge", (1,) * (2 * m), to=(2,) * m), rule("drop", 2, to=())],
    "last resort": [
        rule("take", (1,) * m, to=(), when=m >= 2),
        rule("back", (2,) * k, to=(1,), when=k <= 2, last_resort=True),
    ],
}


def game_of(name):
    return Game("g", F, ordered=False, rules=RULES[name])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "misere"), [("pairs", False), ("last resort", True)])
def test_the_table_agrees_with_play(name, misere):
    game = game_of(name)
    answer = game._inquiry.answer(MISERE_LOSING_POSITIONS if misere else LOSING_POSITIONS)
    assert answer.finding.verdict == "proved"
    for ones, twos in product(range(9), range(1, 9)):
        position = (1,) * ones + (2,) * twos
        is_lost = game.winner(position, misere=misere, engine="reference") == 2
        assert evaluate(answer.theorem.certificate.lost, {P: position}) == is_lost


@pytest.mark.slow
def test_nim_by_rules_is_proved_and_a_false_table_is_not(monkeypatch):
    game = game_of("nim")
    game.losing("equal", "", lambda P: count(1, P) == count(2, P))
    game.losing("slice", "", lambda P: count(1, P) == 0, within=lambda P: count(2, P) == 0)
    game.losing("far", "", lambda P: (count(1, P) == count(2, P)) & (count(1, P) != 3000))
    assert [result(game, name).verdict for name in ("equal", "slice", "far")] == ["proved", "proved", "unknown"]
    assert "count(1, P) = 3000" in result(game, "far").detail

    finding = game._inquiry.answer(LOSING_POSITIONS).finding
    assert finding.words.endswith("exactly when x₁ = x₂.")
    assert "a move to (x₁, x₁) or (x₂, x₂)" in as_text(finding.argument.proof[0])

    honest = next(iter(LOSING_POSITIONS.proposals(game._inquiry)))
    lie = replace(honest, certificate=honest.certificate._replace(lost=count(1, P) <= count(2, P)))
    monkeypatch.setattr(LOSING_POSITIONS, "proposals", lambda _: [lie])
    game._inquiry.forget()
    assert game._inquiry.answer(LOSING_POSITIONS).finding.verdict != "proved"


@pytest.mark.slow
def test_the_kernel_does_not_trust_the_heap_game(monkeypatch):
    """If the mover could take only one term, the heap game would go by parity. The rules allow more."""
    honest = as_heaps.AsHeaps._kind

    def one_at_a_time(self, rule, values):
        kind = honest(self, rule, values)
        return kind._replace(when=kind.when & (values[m] == 1))

    monkeypatch.setattr(as_heaps.AsHeaps, "_kind", one_at_a_time)
    game = Game("g", F, ordered=False, rules=[rule("take", (1,) * m, to=())])
    assert "no table" in game._inquiry.answer(LOSING_POSITIONS).tried
