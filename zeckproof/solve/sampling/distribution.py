"""How long random games last: so many games of each length, or the exact chance of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from zeckproof.notation.tables import View, Viewed, cut_in_the_middle
from zeckproof.notation.words import counted

MOST_LISTED = 12  # lengths, at a prompt


@dataclass(frozen=True, repr=False)
class Distribution(Viewed):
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

    def _view(self) -> View:
        games = "Random play, exactly" if self.games is None else counted(self.games, "random game")
        caption = f"{games}: {float(self.mean):.4g} moves on average, with standard deviation {self.sd:.3g}. "
        caption += f"Player 1 wins {float(self.first_player_wins):.1%}."
        column = "games" if self.games else "chance"
        rows = [{"length": length, column: weight} for length, weight in self.weights.items()]
        return View(caption, cut_in_the_middle(rows, MOST_LISTED))
