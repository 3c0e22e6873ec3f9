"""Establish, for one game and one total, what the sweep rests on: every move keeps the value and raises the rank.

A last resort need not raise the rank. The few positions that come to one are solved by search, before the sweep.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice

from zeckproof.errors import SpecError, TooLarge
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Repeating, Rule, Window
from zeckproof.solve import reference
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep.lists import Lists
from zeckproof.solve.sweep.multisets import Multisets
from zeckproof.solve.sweep.ranking import Ranking, Unserved

LARGEST_TOTAL = 2000
MOST_WINDOWS = 20_000
MOST_LEVELS = 200
MOST_STUCK, MOST_SEARCHED = 20_000, 200_000  # positions with no ordinary move, and those that they lead to


@lru_cache(maxsize=8)
def ranking_of(game: Rewriting, total: int) -> Ranking:
    """Raises Unserved, and names the rule and the move in the way, unless the conditions hold."""
    if not 0 < total <= LARGEST_TOTAL:
        raise Unserved(f"it is for positions of value 1 to {LARGEST_TOTAL:,}")
    try:
        values = {index: game.sequence(index) for index in game.sequence.indices_up_to(total)}
        windows = [window for window in _windows(game, values, total) if not window.rule.last_resort]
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

    def worth(side: Position) -> int:
        return sum(map(values.__getitem__, side)) if values.keys() >= set(side) else total + 1

    for tried, window in enumerate(window for rule in game.rules for window in _instances(rule, values, total)):
        if tried == MOST_WINDOWS:
            raise Unserved(f"the rules' left sides can be filled in more than {MOST_WINDOWS:,} ways")
        if window and (taken := worth(window.left)) <= total:
            window = Window(window.rule, game.position(window.left), game.position(window.right))
            if worth(window.right) != taken:
                raise Unserved(_fault(game, window, "changes the value"))
            yield window


def _instances(rule: Rule, values: Mapping[int, int], total: int) -> Iterator[Window | None]:
    if isinstance(rule, Repeating):
        yield from map(rule.at, rule.values_within({index: total // value for index, value in values.items()}))
    else:
        for left in rule._fillings(values, total):
            yield None if (right := rule.rewrite(left)) is None else Window(rule, left, right)


@lru_cache(maxsize=8)
def last_resorts(game: Rewriting, ranking: Ranking, measure: Measure) -> tuple[list[Position], dict[Position, int]]:
    """The positions whose only moves are last resorts, and the labels of all that they lead to, found by search."""
    if game.ordinary == game.rules:
        return [], {}
    stuck = list(islice(ranking.without(left for left, _ in ranking.rewrites), MOST_STUCK + 1))
    if len(stuck) > MOST_STUCK:
        raise Unserved(f"more than {MOST_STUCK:,} positions have no move but perhaps a last resort")
    resorting, left = [position for position in stuck if game.successors(position)], iter(range(MOST_SEARCHED))

    def moves(position: Position) -> list[Position]:
        if next(left, None) is None:
            raise Unserved(f"the last resorts lead to more than {MOST_SEARCHED:,} positions")
        return game.successors(position) if position else resorting  # the empty position stands before them all

    try:
        return resorting, reference.label((), moves, reference.RULES[measure])
    except reference.Cycle as cycle:  # it may lie in positions that play never reaches
        raise Unserved(str(reference.Cycle(cycle.positions, game.show))) from None


def _fault(game: Rewriting, window: Window, does: str) -> str:
    return f"{window.rule.name!r} {does} in {game.show(window.left)} → {game.show(window.right)}"
