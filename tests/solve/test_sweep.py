"""The sweep against the reference solver, position by position."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from swept import assert_sweep_agrees
from zeckproof.specs.knacci.spec import MEMBERS

from zeckproof import Game, Recurrence, indices, load_game, rule
from zeckproof.errors import TooLarge
from zeckproof.solve import sweep
from zeckproof.solve.sweep import list_loops, list_schedules, list_tables, threads
from zeckproof.solve.sweep.conditions import ranking_of
from zeckproof.solve.sweep.job import Mismatch
from zeckproof.solve.sweep.ledger import Ledger, Store
from zeckproof.solve.sweep.lists import Lists
from zeckproof.solve.sweep.plan import most_alive, plan
from zeckproof.solve.sweep.ranking import Suffix

F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
i, j, k = indices("i j k")
ORDERED = load_game("ordered").rewriting


def compositions(game, total):
    """Every position of this total, lowest rank first, found without the sweep's own ranking."""
    found = [[()]]
    for room in range(1, total + 1):
        last = game.sequence.indices_up_to(room)
        found.append([(*rest, index) for index in last for rest in found[room - game.sequence(index)]])
    return found[total]


def assert_agrees(game, total, *arguments):
    assert_sweep_agrees(game, compositions(game, total), *arguments)


@pytest.mark.slow
@pytest.mark.parametrize(("k", "c"), [(2, 1), *MEMBERS])
def test_built_in_games_agree_at_every_position(k, c):
    game = load_game(f"ordered:k={k},c={c}").rewriting
    for n in range(1, 8):
        assert_agrees(game, n, [1, 5, None])
    total = next(n for n, count in enumerate(ranking_of(game, 40).counts) if count > 4000)
    assert_agrees(game, total, [700, None])
    assert sweep.Job(game, (1,) * 60, "normal").exact


def test_the_widest_windows():
    # These rewrites need values at which n ones reach too many positions to search.
    game = load_game("ordered:k=2,c=3")
    for start in [(1, 2, 2, 2, 3, 3, 3), (2, 2, 2, 3, 3, 1, 3), (3, 3, 3, 3, 1)]:
        for misere in (False, True):
            fast, slow = (game.solve(start, misere=misere, engine=engine) for engine in ("fast", "reference"))
            assert (fast.winner, fast.winning_moves) == (slow.winner, slow.winning_moves)


ODD_GAMES = {
    "no switch, so many positions end the game": (F, [rule("a", (i, i + 1), to=i + 2), rule("b", (1, 1), to=2)]),
    "a longer right side": (F, [rule("a", (3, 3), to=(1, 4)), rule("b", (4, 1), to=(1, 1, 1, 3))]),
    "a last term that is only looked at": (
        F,
        [rule("a", (i, j, k), to=(j, i, k), when=(i > j) & (k != 2)), rule("b", (1, 1, 1, i), to=(2, 1, i))],
    ),
    "terms out of order": (
        Recurrence("L", first=[2, 1], coefficients=[1, 1]),
        [rule("a", (i, i + 1), to=i + 2), rule("b", (i, j), to=(j, i), when=i > j), rule("c", 1, to=(2, 2))],
    ),
    "equal terms": (
        Recurrence("E", first=[1, 1], coefficients=[1, 1]),
        [rule("a", (i, i + 1), to=i + 2), rule("b", 1, to=2)],
    ),
    "totals without a position": (
        Recurrence("G", first=[2, 5], coefficients=[1, 1]),
        [rule("a", (i, i + 1), to=i + 2), rule("b", (1,) * 5, to=(2, 2)), rule("c", (i, j), to=(j, i), when=i > j)],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "total"), list(zip(ODD_GAMES, [14, 14, 14, 14, 8, 35], strict=True)))
def test_unusual_games_agree_at_every_position(name, total):
    sequence, rules = ODD_GAMES[name]
    assert_agrees(Game("odd", sequence, rules=rules).rewriting, total, [40, 900, None])


@pytest.mark.parametrize("name", ["a longer right side", "a last term that is only looked at"])
def test_blocks_of_several_stretches_agree_at_every_position(monkeypatch, name):
    monkeypatch.setattr(list_tables, "STRETCH", 600)
    sequence, rules = ODD_GAMES[name]
    assert_agrees(Game("odd", sequence, rules=rules).rewriting, 14, [2500, None])


def test_full_batches_agree_at_every_position(monkeypatch):
    tables = list_tables.leaves_of(ranking := ranking_of(ORDERED, 17), block_size=3)  # so leaves are tiny, and many
    monkeypatch.setattr(threads, "tables_of", lambda *_: tables)
    leaves = list_schedules.cut_up(ranking, Suffix(17), ranking.size, tables.leaf_size)
    assert np.diff(list_schedules.schedule_of(leaves, tables.kinds).batches[:, 1]).max() == list_schedules.LANES
    assert_agrees(ORDERED, 17, [None], ["normal", "misere", "longest"])


def test_repeats_and_last_resorts_agree_at_every_position():
    rules = [rule("a", (1,) * (2 * k), to=(2,) * k), rule("b", (i,) * k + (i + 1,) * k, to=(i + 2,) * k)]
    rules.append(rule("c", (i + 1, i), to=(i, i + 1), last_resort=True))
    rules.append(rule("d", (1, 3), to=(2, 2), last_resort=True))
    assert_agrees(Game("odd", F, rules=rules).rewriting, 11, [40, None])


@st.composite
def games_and_totals(draw):
    """Rules between any two short lists of one value, each pointed towards the higher rank."""
    first = draw(st.sampled_from([[1, 2], [1, 3], [2, 1], [2, 3], [1, 2, 4], [1, 2, 3]]))
    sequence = Recurrence("S", first=first, coefficients=[1] * len(first))
    rules = [rule("switch", (i, j), to=(j, i), when=i > j + draw(st.integers(0, 9)) ** 2 // 9)]
    bare = Game("bare", sequence, rules=rules).rewriting
    for number in range(draw(st.integers(1, 7))):
        if len(sides := compositions(bare, draw(st.integers(2, 7)))) > 1:
            low, high = sorted(draw(st.sets(st.integers(0, len(sides) - 1), min_size=2, max_size=2)))
            rules.append(rule(f"rule {number}", sides[low], to=sides[high]))
    total = next(n for n in range(2, 40) if len(compositions(bare, n)) > 700) - draw(st.integers(0, 4))
    return Game("drawn", sequence, rules=rules).rewriting, total


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(games_and_totals(), st.integers(20, 2000), st.sampled_from(["grundy", "shortest", "longest"]))
def test_generated_games_agree_at_every_position(drawn, block_size, wide):
    assert_agrees(*drawn, [block_size], ["normal", "misere", wide])


def test_ranks_follow_the_last_term_first():
    ranking, positions = ranking_of(ORDERED, 10), compositions(ORDERED, 10)
    assert positions == sorted(positions, key=lambda position: position[::-1])
    assert [ranking.position(rank) for rank in range(ranking.size)] == positions
    assert [ranking.rank(position) for position in positions] == list(range(336))


@pytest.mark.parametrize("block_size", [None, 100_003])
def test_the_cut_does_not_change_the_result(block_size):
    swept = sweep.run(sweep.Job(ORDERED, (1,) * 27, "normal", block_size))
    assert (swept.label, swept.losing) == (1, 2_846_835)


def test_under_half_the_table_is_alive_at_once():
    ranking = ranking_of(ORDERED, 38)
    assert 0.4 < most_alive(plan(ranking, 0, 2**26), 0) / ranking.size < 0.49


def test_a_run_holds_no_more_than_was_estimated_and_releases_everything():
    class Watched(Store):
        most = 0

        def put(self, first, cells, summary):
            super().put(first, cells, summary)
            self.most = max(self.most, sum(job.plan[first].size for first in list(self.cells)))

    job, store = sweep.Job(ORDERED, (1,) * 24, "normal", 5000), Watched()
    threads.run(job, Ledger(job.plan, store), lambda amount: None)
    assert 0 < job.bytes(store.most) <= job.alive < job.bytes(job.size) * 0.7
    assert not store.cells


def test_samples_catch_a_wrong_kernel(monkeypatch):
    monkeypatch.setattr(list_loops, "read_bits", lambda *arguments: None)
    with pytest.raises(Mismatch, match="disagrees with its options"):
        sweep.run(sweep.Job(ORDERED, (1,) * 18, "normal", 2000))


def test_samples_catch_tables_that_lack_a_rule():
    job = sweep.Job(ORDERED, (1,) * 18, "normal", 2000)
    whole = job.ranking
    job.ranking = Lists(18, whole.values, [pair for pair in whole.rewrites if pair[0] != (2, 2)])
    with pytest.raises(Mismatch):
        sweep.run(job)


@pytest.mark.parametrize(("measure", "last_that_fits"), [("grundy", 2**32 - 1), ("longest", 65_535), ("shortest", 1)])
def test_a_cell_that_overflows_is_refused(monkeypatch, measure, last_that_fits):
    monkeypatch.setattr(list_loops, "read_cells", lambda cells, *arguments: np.copyto(cells, last_that_fits))
    with pytest.raises(TooLarge, match="does not fit"):
        sweep.run(sweep.Job(ORDERED, (1,) * 3, measure, 1))
