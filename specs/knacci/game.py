"""The (c, k)-nacci games. Each term is c times the sum of the k before it: Fibonacci is k = 2, c = 1."""

from functools import cache
from typing import NamedTuple

from zeckproof import Game, Recurrence, Rule, anywhere, indices, leftmost, rightmost, rule

from ..ordered.game import switch

MEMBERS = ((3, 1), (4, 1), (5, 1), (2, 2), (3, 2), (2, 3), (3, 3))  # the (k, c) that the spec `knacci` holds

(i,) = indices("i")


class Family(NamedTuple):
    """The sequence and the rules that an ordered game shares with its unordered twin."""

    k: int
    c: int
    S: Recurrence
    merge: Rule
    merges_from_the_start: tuple[Rule, ...]
    carry_ones: Rule
    carries_and_splits: tuple[Rule, ...]

    @property
    def rules(self) -> list[Rule]:
        return [self.merge, *self.merges_from_the_start, self.carry_ones, *self.carries_and_splits]


@cache
def family(k: int, c: int) -> Family:
    first = [(c + 1) ** power for power in range(k)]  # S(i + 1) = c·(S(1) + … + S(i)) + 1 for i < k
    S = Recurrence("S", first=first, coefficients=[c] * k)

    merge = rule("merge", [i + step for step in range(k) for _ in range(c)], to=(i + k,))
    merges_from_the_start = [
        rule(f"merge from the start to {top}", [1, *sorted([*range(1, top + 1)] * c)], to=(top + 1,))
        for top in range(2, k)
    ]
    carry_ones = rule("carry ones", [1] * (c + 1), to=(2,))
    carry = [rule("carry", [i] * (c + 1), to=(i + 1,), when=(1 < i) & (i < k))] if k > 2 else []
    split_at_k = rule("split at k", [k] * (c + 1), to=(1, k + 1))
    split = rule("split", [i] * (c + 1), to=[*[i - k] * c, i + 1], when=i > k)
    return Family(k, c, S, merge, tuple(merges_from_the_start), carry_ones, (*carry, split_at_k, split))


def spelt(stem: str, k: int, c: int) -> str:
    return f"{stem}:k={k}" + (f",c={c}" if c > 1 else "")


def unordered_game(k: int, c: int) -> Game:
    """The game of arXiv:1809.04883, on a multiset."""
    game = Game(spelt("classical", k, c), family(k, c).S, ordered=False, rules=family(k, c).rules)
    game.title = f"The unordered game with k = {k}, c = {c}"
    return game


def ordered_game(k: int, c: int) -> Game:
    """A rule's left side must stand side by side in the order written, and neighbours out of order may be switched."""
    f = family(k, c)
    game = Game(spelt("ordered", k, c), f.S, ordered=True, rules=[*f.rules, switch])
    game.title = f"The ordered game with k = {k}, c = {c}"
    game.strategy(
        "long",
        anywhere(switch),
        leftmost(f.carry_ones),
        rightmost(*f.carries_and_splits),
        leftmost(f.merge, *f.merges_from_the_start),
    )
    *carry, split_at_k, split = f.carries_and_splits
    game.strategy(
        "left-carry",  # the LGS itself at k = 2, where only ones carry
        anywhere(switch),
        leftmost(f.carry_ones),
        rightmost(split_at_k, split),
        *map(leftmost, carry),
        leftmost(f.merge, *f.merges_from_the_start),
    )
    return game
