"""The start for n, as a formula."""

from functools import cache
from typing import Any

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import LIST, Runs, Term, free_variables, lift
from zeckproof.semantics.lists import listed, n, ones

COMPARED = 120  # the formula must give the start that is played, for each n up to this


@cache
def start_of(game: Rewriting) -> Term | None:
    """What the game's `start=` gives when it is called with the variable n. None if it needs a number."""
    if game.starts is None:
        return ones(n)
    starts: Any = game.starts
    try:
        written = starts(n)
        if not isinstance(written, Term):
            runs = Runs.of(written).runs
            if not game.ordered and all(item.op == "const" for item, _ in runs):
                runs = tuple(sorted(runs, key=lambda run: run[0].label))
            written = listed(Runs(runs))
        alone = all(v is n for v in free_variables(written))
        played = all(evaluate(written, {n: size}) == game.start(size) for size in range(1, COMPARED + 1))
        return lift(written, LIST) if alone and played else None
    except Exception:
        return None
