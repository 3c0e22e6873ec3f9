"""The search for an opening that decides the winner of every large game.

Unfold the opening with n large, give each position a Boolean "the mover's side wins" for each way to take sides, and
leave the frontier free. Lines of play that meet after different numbers of moves can make an outcome impossible,
whatever happens later.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel import solvers
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.library.counted import Counts
from zeckproof.prover.proposals import searched_once
from zeckproof.prover.run_starts import run_in
from zeckproof.prover.winning import turned
from zeckproof.semantics.lists import n
from zeckproof.solve.players import Teams

MOST_BOOLEANS = 12_000

Seats = tuple[bool, ...]  # which players are in a team, counting from the one to move
Allies = tuple[bool, ...]  # which of the later players are on the mover's side


class OpeningPosition(NamedTuple):
    """A position of the opening: n − `spent` copies of the index of the start's run, and the other indices `rest`."""

    spent: int
    rest: Position


def first_position(game: Rewriting) -> OpeningPosition:
    """The start, if n is large."""
    run = run_in(game)
    few = run.before + run.after
    others = sorted(index for index in few if index != run.repeated)
    return OpeningPosition(-run.extra - few.count(run.repeated), tuple(others))


def counts_of(game: Rewriting, position: OpeningPosition) -> Counts:
    """The copies of each index, as terms in n."""
    return {run_in(game).repeated: n - position.spent, **Counter(position.rest)}


def least_n_for(game: Rewriting, position: OpeningPosition) -> int:
    """From this n on, the position has all the moves of `options_of`."""
    return position.spent + _options(game, position.rest)[1]


class Opening(NamedTuple):
    """The moves from `positions`, all made in the first `plies`, show who wins for every n ≥ `least`."""

    winner: int | None
    plies: int
    positions: tuple[OpeningPosition, ...]
    least: int
    contested: tuple[OpeningPosition, ...] = ()  # where it matters that at most one team can force a win


def allies_in(seats: Seats) -> Allies:
    return tuple(seat == seats[0] for seat in seats[1:])


def seatings(teams: Teams) -> list[Seats]:
    """Each team, with each player to move. The teams at the start come first."""
    players = sum(map(len, teams))
    first = [tuple(seat in team for seat in range(1, players + 1)) for team in teams]
    return list(dict.fromkeys(seats[k:] + seats[:k] for k in range(players) for seats in first))


def sides(teams: Teams) -> list[Allies]:
    return list(dict.fromkeys(map(allies_in, seatings(teams))))


def rivals(teams: Teams) -> Iterator[tuple[Seats, Seats]]:
    """Teams that share no player, unless one is just the other's opponents."""
    for one, other in combinations(seatings(teams), 2):
        if allies_in(one) != allies_in(other) and not any(a and b for a, b in zip(one, other, strict=True)):
            yield one, other


@cache
def _options(game: Rewriting, rest: Position) -> tuple[list[OpeningPosition], int]:
    """What each move makes of `rest` and plenty of the run's index; and how many copies are plenty."""
    x = run_in(game).repeated
    plenty = max((w.left.count(x) for rule in game.rules for w in rule.windows({x, *rest})), default=0)
    options = []
    for after in game.successors(game.position((x,) * plenty + rest)):
        others = tuple(index for index in after if index != x)
        options.append(OpeningPosition(plenty - after.count(x), others))
    return options, plenty


@searched_once
def find_opening(game: Rewriting, plies: int, teams: Teams, misere: bool = False) -> Opening:
    """The shortest opening that decides the winner. Raises NotProved if there is none within so many plies."""
    require_a_finite_opening(game)
    search = _Search(game, teams, misere)
    done = 0
    while done < plies and search.can_go_on:
        search.unfold()
        done += 1
        if opening := search.decided(done):
            return opening
    raise NotProved(f"the first {done} plies leave more than one outcome possible")


def require_a_finite_opening(game: Rewriting) -> None:
    if game.ordered:
        raise NotProved("in an ordered game a rule may apply at each of n places, so no finite opening serves every n")
    run_in(game)
    for rule in game.rules:
        if rule.is_unbounded:
            raise NotProved(f"rule {rule.name!r} takes any number of terms, so no finite opening serves every n")


def options_of(game: Rewriting, position: OpeningPosition) -> list[OpeningPosition]:
    """The positions one move away, if n is large."""
    return [OpeningPosition(position.spent + spent, rest) for spent, rest in _options(game, position.rest)[0]]


def _truth(value: bool) -> str:
    return "true" if value else "false"


class _Fact(NamedTuple):
    position: OpeningPosition
    about_its_moves: bool  # or else, that it has at most one winner


class _Search:
    """The opening so far, as a problem in Booleans for z3. Each fact has a switch, so z3 can say which it needed."""

    def __init__(self, game: Rewriting, teams: Teams, misere: bool) -> None:
        self._game = game
        self._misere = misere
        self._sides = sides(teams)
        self._rivals = list(rivals(teams))
        self._solver = solvers.z3_solver("", incremental=True)
        self._numbers: dict[OpeningPosition, int] = {}
        self._unfolded = 0  # the positions are unfolded in the order of their numbers
        self._facts: list[_Fact] = []
        self._switches: list[Any] = []
        self._script: list[str] = []  # what the solver has not yet been told
        outcomes: dict[int | None, str] = {}
        for team, seats in zip(teams, seatings(teams), strict=False):
            outcomes[team[0]] = self._forces(first_position(game), seats)
        outcomes[None] = f"(not (or {' '.join(outcomes.values())}))"
        for winner, holds in outcomes.items():
            self._script.append(f"(declare-const is{winner} Bool) (assert (= is{winner} {holds}))")
        self._winners = list(outcomes)

    @property
    def can_go_on(self) -> bool:
        return self._unfolded < len(self._numbers) <= MOST_BOOLEANS // len(self._sides)

    def unfold(self) -> None:
        """Add one ply."""
        import z3

        frontier = list(self._numbers)[self._unfolded :]
        self._unfolded = len(self._numbers)
        for position in frontier:
            self._state(_Fact(position, True), [self._by_its_moves(position, allies) for allies in self._sides])
        self._solver.from_string("".join(self._script))
        self._script.clear()
        self._switches += [z3.Bool(f"m{k}", self._solver.ctx) for k in range(len(self._switches), len(self._facts))]

    def decided(self, plies: int) -> Opening | None:
        """The part of the opening that leaves just one outcome possible, if it does."""
        import z3

        for winner in self._winners:
            otherwise = z3.Not(z3.Bool(f"is{winner}", self._solver.ctx))
            if solvers.z3_answer(self._solver, otherwise, *self._switches) == "unsat":
                core = {switch.get_id() for switch in self._solver.unsat_core()}
                used = [f for f, switch in zip(self._facts, self._switches, strict=True) if switch.get_id() in core]
                positions = tuple(fact.position for fact in used if fact.about_its_moves)
                contested = tuple(fact.position for fact in used if not fact.about_its_moves)
                needed = [least_n_for(self._game, p) for p in positions]
                least = max([run_in(self._game).least, *needed, *(p.spent for p in contested)])
                return Opening(winner, plies, positions, least, contested)
        return None

    def _wins(self, position: OpeningPosition, allies: Allies) -> str:
        """The Boolean that says that the mover's side wins."""
        if position not in self._numbers:
            number = self._numbers[position] = len(self._numbers)
            self._script += [f"(declare-const w{number}_{k} Bool)" for k in range(len(self._sides))]
            if self._rivals:
                both = [f"(and {self._forces(position, a)} {self._forces(position, b)})" for a, b in self._rivals]
                self._state(_Fact(position, False), [f"(not {each})" for each in both])
        return f"w{self._numbers[position]}_{self._sides.index(allies)}"

    def _forces(self, position: OpeningPosition, seats: Seats) -> str:
        return f"(= {self._wins(position, allies_in(seats))} {_truth(seats[0])})"

    def _by_its_moves(self, position: OpeningPosition, allies: Allies) -> str:
        """The mover's side wins if some move leaves the win to it; or with no move, if it has won."""
        options = options_of(self._game, position)
        good = [f"(= {self._wins(after, turned(allies))} {_truth(allies[0])})" for after in options]
        return f"(= {self._wins(position, allies)} (or false {' '.join(good) or _truth(self._misere or allies[-1])}))"

    def _state(self, fact: _Fact, formulas: list[str]) -> None:
        switch = f"m{len(self._facts)}"
        self._facts.append(fact)
        self._script.append(f"(declare-const {switch} Bool) (assert (=> {switch} (and true {' '.join(formulas)})))")
