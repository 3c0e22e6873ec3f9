"""The sweep against the reference solver, position by position."""

from itertools import product

from zeckproof.solve import reference, sweep
from zeckproof.solve.reference import RULES
from zeckproof.solve.sweep import cells, threads
from zeckproof.solve.sweep.ledger import Ledger, Store


class Hoard(Store):
    def release(self, first):
        pass


def assert_sweep_agrees(game, positions, block_sizes, measures=RULES):
    """`positions` are all those of one total, lowest rank first."""
    moves = {position: game.successors(position) for position in positions}
    reached = reference.label(positions[0], moves.__getitem__, len)
    exact, resorts = sweep.Job(game, positions[0], "normal").exact, game.ordinary != game.rules
    assert exact == (len(reached) == len(positions)) or (resorts and not exact)
    for measure, block_size in product(measures, block_sizes):
        # A made-up position that leads to all of them.
        expected = reference.label(None, lambda p: moves.get(p, positions), RULES[measure])
        job, store = sweep.Job(game, positions[0], measure, block_size), Hoard()
        threads.run(job, Ledger(job.plan, store), lambda amount: None)
        swept = {
            positions[first + place]: cells.label(store.cells[first], place, measure)
            for first, block in job.plan.items()
            for place in range(block.size)
        }
        assert swept.keys() | job.searched.keys() >= reached.keys()
        assert swept == {position: expected[position] for position in swept}
        if measure in ("normal", "misere"):
            assert sum(summary.losing for summary in store.summaries.values()) == list(swept.values()).count(0)
