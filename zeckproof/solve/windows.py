"""Every application of a game's rules to indices up to a bound, listed once so that compiled code can look it up."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.terms.syntax import split_offset

MOST_WINDOWS = 100_000


class Window(NamedTuple):
    """`rule` turns the indices `left` into the indices `right`."""

    rule: Rule
    left: Position
    right: Position


def top_index(game: Rewriting, total: int) -> int:
    """The largest index that a position of this total value can hold."""
    return max(game.sequence.indices_up_to(total), default=1)


@lru_cache(maxsize=256)
def windows_up_to(game: Rewriting, top: int) -> tuple[Window, ...] | None:
    """In the order of the rules. None if they are too many, or if one changes the value.

    While the value is kept, play from a total whose `top_index` is `top` meets no other window.
    """
    if sum(top ** len(rule.variables) for rule in game.rules) > MOST_WINDOWS:
        return None
    found = []
    for rule in game.rules:
        offsets = dict(split_offset(term) for term in rule.left)
        for values in product(*(range(1 - offsets[v], top + 1 - offsets[v]) for v in rule.variables)):
            left = rule.window(values)
            if min(left) >= 1 and max(left) <= top and (right := rule.rewrite(left)) is not None:
                if game.value(left) != game.value(right):
                    return None
                if max(right) <= top:
                    found.append(Window(rule, left, right))
    return tuple(found)
