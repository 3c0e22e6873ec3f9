"""Establish, for one game and one total, what the sweep rests on: every move keeps the value and raises the rank."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from zeckproof.errors import SpecError, TooLarge
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Window
from zeckproof.solve.sweep.lists import Lists
from zeckproof.solve.sweep.multisets import Multisets
from zeckproof.solve.sweep.ranking import Ranking, Unserved

LARGEST_TOTAL = 2000
MOST_WINDOWS = 20_000
MOST_LEVELS = 200


@lru_cache(maxsize=8)
def ranking_of(game: Rewriting, total: int) -> Ranking:
    """Raises Unserved, and names the rule and the move in the way, unless the conditions hold."""
    if not game.is_plain:
        raise Unserved("it is for rules with no repeat and no last resort")
    if not 0 < total <= LARGEST_TOTAL:
        raise Unserved(f"it is for positions of value 1 to {LARGEST_TOTAL:,}")
    try:
        values = {index: game.sequence(index) for index in game.sequence.indices_up_to(total)}
        windows = list(_windows(game, values, total))
    except (SpecError, TooLarge) as fault:  # it may lie in positions that play never reaches
        raise Unserved(str(fault)) from None
    rewrites = {(window.left, window.right) for window in windows}
    rising = [window for window in windows if window.right[::-1] > window.left[::-1]]
    others = [window for window in windows if window.right[::-1] <= window.left[::-1]]
    for window in (window for window in others if game.ordered or window.left == window.right):
        raise Unserved(_fault(game, window, "does not raise the rank (read from the right)"))
    if game.ordered:
        return Lists(total, values, rewrites)
    if rising and others:
        up, down = _fault(game, rising[0], "raises the rank"), _fault(game, others[0], "lowers it")
        raise Unserved(f"{up}, but {down}")
    if len(values) > MOST_LEVELS:
        raise Unserved(f"more than {MOST_LEVELS} terms of {game.sequence.name} fit in the value")
    return Multisets(total, values, rewrites, not others)


def _windows(game: Rewriting, values: Mapping[int, int], total: int) -> Iterator[Window]:
    """Every way to apply a rule within the total. A multiset's sides are in ascending order."""
    tried = 0
    for rule in game.rules:
        for left in rule.fillings(values, total):
            if (tried := tried + 1) > MOST_WINDOWS:
                raise Unserved(f"the rules' left sides can be filled in more than {MOST_WINDOWS:,} ways")
            if (right := rule.rewrite(left)) is None:
                continue
            window = Window(rule, game.position(left), game.position(right))
            if not set(right) <= values.keys() or game.value(right) != game.value(left):
                raise Unserved(_fault(game, window, "changes the value"))
            yield window


def _fault(game: Rewriting, window: Window, does: str) -> str:
    return f"{window.rule.name!r} {does} in {game.show(window.left)} → {game.show(window.right)}"
