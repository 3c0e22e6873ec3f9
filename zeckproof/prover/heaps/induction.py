"""The induction that finds the lost positions of any game, once they have been guessed.

No move links two guessed positions, and every other position has a move to one. In misère play the second is only about
positions that have a move, and each guessed position must have one. By induction on the measure, the guess is right.
"""

from collections.abc import Sequence
from functools import cache

from zeckproof.games.heaps import Heaps
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, Term, implies
from zeckproof.prover.heaps.measures import falls
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.semantics.heaps import Measure, Move, formulas_of


def move_behind(game: Heaps, function: Function) -> dict[Term, Term]:
    """For a function such as `can_move`, which says that there is a move of some sort: that move, if there is one."""
    found = [witness(*game.heaps) for witness in function.witnesses]
    return dict(zip(formulas_of(game).choice, found, strict=True))


@cache
def stays(game: Heaps) -> Lemma:
    logic = formulas_of(game)
    stated = lemma("a move leaves a position", implies(logic.is_legal, game.at(game.allowed, logic.after)))
    return stated.by(unfold(logic.is_legal), depth=0)


class Induction:
    """The three statements, for an argument to prove, and the theorem that follows from them."""

    def __init__(self, game: Heaps, measure: Measure, lost: Term) -> None:
        self.game, self.measure, self.lost = game, measure, lost
        self.logic = logic = formulas_of(game)
        self.lost_after = game.at(lost, logic.after)
        self.escapes = Function(
            "escapes",
            game.heaps,
            BOOL,
            lambda: logic.is_legal & self.lost_after,
            logic.choice,
            about="Some move leads to one of the positions that are said to be lost.",
        )
        self.can_move = logic.can_move(*game.heaps)
        movable = game.allowed & self.can_move if game.misere else game.allowed
        self.no_link = lemma("no move links two lost positions", implies(logic.is_legal & lost, ~self.lost_after))
        self.way_in = lemma(
            "every other position has a move to a lost one", implies(movable & ~lost, self.escapes(*game.heaps))
        )
        self.not_over = lemma("a lost position has a move", implies(game.allowed & lost, self.can_move))

    def made(self, move: Move, shows: Function) -> Hint:
        """Hints: if the move is legal, and leads where `shows` asks, it is a witness of that."""
        choice = (*move.after, *move.chosen)
        at = dict(zip(self.logic.choice, choice, strict=True))
        return witnessed(shows).at(at), unfold(self.logic.legal(*self.game.heaps, *choice))

    def some_move(self) -> Hint:
        """Hints: what `can_move` says."""
        witnesses = move_behind(self.game, self.logic.can_move).values()
        return unfold(self.can_move, self.logic.legal(*self.game.heaps, *witnesses))

    def one_wins(self, moves: Sequence[Move], why: Hint) -> Lemma:
        """`why` shows that from any other position that has a move, one of the moves leads to a guessed one."""
        game, logic = self.game, self.logic
        there = [self.theorem().at(dict(zip(game.heaps, move.after, strict=True))) for move in moves]
        legal = [logic.legal(*game.heaps, *move.after, *move.chosen) for move in moves]
        stated = lemma("one of these moves wins", logic.one_wins(self.measure, moves))
        return stated.by(why, self.theorem()(), there, unfold(*legal), depth=0)

    @cache
    def theorem(self) -> Lemma:
        game, logic = self.game, self.logic
        wins = logic.wins(self.measure)
        best, escape = move_behind(game, wins), move_behind(game, self.escapes)
        hints = [
            unfold(wins(*game.heaps), self.escapes(*game.heaps)),
            self.no_link.at(best),
            self.way_in(),
            witnessed(wins).at(escape),
            [fact.at(move) for move in (best, escape) for fact in (falls(game, self.measure), stays(game))],
            [self.not_over()] if game.misere else [],
        ]
        pairs = list(zip(game.heaps, logic.after, strict=True))
        cases = [{heap: move[after] for heap, after in pairs} for move in (best, escape)]
        stated = lemma("the lost positions", logic.lost_exactly(self.measure, self.lost))
        return stated.by(hints, induct=self.measure, cases=cases, depth=0)
