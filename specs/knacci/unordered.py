"""The unordered (c, k)-nacci game once more, with k and c as variables. A position is an ascending list.

Nobody plays these definitions. membership.py says that at given k and c they are the game of game.py.
"""

from zeckproof.prelude import *

from .general import Row, in_the_family, rules


def unordered_rules(i: Term, j: Term, k: Term, c: Term) -> dict[str, Row]:
    """Those of the ordered game, less the switch."""
    return {name: row for name, row in rules(i, j, k, c).items() if name != "switch"}


def exchanges(row: Row, P: Term, Q: Term) -> Term:
    """P holds the rule's left side, and Q has its right side instead."""
    return row.when & has_terms(P, row.left) & (Q == after_exchange(P, row.left, row.to))


@define
def unordered_move(P: List, Q: List, k: Int, c: Int, *, i: Int, j: Int) -> Bool:
    """Q is one move from the multiset P."""
    return any_of(exchanges(row, P, Q) for row in unordered_rules(i, j, k, c).values())


mass = total("mass", lambda i: if_(i <= 1, 3, i + 3))  # every move lowers it, so every game ends
players = Players(unordered_move, mass, given=in_the_family)
