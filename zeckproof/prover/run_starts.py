"""A start that is one run of about n equal terms, beside a fixed few: n ones, or (3,) + (2,) * (n + 1)."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import Runs, Term, free_variables, implies, split_offset
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.lemmas import Lemma, lemma
from zeckproof.prover.library.counted import Counted, Counts
from zeckproof.prover.library.lists import count_append, count_copies
from zeckproof.prover.library.multisets import difference, same_counts
from zeckproof.prover.starts import is_a_position
from zeckproof.semantics.lists import ascending, copies, n, ones, valid
from zeckproof.semantics.starts import start_of


class Run(NamedTuple):
    """The game on n starts from `before`, then n + `extra` copies of the index `repeated`, then `after`."""

    start: Term
    before: Position
    repeated: int
    extra: int
    after: Position

    @property
    def least(self) -> int:
        """The least n at which the run has a length."""
        return max(1, -self.extra)


@cache
def run_in(game: Rewriting) -> Run:
    """Raises NotProved if the start has another form."""
    start = start_of(game)
    if start is ones(n):
        return Run(start, (), 1, 0, ())
    runs = game.start_formula.runs if isinstance(game.start_formula, Runs) else ()
    growing = [place for place, run in enumerate(runs) if free_variables(*run)]
    if start is not None and len(growing) == 1:
        (place,) = growing
        index, length = runs[place]
        base, extra = _as_n_plus(length)
        if index.op == "const" and base is n:
            return Run(start, _written_out(runs[:place]), index.label, extra, _written_out(runs[place + 1 :]))
    raise NotProved("the start is not a run of n equal terms beside a fixed few, such as (2,) * n + (3,)")


def _as_n_plus(length: Term) -> tuple[Term, int]:
    if length.op == "+" and length.args[0].op == "const":
        return length.args[1], length.args[0].label
    return split_offset(length)


def _written_out(runs: tuple[tuple[Term, Term], ...]) -> Position:
    return tuple(evaluate(index) for index, times in runs for _ in range(evaluate(times)))


@cache
def start_by_counts(game: Rewriting, position: Counted) -> Lemma:
    """That the start of a game on multisets is the position with its counts."""
    run = run_in(game)
    if run.start is ones(n):
        return position.start
    few = Counter(run.before + run.after)
    counts: Counts = {**few, run.repeated: n + (run.extra + few[run.repeated])}
    counted = position(counts)
    odd = difference(run.start, counted)
    return lemma("the start, by its counts", implies(n >= run.least, run.start == counted)).by(
        [same_counts(P=run.start, Q=counted), is_a_position(game, run.start)(), position.shape(counts, odd)],
        [count_append, count_copies],
        opaque=[difference, position.function, valid, ascending, copies],
    )
