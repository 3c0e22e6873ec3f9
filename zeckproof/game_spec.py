"""The claims side of a game: its vocabulary, and the standard claims that every game gets."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from zeckproof.checks.proofs import Proof
from zeckproof.errors import SpecError
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.games.strategies import Strategy
from zeckproof.logic.lemmas import Lemma
from zeckproof.logic.lists import G, P, Q, n
from zeckproof.logic.vocabulary import Vocabulary
from zeckproof.spec import Spec
from zeckproof.terms.syntax import Term


class GameSpec(Spec):
    def __init__(
        self,
        name: str,
        sequence: Recurrence,
        *,
        rules: Sequence[Rule],
        ordered: bool = True,
        start: Callable[[int], Sequence[int]] | None = None,
    ) -> None:
        super().__init__(name)
        if start is not None and not callable(start):
            raise SpecError("start= takes a function from n to a tuple of indices, such as F.greedy")
        self.rewriting = Rewriting(sequence, tuple(rules) if isinstance(rules, Sequence) else (rules,), bool(ordered))
        self.sequence, self.rules, self.ordered = sequence, self.rewriting.rules, self.rewriting.ordered
        self.starts_from_ones = start is None
        self.strategies: dict[str, Strategy] = {}
        self._start = start

    def start(self, n: int) -> Position:
        """The position that the game on n starts from."""
        given = (1,) * n if self._start is None else self._start(n)
        if not isinstance(given, Sequence) or not all(type(k) is int and k >= 1 for k in given):
            raise SpecError(f"start({n}) gave {given!r}: return a tuple of indices, each at least 1")
        return self.rewriting.position(given)

    @cached_property
    def logic(self) -> Vocabulary:
        """The game's moves as formulas, for statements and proofs."""
        return Vocabulary(self.rewriting)

    def _proof(self, stated: Lemma) -> Proof:
        return Proof(stated, self.rewriting, self._guesses)

    def _guesses(self) -> Iterator[dict[Term, Any]]:
        """Real moves and games, as likely values for the usual variables P, Q, G and n."""
        starts = [(1,) * size for size in range(1, 13)]
        windows = [w for rule in self.rules for w in islice(rule.telling_windows(), 40)]
        for start in map(self.rewriting.position, [*starts, *windows]):
            for pick in (0, -1):
                game = [start]
                while len(game) < 100 and len(game[-1]) < 100 and (options := self.rewriting.successors(game[-1])):
                    game.append(options[pick])
                yield {P: start, Q: game[:2][-1], G: tuple(game[1:]), n: len(start)}
