"""Who wins a game whose moves are a definition of the spec's own, such as a whole family of games at once."""

from collections.abc import Callable

from zeckproof.errors import SpecError
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, LIST, TRUE, Like, Term, free_variables, implies, lift
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.prover.players import Rules, Turntaking
from zeckproof.prover.spare_moves.long_runs import InARun, from_a_run, nobody_wins_with_a_run
from zeckproof.semantics.lists import P, Q, copies
from zeckproof.semantics.play import Turn
from zeckproof.semantics.players import Forcing, read_table
from zeckproof.semantics.statements import filled

RESERVED = {"a", "p", "s", "t", "m", "n", "w", "x", "wait"}  # the integer variables of the lemmas


class Players:
    """The game of `move(P, Q, …)`, whose further parameters are integer constants that meet `given`.

    `shrinks` is the lemma that a move lowers `size(P)` and leaves it at least 0. Give its proof with `.by(...)`.
    Two more lemmas come with it. `by_a_move` says that a move to a lost Q wins. `has_a_best_move` says that from a won
    P, `best_move(P)` is a move to a lost position.

    >>> from zeckproof.logic import Bool, List, define, empty, length, length_nonnegative, ones, tail
    >>> @define
    ... def move(P: List, Q: List) -> Bool:
    ...     return ~empty(P) & (Q == tail(P))
    >>> players = Players(move, length)
    >>> _ = players.shrinks.by(length_nonnegative).theorem()
    >>> players.forces(ones(4), 1, 3)
    forces(ones(4), [1], 1, 3)
    """

    def __init__(self, move: Function, size: Callable[[Term], Like], *, given: Term = TRUE) -> None:
        self._constants = constants = _constants_of(move)
        measure = filled(size, P)
        given = lift(given, BOOL)
        for stray in {*free_variables(given), *free_variables(filled(size, lift([], LIST)))} - set(constants):
            raise SpecError(f"{stray} is no constant of the game: make it a parameter of {move.name}")
        moves = move(P, Q, *constants)
        legal = given & moves
        smaller = filled(size, Q)
        self.shrinks = lemma(
            f"a {move.name} makes the position smaller", implies(legal, (smaller >= 0) & (smaller < measure))
        )
        because = [self.shrinks()]
        has_move = Function("has_move", (P, *constants), BOOL, lambda: moves, (Q,), about="P has a move.")
        can_move = has_move(P, *constants)
        self._forcing = Forcing(legal, can_move, measure, because, constants=constants)
        self._wins = Turn((P, *constants), (Q,), legal, (Q, *constants)).wins(measure, because)
        step = [self.shrinks(), witnessed(has_move)()]
        some_option = has_move.witnesses[0](P, *constants)
        rules = Rules(given, moves, can_move, some_option, measure, step, unfold(can_move))
        self._turns = Turntaking(self._forcing, rules)

        best = self.best_move(P)
        self.by_a_move: Lemma = lemma("a move to a lost position wins", implies(legal & ~self.wins(Q), self.wins(P)))
        self.by_a_move.by(witnessed(self._wins)(), depth=0)
        self.has_a_best_move: Lemma = lemma(
            "a won position has a move to a lost one",
            implies(self.wins(P), move(P, best, *constants) & ~self.wins(best)),
        ).by(unfold(self.wins(P)), depth=0)

    def wins(self, position: Like) -> Term:
        """That of two players, the one to move can force a win."""
        return self._wins(position, *self._constants)

    def best_move(self, position: Like) -> Term:
        """The position after a winning move, if there is one."""
        return self._wins.witnesses[0](position, *self._constants)

    def forces(self, position: Like, team: Like, players: Like, *, to_move: Like = 1) -> Term:
        """That the team, a list of players or one player, can force a win against the rest."""
        return self._forcing.forces(position, *read_table(team, players, to_move))

    def by_a_spare_move(
        self,
        start: Term,
        *,
        spare: tuple[Like, Like, Like],
        first: tuple[Like, Like],
        most_taken: Like,
        are_moves: Hint,
        takes_few: Hint,
    ) -> Hint:
        """A hint that among p ≥ 3 players no player a can force a win from `start`, a long enough run of one index.

        With `spare` (r, Y, Z), r copies become the list Y, which becomes Z, or they become Z at once. With `first`
        (f, R), f copies become R. The hint `are_moves` shows those four moves between any lists A and B, and
        `takes_few` that a move from P to Q `takes_at_most` so many copies. The run needs 2r + most_taken + f − 1.

        `takes_at_most(P, Q, x, w)` says that P is A, L, B and Q is A, R, B, for some lists of which L holds at most w
        copies of x. The lemma `takes_further_on` carries that past a common first term.
        """
        if not isinstance(start, Term) or start.label is not copies:
            raise SpecError("a spare move is found in a run of one index: give a start such as ones(n)")
        moves = InARun(start.args[1], *spare, *first, most_taken)
        return from_a_run(nobody_wins_with_a_run(self._turns, moves, are_moves, takes_few), start, start)


def _constants_of(move: Function) -> tuple[Term, ...]:
    sorts = [parameter.sort for parameter in move.params] if isinstance(move, Function) else []
    if sorts[:2] != [LIST, LIST] or any(sort != INT for sort in sorts[2:]) or move.sort != BOOL:
        raise SpecError("Players takes a definition such as move(P: List, Q: List, k: Int) -> Bool")
    for constant in move.params[2:]:
        if constant.label in RESERVED:
            raise SpecError(f"Players needs the name {constant.label}: rename that parameter of {move.name}")
    return move.params[2:]
