"""How long random games last: so many games of each length, or the exact chance of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt


@dataclass(frozen=True)
class Distribution:
    """`weights` has, for each length in ascending order, a number of games; or a chance, if `games` is None."""

    weights: Mapping[int, int] | Mapping[int, Fraction]
    games: int | None

    @property
    def mean(self) -> Fraction:
        return self._moment(1, Fraction(0))

    @property
    def sd(self) -> float:
        return sqrt(self._moment(2, self.mean))

    @property
    def skewness(self) -> float | None:
        """None if all games are equally long."""
        return float(self._moment(3, self.mean)) / sd**3 if (sd := self.sd) else None

    @property
    def first_player_wins(self) -> Fraction:
        """Whoever moves last wins, so these are the games of odd length."""
        return Fraction(sum(weight for length, weight in self.weights.items() if length % 2), self.games or 1)

    def _moment(self, power: int, about: Fraction) -> Fraction:
        return Fraction(sum(weight * (length - about) ** power for length, weight in self.weights.items())) / (
            self.games or 1
        )
