"""The (c, k)-nacci family: its rules, its tables, and proofs that fail on what is false."""

from functools import partial

import pytest
from zeckproof.specs.knacci import left_carry, tribonacci
from zeckproof.specs.knacci.decomposition import final_position
from zeckproof.specs.knacci.game import family, ordered_game, unordered_game
from zeckproof.specs.knacci.notation import G, P, n
from zeckproof.specs.knacci.termination import multisets_terminate, weight

from zeckproof import Game, load_game
from zeckproof.checks import exhaustive, measured
from zeckproof.host.loading import load_specs
from zeckproof.logic import NotProved, evaluate, implies, length, ones, valid


def claim(game, name):
    return next(c for c in load_specs([game])[0].claims if c.id == f"{game}/{name}")


@pytest.mark.parametrize(
    ("k", "c", "terms"), [(3, 1, [1, 2, 4, 7, 13]), (2, 2, [1, 3, 8, 22, 60]), (3, 3, [1, 4, 16, 63, 249])]
)
def test_the_sequences_and_their_greedy_decompositions(k, c, terms):
    game = unordered_game(k, c)
    assert [game.sequence(index) for index in range(1, 6)] == terms
    assert all(evaluate(game.sequence.greedy(n), {n: size}) == game.sequence.greedy(size) for size in range(1, 80))


def test_the_rules_at_k_3_c_2():
    assert [str(rule) for rule in family(3, 2).rules] == [
        "(i, i, i + 1, i + 1, i + 2, i + 2) → (i + 3)",
        "(1, 1, 1, 2, 2) → (3)",
        "(1, 1, 1) → (2)",
        "(i, i, i) → (i + 1) when i > 1 ∧ i < 3",
        "(3, 3, 3) → (1, 4)",
        "(i, i, i) → (i − 3, i − 3, i + 1) when i > 3",
    ]


def test_at_k_2_c_1_the_family_plays_the_papers_games():
    for member, name in ((ordered_game(2, 1), "ordered"), (unordered_game(2, 1), "classical")):
        assert sorted(map(str, member.rules)) == sorted(map(str, load_game(name).rules))
    for size in range(1, 31):
        ours, papers = (
            [move.next for move in g.play(size, "long")] for g in (ordered_game(2, 1), load_game("ordered"))
        )
        assert ours == papers


KNOWN = {
    "ordered:k=3": (
        "211111121111",
        [0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6],
        [0, 1, 2, 5, 7, 11, 15, 21, 26, 33, 40, 48],
    ),
    "classical:k=3": (
        "2112212222222222",
        [0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6, 8, 8, 9, 9],
        [0, 1, 1, 3, 3, 4, 5, 7, 8, 8, 10, 10, 12, 13, 16, 16],
    ),
    "ordered:k=2,c=2": (
        "2211111111111111",
        [0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6],
        [0, 0, 1, 2, 3, 5, 7, 10, 13, 16, 20, 24, 28, 33, 38, 44],
    ),
}


@pytest.mark.parametrize("name", KNOWN)
def test_values_from_an_independent_brute_force(name):
    game, (winners, shortest, longest) = load_game(name), KNOWN[name]
    sizes = range(1, len(winners) + 1)
    assert "".join(str(game.winner(size)) for size in sizes) == winners
    assert [game.shortest(size) for size in sizes] == shortest
    assert [game.longest(size) for size in sizes] == longest


@pytest.mark.slow
@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("left_out", ["merge", "split at k"])
def test_the_final_position_needs_each_kind_of_rule(ordered, left_out):
    whole = ordered_game(3, 1) if ordered else unordered_game(3, 1)
    game = Game("lacking", whole.sequence, ordered=ordered, rules=[r for r in whole.rules if r.name != left_out])
    theorem = final_position(game).by(game.automatic("final-position"))
    with pytest.raises(NotProved, match="final-position"):
        theorem.theorem()


def test_a_tighter_ordered_bound_is_not_proved():
    bound, plays = claim("ordered:k=3", "longest-game-bound").by[0].lemma, ordered_game(3, 1).logic.plays
    with pytest.raises(NotProved, match="a variant"):
        bound.variant(implies((n >= 1) & plays(ones(n), G), 2 * length(G) < n * (n - 1))).theorem()


@pytest.mark.slow
def test_the_weight_does_not_serve_for_fibonacci():
    game = Game("fibonacci", family(2, 1).S, ordered=False, rules=family(2, 1).rules)
    theorem = multisets_terminate(game)
    assert theorem.statement is implies(valid(P) & game.logic.plays(P, G), length(G) <= weight(P))
    game.monovariant(weight)
    with pytest.raises(NotProved):
        theorem.by(game.automatic("terminates"), depth=0).theorem()


def test_the_least_counterexample_to_the_conjecture():
    found = claim("ordered:k=3", "lgs-is-longest").by[0].run(deep=False).counterexample
    assert (found["n"], found["lgs"], found["longest"], len(found["game"])) == (6, 10, 11, 11)


def test_the_states_of_the_lemma():
    assert all(map(tribonacci.in_a_state, [(2, 2, 2, 3), (2, 3, 3, 4), (2, 4, 4), (3, 6, 6)]))
    assert not any(map(tribonacci.in_a_state, [(3, 3, 3), (3, 4, 4), (3, 5, 5), (3, 3, 7, 7)]))


def test_carrying_on_the_left_mends_the_counterexample():
    game = ordered_game(3, 1)
    assert [len(game.play(size, "left-carry")) for size in range(1, 13)] == KNOWN["ordered:k=3"][2]
    assert game.count_moves(60, "left-carry") == len(game.play(60, "left-carry"))
    assert (
        exhaustive(lambda n: left_carry.is_longest(game, "long", n), n=range(1, 8)).run(False).counterexample["n"] == 6
    )


@pytest.mark.parametrize("c", [1, 2])
def test_at_k_2_the_left_carry_strategy_is_the_lgs(c):
    strategies = ordered_game(2, c).strategies
    assert strategies["left-carry"].priorities == strategies["long"].priorities


def test_a_wrong_constant_is_noticed():
    game = ordered_game(3, 1)
    for constants, verdict in (left_carry.CONSTANTS[3, 1], "tested"), ((0.41197, 0.32390), "unknown"):
        assert measured(partial(left_carry.near, game, constants), n=[10**7]).run(False).verdict.value == verdict
