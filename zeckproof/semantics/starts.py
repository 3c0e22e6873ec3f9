"""The start for n, as a term."""

from functools import cache

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.starts import COMPARED
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import Runs, Term
from zeckproof.semantics.lists import listed, n, ones


@cache
def start_of(game: Rewriting) -> Term | None:
    """The list that the game on n starts from. None if `start=` has no formula."""
    if game.starts is None:
        return ones(n)
    formula = game.start_formula
    if formula is None:
        return None
    if isinstance(formula, Runs):
        runs = formula.runs
        if not game.ordered and all(item.op == "const" for item, _ in runs):
            runs = tuple(sorted(runs, key=lambda run: run[0].label))
        formula = listed(Runs(runs))
    # Play sorts a multiset. Statements take the list as it stands, so it must be in that order already.
    as_played = all(evaluate(formula, {n: size}) == game.start(size) for size in range(1, COMPARED + 1))
    return formula if as_played else None
