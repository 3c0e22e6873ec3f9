"""From the steps of a search to hints for the kernel: on lists by computing, and on multisets by their counts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Generic

from zeckproof.games.rules import Position
from zeckproof.kernel.terms import LIST, Term, all_of, any_of, implies, lift
from zeckproof.prover.by_counts import by_counts
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.library.counted import Counts
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.players import Turntaking
from zeckproof.prover.spare_moves.blocking import Place, Step
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import Q, valid


class Board(ABC, Generic[Place]):
    @abstractmethod
    def term(self, position: Place) -> Term: ...

    @abstractmethod
    def facts(self, start: Place, moves: Sequence[tuple[Place, Place]], stuck: Sequence[Place]) -> Hint:
        """That the start is valid, that these are moves, and that these positions have none."""

    @abstractmethod
    def among_the_options(self, position: Place, after: Term) -> Hint:
        """That if `after` is one move from the position, it is one of its options."""

    def hints(self, turns: Turntaking, start: Place, steps: Iterable[Step[Place]]) -> Iterator[Hint]:
        """That player a cannot force a win from the start."""
        moves: list[tuple[Place, Place]] = []
        stuck: list[Place] = []
        yield turns.at_the_start(P=self.term(start))
        for position, wait, kind, options in steps:
            here = self.term(position)
            later = [self.term(after) for after in options]
            if kind == "over":
                stuck.append(position)
                yield turns.game_over(P=here, wait=wait.term)
                continue
            moves.append((position, options[0]))
            if kind == "opponent":
                yield turns.opponent_moves(P=here, Q=later[0], wait=wait.term)
            elif kind == "spare":
                moves += [(options[0], options[1]), (position, options[1])]
                yield turns.spare_move(P=here, Q=later[0], R=later[1], wait=wait.term)
            else:
                yield turns.own_move(P=here), turns.moved(P=here, Q=later[0])
                yield self.among_the_options(position, turns.choice(here))
        yield self.facts(start, moves, stuck)


class OnLists(Board[Position]):
    def __init__(self, logic: Vocabulary) -> None:
        self._logic = logic

    def term(self, position: Position) -> Term:
        return lift(position, LIST)

    def facts(self, start: Position, moves: Sequence[tuple[Position, Position]], stuck: Sequence[Position]) -> Hint:
        computed = [valid(start)]
        computed += [self._logic.move(before, after) for before, after in dict.fromkeys(moves)]
        computed += [~self._logic.can_move(position) for position in dict.fromkeys(stuck)]
        return lemma("the moves that are played", all_of(computed)).by_evaluation()()

    def among_the_options(self, position: Position, after: Term) -> Hint:
        return _options_listed(self._logic, position)(Q=after)


@cache
def _options_listed(logic: Vocabulary, position: Position) -> Lemma:
    listed = any_of(Q == lift(after, LIST) for after in logic.game.successors(position))
    return lemma("the options of a position", implies(logic.move(position, Q), listed))


class OnCounts(Board[Place]):
    """`counts` gives the copies of each index in a position. `positions` are all that the steps mention."""

    def __init__(self, moves: MultisetPlay, counts: Callable[[Place], Counts], positions: Iterable[Place]) -> None:
        highest = max(index for position in positions for index in counts(position))
        self._moves, self._counts = moves, counts
        self._by_counts = by_counts(moves, frozenset(range(1, highest + 1)))
        self.position = self._by_counts.position

    def term(self, position: Place) -> Term:
        return self.position(self._counts(position))

    def facts(self, start: Place, moves: Sequence[tuple[Place, Place]], stuck: Sequence[Place]) -> Hint:
        hints: list[Hint] = [self.position.shape(self._counts(start), 1)]
        hints += [self.among_the_options(before, self.term(after)) for before, after in moves]
        for position in stuck:
            here = self.term(position)
            hints += [self._moves.has_move(P=here), self.among_the_options(position, self._moves.next(here))]
        return hints

    def among_the_options(self, position: Place, after: Term) -> Hint:
        return self._by_counts.listed.at({**self.position.values(self._counts(position)), Q: after})
