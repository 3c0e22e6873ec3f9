"""The sweep on multisets against the reference solver, position by position."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from swept import assert_sweep_agrees
from zeckproof.specs.knacci.spec import MEMBERS

from zeckproof import Game, Recurrence, indices, load_game, rule
from zeckproof.errors import InputError, TooLarge
from zeckproof.solve import sweep
from zeckproof.solve.sweep.conditions import ranking_of
from zeckproof.solve.sweep.job import Mismatch
from zeckproof.solve.sweep.multisets import Multisets

F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
i, j = indices("i j")
CLASSICAL = load_game("classical")


def game_of(rules, sequence=F, start=None):
    return Game("made", sequence, rules=rules, ordered=False, start=start)


def backwards(game, start=None):
    return game_of([rule(r.name, r.right, to=r.left, when=r.guard) for r in game.rules], game.sequence, start)


REVERSED = backwards(CLASSICAL, F.greedy)


@cache
def multisets(sequence, total, most=None):
    """Every multiset of this total, by its highest terms, found without the sweep's own ranking."""
    fitting = [index for index in sequence.indices_up_to(total) if most is None or index <= most]
    found = [(*rest, index) for index in fitting for rest in multisets(sequence, total - sequence(index), index)]
    return found if total else [()]


def assert_agrees(game, total, *arguments):
    positions = multisets(game.sequence, total)
    assert_sweep_agrees(game.rewriting, positions[:: 1 if ranking_of(game.rewriting, total).rising else -1], *arguments)


@pytest.mark.slow
@pytest.mark.parametrize("game", [CLASSICAL, REVERSED])
def test_the_classical_game_and_its_reverse_agree_at_every_position(game):
    for n in range(1, 14):
        assert_agrees(game, n, [1, None])
    assert_agrees(game, 42, [90, None])


@pytest.mark.slow
@pytest.mark.parametrize(("k", "c"), MEMBERS)
def test_built_in_games_agree_at_every_position(k, c):
    game = load_game(f"classical:k={k},c={c}")
    assert_agrees(game, next(n for n in range(20, 999, 7) if len(multisets(game.sequence, n)) > 600), [50])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "total"), [("accelerated", 33), ("quilt", 24), ("non-constant", 95)])
def test_repeats_and_last_resorts_agree_at_every_position(name, total):
    game = load_game(name)
    for n in range(1, 16):
        assert_agrees(game, n, [1])
    assert_agrees(game, total, [70, None])


def test_a_start_whose_only_move_is_a_last_resort():
    quilt = load_game("quilt")
    for misere in (False, True):
        fast, slow = (quilt.solve((1, 5, 7), misere=misere, engine=engine) for engine in ("fast", "reference"))
        assert (fast.winner, fast.winning_moves) == (slow.winner, slow.winning_moves)
    assert quilt.shortest(15, engine="fast") == 13  # 12 without the last resort


SPARSE = Recurrence("S", first=[1, 2, 45, 91], coefficients=[2, 1])
ODD_GAMES = {
    "no splits, so many positions end the game": (F, 30, [rule("a", (i, i + 1), to=i + 2), rule("b", (1, 1), to=2)]),
    "terms that are only looked at": (
        F,
        30,
        [
            rule("a", (1, 1, i), to=(2, i), when=i != 4),
            rule("b", (3, 4, j), to=(5, j)),
            rule("c", (2, 3, 6), to=(4, 6)),
        ],
    ),
    "lines of several words": (
        SPARSE,
        290,
        [rule("a", (1, 1), to=2), rule("b", (1,) + (2,) * 22, to=3), rule("c", (1, 3, 3), to=4)],
    ),
    "several moves along a line, one of them far": (
        SPARSE,
        290,
        [*(rule(f"a{m}", (1, 1) * m, to=(2,) * m) for m in (2, 3, 64, 70)), rule("b", (1, 3, 3), to=4)],
    ),
    "terms out of order": (
        Recurrence("L", first=[2, 1], coefficients=[1, 1]),
        28,
        [rule("a", (i, i + 1), to=i + 2), rule("b", 1, to=(2, 2))],
    ),
    "equal terms": (
        Recurrence("E", first=[1, 1], coefficients=[1, 1]),
        17,
        [rule("a", (i, i + 1), to=i + 2), rule("b", 1, to=2)],
    ),
    "totals without a position": (
        Recurrence("G", first=[4, 6], coefficients=[1, 1]),
        100,
        [rule("a", (i, i + 1), to=i + 2), rule("b", (1, 1, 1), to=(2, 2))],
    ),
    "a low term that does not fit": (
        Recurrence("H", first=[1, 50, 2, 3], coefficients=[2]),
        30,
        [rule("a", (1, 1), to=3), rule("b", (1, 3), to=4), rule("c", (i, i), to=i + 1, when=i > 3)],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ODD_GAMES)
def test_unusual_games_agree_at_every_position_both_ways(name):
    sequence, total, rules = ODD_GAMES[name]
    game = game_of(rules, sequence)
    assert_agrees(game, total, [30, None])
    assert_agrees(backwards(game), total, [30])


@st.composite
def games_and_totals(draw):
    """Rules between any two small multisets of one value, all pointed the same way."""
    first = draw(st.sampled_from([[1, 2], [1, 3], [2, 1], [2, 3], [1, 2, 4], [1, 2, 3]]))
    sequence, way = Recurrence("S", first=first, coefficients=[1] * len(first)), draw(st.sampled_from([1, -1]))
    rules = []
    for number in range(draw(st.integers(1, 9))):
        sides = multisets(sequence, draw(st.integers(6, 14)))
        pair = sorted(draw(st.sets(st.integers(0, len(sides) - 1), min_size=2, max_size=2)))[::way]
        left, right = (Counter(sides[k]) for k in pair)
        if draw(st.booleans()):
            left, right = left - right, right - left
        rules.append(rule(f"rule {number}", tuple(left.elements()), to=tuple(right.elements())))
    total = next(n for n in range(2, 99) if len(multisets(sequence, n)) > 400) - draw(st.integers(0, 4))
    return game_of(rules, sequence), total


@pytest.mark.slow
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(games_and_totals(), st.integers(1, 500), st.sampled_from(["grundy", "shortest", "longest"]))
def test_generated_games_agree_at_every_position(drawn, block_size, wide):
    assert_agrees(*drawn, [block_size], ["normal", "misere", wide])


@pytest.mark.parametrize(("game", "way"), [(CLASSICAL, 1), (REVERSED, -1)])
def test_ranks_follow_the_highest_count_first(game, way):
    ranking, positions = ranking_of(game.rewriting, 20), multisets(F, 20)[::way]
    assert [ranking.position(rank) for rank in range(ranking.size)] == positions
    assert [ranking.rank(position) for position in positions] == list(range(134))


@pytest.mark.parametrize("block_size", [None, 1_000_003])
@pytest.mark.parametrize(("game", "losing"), [(CLASSICAL, 18_711_179), (REVERSED, 17_040_023)])
def test_the_cut_does_not_change_the_result(game, losing, block_size):
    # The counts are from a separate program in C++, which goes one position at a time.
    job = sweep.Job(game.rewriting, game.start(300), "normal", block_size)
    swept = sweep.run(job)
    assert (job.exact, job.size, swept.label, swept.losing) == (True, 75_209_095, 0, losing)


@pytest.mark.parametrize("game", [CLASSICAL, REVERSED])
def test_a_start_in_the_middle(game):
    for start in multisets(F, 30)[::97]:
        fast, slow = (game.solve(start, engine=engine) for engine in ("fast", "reference"))
        assert (fast.winner, fast.winning_moves) == (slow.winner, slow.winning_moves)


def test_a_modest_start_in_the_middle_is_still_counted():
    solution = CLASSICAL.solve((1,) * 48 + (2,))
    assert (solution.engine, solution.positions) == ("reference", CLASSICAL.solve(50).positions - 1)


def test_samples_catch_tables_that_lack_a_rule():
    job = sweep.Job(CLASSICAL.rewriting, (1,) * 60, "normal", 200)
    job.ranking = Multisets(60, job.ranking.values, [pair for pair in job.ranking.rewrites if pair[0] != (3, 3)], True)
    with pytest.raises(Mismatch):
        sweep.run(job)


def test_a_checkpoint_resumes_and_is_not_that_of_the_ordered_game(tmp_path):
    rules = [rule("a", (i, i + 1), to=i + 2), rule("b", (1, 1), to=2)]
    resources = sweep.Resources(tmp_path)
    job, other = (sweep.Job(Game("g", F, rules=rules, ordered=o).rewriting, (1,) * 20, "normal", 9) for o in (0, 1))
    assert sweep.run(job, resources) == sweep.run(job, resources) == sweep.run(job)
    with pytest.raises(InputError, match="another game"):
        sweep.run(other, resources)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ([rule("a", (1, 1), to=2), rule("b", 3, to=(1, 1, 1))], "'a' raises the rank in .*, but 'b' lowers it in"),
        ([rule("a", (1, 2), to=(2, 1))], "'a' does not raise the rank"),
        ([rule("a", (1, 1), to=2), rule("b", 2, to=(1, 1), last_resort=True)], "it can cycle"),
        ([rule("a", (1, 1), to=2), rule("b", 2, to=1, last_resort=True)], "'b' changes the value"),
        ([rule("a", (1, 1), to=3)], "'a' changes the value in {F1, F1} → {F3}"),
    ],
)
def test_a_game_that_does_not_fit_is_told_why(rules, reason):
    with pytest.raises(InputError, match=reason):
        game_of(rules).solve(5, engine="fast")


@pytest.mark.parametrize("game", [CLASSICAL, REVERSED])
@pytest.mark.parametrize("n", [1500, 5000])
def test_a_job_too_large_is_refused_with_its_size(game, n):
    with pytest.raises(TooLarge, match=f"positions (of|for) n = {n} needs"):
        game.solve(n)
