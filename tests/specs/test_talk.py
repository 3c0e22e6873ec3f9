"""A wrong version of each claim of the talk is refuted, and each comparison with play can fail."""

import runpy
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from zeckproof.specs.talk import bidding_tic_tac_toe as bidding
from zeckproof.specs.talk import coins_on_a_line as coins
from zeckproof.specs.talk import devilish_coins as devil
from zeckproof.specs.talk import dot_game as chomp
from zeckproof.specs.talk import fibonacci_tiling as tiling
from zeckproof.specs.talk import line_game as line
from zeckproof.specs.talk import plrs_summand_minimal as plrs
from zeckproof.specs.talk import prime_heaps as heaps
from zeckproof.specs.talk import rectangle_game as rectangle
from zeckproof.specs.talk import spec as talk
from zeckproof.specs.talk import summand_minimal as summands
from zeckproof.specs.talk import tic_tac_toe as noughts
from zeckproof.specs.talk import triangle_game as triangle
from zeckproof.specs.talk import zombie_perimeter as zombies
from zeckproof.specs.talk import zombie_threshold as threshold

from zeckproof import MoveGame, Spec, logic, verify
from zeckproof.checks import exhaustive
from zeckproof.logic import NotProved, copies, evaluate, if_, implies, length, valid


def refuted(evidence):
    """The counterexample to a claim with this evidence."""
    spec = Spec("wrong")
    spec.state("claim", "A wrong version.", by=evidence)
    (result,) = verify(spec)
    assert result.verdict == "refuted", result.detail
    return result.counterexample


def unprovable(lemma, statement):
    with pytest.raises(NotProved):
        lemma.variant(statement).theorem()


def test_every_claim_is_loaded_and_expects_its_verdict():
    claims = {claim.id.removeprefix("talk/"): claim for claim in talk.build().claims}
    assert set(claims) == {topic.__name__.rpartition(".")[2].replace("_", "-") for topic in talk.TOPICS}
    assert len(claims) == 14
    assert not any(claim.assumes or claim.expect for claim in claims.values())
    searched = {name for name, claim in claims.items() if any(check.ceiling != "proved" for check in claim.by)}
    assert searched == {"tic-tac-toe", "plrs-summand-minimal"}
    assert all(claim.support for name, claim in claims.items() if name not in searched)


def test_tic_tac_toe_has_the_known_positions():
    positions = noughts.game.positions(noughts.EMPTY)
    assert (len(positions), len(set(map(noughts.up_to_symmetry, positions)))) == (5478, 765)
    assert noughts.game.mean_score(noughts.EMPTY, lambda board: noughts.score(board) == 0) == Fraction(8, 63)


def test_tic_tac_toe_without_diagonals_has_other_figures(monkeypatch):
    monkeypatch.setattr(noughts, "LINES", noughts.LINES[:6])
    monkeypatch.setattr(noughts, "game", MoveGame(noughts.moves))
    assert refuted(exhaustive(noughts.as_claimed))["random_wins"] != "737/1260"


def test_a_bid_of_749_is_not_too_much():
    x = bidding.x
    unprovable(bidding.overbid, implies((x >= 0) & (x <= 1000), bidding.buys(3, 1000 + x, 1000 - x) == (x >= 749)))

    def buys_three(x):
        return bidding.game.best_score((3, 8 + x, 8 - x, None), lambda end: end[0] == 0) == 1

    assert refuted(exhaustive(buys_three, x=range(5, 9)))["exceptions"] == [5]


def test_ties_must_go_to_player_one(monkeypatch):
    fair = bidding.moves

    def moves(auction):
        return [(-1, 0, 0, None)] if auction[3] == auction[2] else fair(auction)

    monkeypatch.setattr(bidding, "game", MoveGame(moves))
    assert refuted(exhaustive(bidding.as_played, purse=[4]))["purse"] == 4
    assert not bidding.as_in_the_talk()


def test_the_rectangle_game_is_not_decided_by_the_sum_of_the_sides():
    m, n, G = rectangle.m, rectangle.n, rectangle.G
    unprovable(rectangle.winner, implies((m >= 1) & (n >= 1), rectangle.wins([[m, n]]) == ((m + n) % 2 == 1)))
    unprovable(
        rectangle.duration, implies((m >= 1) & (n >= 1) & rectangle.rules.finishes([[m, n]], G), length(G) == m * n)
    )
    wrong = exhaustive(lambda m, n: (rectangle.game.winner(((m, n),)) == 1) == ((m + n) % 2 == 1), m=[1, 2], n=[1, 2])
    assert refuted(wrong)["exceptions"] == [{"m": 2, "n": 2}]


def test_the_perimeter_can_fall():
    n, S, G, rules = zombies.n, zombies.S, zombies.G, zombies.rules
    constant = implies(rules.plays(n, S, G), zombies.perimeter(rules.end(S, G)) == zombies.perimeter(S))
    unprovable(zombies.never_grows, constant)
    three = ((1, 1), (3, 1), (2, 2))
    wrong = exhaustive(lambda cell: evaluate(constant, {n: 3, S: three, G: (cell,)}), cell=zombies.board(3))
    assert refuted(wrong)["cell"] == [2, 1]


def test_one_infected_neighbour_would_let_the_perimeter_grow(monkeypatch):
    def game(n):
        def moves(cells):
            near = [c for c in zombies.board(n) if any(abs(c[0] - x) + abs(c[1] - y) == 1 for x, y in cells)]
            return [tuple(sorted((*cells, c))) for c in near if c not in cells]

        return MoveGame(moves)

    for module in (zombies, threshold):
        monkeypatch.setattr(module, "game", game)
        assert refuted(exhaustive(module.as_played, n=[1, 2]))["n"] == 2


def test_n_cells_can_infect_the_board():
    n, S, G, rules = zombies.n, zombies.S, zombies.G, zombies.rules
    start = zombies.position(n, S) & (length(S) <= n) & (n >= 1)
    wrong = implies(start & rules.plays(n, S, G), threshold.healthy(n, rules.end(S, G)) >= 1)
    found = refuted(threshold.too_few.variant(wrong))["variables"]
    assert len(found["S"]) == found["n"]


def test_the_squares_do_not_form_a_square():
    n, x, y = tiling.n, tiling.x, tiling.y
    square = tiling.within(x, 0, tiling.side(n)) & tiling.within(y, 0, tiling.side(n))
    assert refuted(tiling.tiles.variant(implies(n >= 1, tiling.layers(n, x, y) == if_(square, 1, 0))))["n"] >= 2


def test_squares_in_a_row_do_not_tile(monkeypatch):
    monkeypatch.setattr(tiling, "corner", lambda n: (tiling.side(n + 1) - 1, 0 * n))
    assert refuted(exhaustive(tiling.as_laid, count=range(1, 5)))["count"] == 3


@pytest.mark.slow
def test_sperners_lemma_needs_the_rule_for_the_sides_and_a_whole_subdivision():
    L, T = triangle.L, triangle.T
    shape, _ = triangle.grid(2)
    some = triangle.complete(T, L) >= 1
    corners = logic.all_of(triangle.label(L, logic.head(side)) == p for side, _, p, _ in triangle.sides)
    free_sides = implies(triangle.subdivision & triangle.three_labels(L) & corners, some)
    with_a_hole = shape | {T: shape[T][:-1]}
    assert not evaluate(triangle.subdivision, with_a_hole)
    for wrong, values in ((free_sides, shape), (implies(triangle.by_the_rules, some), with_a_hole)):
        unprovable(triangle.sperner, wrong)
        holds = exhaustive(
            lambda labels, w=wrong, v=values: evaluate(w, v | {L: labels}), labels=product(range(3), repeat=6)
        )
        assert set(refuted(holds)["labels"]) == {0, 1, 2}


def test_a_new_label_can_add_segments():
    wrong = implies(line.binary(line.P) & line.legal(line.P, line.i, line.c), line.change == 0)
    found = refuted(line.none_or_two.variant(wrong))["variables"]
    assert found["P"][found["i"]] == found["P"][found["i"] + 1] != found["c"]


def test_other_sums_can_be_as_short_as_zeckendorfs():
    P, total = summands.P, summands.value(summands.P)
    wrong = implies(valid(P) & (P != summands.zeckendorf(total)), length(P) > summands.Z(total))
    unprovable(summands.minimal, wrong)
    sums = exhaustive(lambda i, j: i > j or evaluate(wrong, {P: (i, j)}), i=range(1, 4), j=range(1, 4))
    assert refuted(sums)["exceptions"] == [{"i": 2, "j": 2}, {"i": 3, "j": 3}]


@pytest.mark.parametrize("signature", [(1, 1), (1, 2), (1, 3), (2, 3), (1, 0, 1), (2, 1, 2), (1, 0, 0, 1), (3, 1)])
def test_the_least_witness_is_the_solvers(signature):
    terms = plrs.terms(signature)
    paying, greedy = MoveGame(lambda n: [n - a for a in terms if a <= n]), plrs.greedy_counts(terms)
    assert plrs.witness(terms) == next((n for n in range(150) if paying.lengths(n)[0] < greedy[n]), None)


def test_not_every_recurrence_is_summand_minimal():
    assert refuted(exhaustive(lambda c2: plrs.witness(plrs.terms((1, c2))) is None, c2=[1, 2, 3]))["c2"] == 2


def test_other_first_terms_spoil_a_decreasing_signature(monkeypatch):
    monkeypatch.setattr(plrs, "terms", lambda _: [1, 3, 4, 7, 11])
    assert plrs.witness(plrs.terms((1, 1))) == 6
    assert not plrs.minimal_when_decreasing(1, 1, 0, 0)


def test_a_single_dot_is_no_win():
    m, n = chomp.m, chomp.n
    unprovable(chomp.first_player_wins, implies((m >= 1) & (n >= 1), chomp.wins(copies(m, n))))
    wrong = exhaustive(lambda m, n: chomp.game.winner((n,) * m, misere=True) == 1, m=[1, 2, 3], n=[1, 2, 3])
    assert refuted(wrong)["exceptions"] == [{"m": 1, "n": 1}]
    assert len(chomp.game.positions((4, 4, 4))) == 35  # the staircases in a 3 × 4 box


def test_an_odd_row_of_coins_can_favour_the_second_player():
    C = coins.C
    found = refuted(coins.half.variant(2 * coins.share(C) >= coins.worth(C)))
    assert len(found["variables"]["C"]) % 2 == 1


def test_mirroring_in_a_line_fails_on_the_round_table():
    R, D, x, y = devil.R, devil.D, devil.x, devil.y
    wrong = implies(devil.legal(R, devil.table, x, y), devil.legal(R, devil.after(devil.table, x, y), -x, y))
    unprovable(devil.replies, wrong)
    replies = exhaustive(lambda u, v: evaluate(wrong, {R: 3, D: (), x: u, y: v}), u=range(3), v=range(3))
    assert refuted(replies)["exceptions"] == [{"u": 0, "v": 2}]


def test_the_losing_heaps_are_no_others():
    n = heaps.n
    unprovable(heaps.first_heaps, implies((n >= 1) & (n <= 11), ~heaps.wins(n) == ((n == 3) | (n == 8))))
    wrong = exhaustive(lambda n: (heaps.rules.winner(n) == 2) == (n in (3, 8)), n=range(1, 20))
    assert refuted(wrong)["exceptions"] == [11]
    assert [p for p in range(-2, 30) if evaluate(heaps.prime(p))] == [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]


def test_the_example_in_the_gallery_is_proved(tmp_path):
    page = (Path(__file__).parents[2] / "docs/how-to/other-games.md").read_text(encoding="utf-8")
    example = tmp_path / "stones.py"
    example.write_text(page.split("```python")[1].split("```")[0], encoding="utf-8")
    (result,) = verify(runpy.run_path(str(example))["rules"])
    assert result.verdict == "proved", result.detail
