"""The search for an opening that decides the winner of every large game.

Unfold the opening with n large, give each position a Boolean "the mover's side wins" for each way to take sides, and
leave the frontier free. Lines of play that meet after different numbers of moves can make an outcome impossible,
whatever happens later.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel import solvers
from zeckproof.semantics.winners import turned
from zeckproof.solve.players import Teams

MOST_BOOLEANS = 12_000

Seats = tuple[bool, ...]  # which players are in a team, counting from the one to move
Allies = tuple[bool, ...]  # which of the later players are on the mover's side


class Opened(NamedTuple):
    """A position of the opening: n − `spent` ones, then the larger indices `rest`."""

    spent: int
    rest: Position


START = Opened(0, ())


class Theft(NamedTuple):
    """The moves from `positions`, all made in the first `plies`, show who wins for every n ≥ `least`."""

    winner: int | None
    plies: int
    positions: tuple[Opened, ...]
    least: int
    contested: tuple[Opened, ...] = ()  # where it matters that at most one team can force a win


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
def _options(game: Rewriting, rest: Position) -> tuple[list[Opened], int]:
    """What each move makes of `rest` and plenty of ones; and how many ones are plenty."""
    plenty = max((w.left.count(1) for rule in game.rules for w in rule.windows({1, *rest})), default=0)
    later = game.successors((1,) * plenty + rest)
    return [Opened(plenty - after.count(1), after[after.count(1) :]) for after in later], plenty


def find_theft(game: Rewriting, plies: int, teams: Teams) -> Theft | int:
    """The shortest opening that decides the winner; or else the number of plies that were unfolded in vain."""
    import z3

    solver, ways, clashes = solvers.z3_solver("", incremental=True), sides(teams), list(rivals(teams))
    numbers: dict[Opened, int] = {}
    marks: dict[str, tuple[Opened, bool]] = {}  # each switches on a position's moves, or else its single winner
    script: list[str] = []

    def wins(position: Opened, allies: Allies) -> str:
        if position not in numbers:
            numbers[position] = len(numbers)
            script.extend(f"(declare-const w{numbers[position]}_{k} Bool)" for k in range(len(ways)))
            if clashes:
                state(position, False, [f"(not (and {forces(position, a)} {forces(position, b)}))" for a, b in clashes])
        return f"w{numbers[position]}_{ways.index(allies)}"

    def forces(position: Opened, seats: Seats) -> str:
        return f"(= {wins(position, allies_in(seats))} {str(seats[0]).lower()})"

    def state(position: Opened, moves: bool, facts: list[str]) -> None:
        marks[mark := f"m{len(marks)}"] = position, moves
        script.append(f"(declare-const {mark} Bool) (assert (=> {mark} (and true {' '.join(facts)})))")

    def outcome(position: Opened, allies: Allies) -> str:
        later = [Opened(position.spent + spent, rest) for spent, rest in _options(game, position.rest)[0]]
        good = [f"(= {wins(after, turned(allies))} {str(allies[0]).lower()})" for after in later]
        return f"(= {wins(position, allies)} (or false {' '.join(good) or str(allies[-1]).lower()}))"

    won: dict[int | None, str] = {
        team[0]: forces(START, seats) for team, seats in zip(teams, seatings(teams), strict=False)
    }
    outcomes: dict[int | None, str] = {**won, None: f"(not (or {' '.join(won.values())}))"}
    script += [f"(declare-const is{winner} Bool) (assert (= is{winner} {holds}))" for winner, holds in outcomes.items()]
    unfolded, assumed = 0, list[z3.BoolRef]()
    for ply in range(1, plies + 1):
        if len(numbers) * len(ways) > MOST_BOOLEANS or unfolded == len(numbers):
            return ply - 1
        for position in list(numbers)[unfolded : (unfolded := len(numbers))]:
            state(position, True, [outcome(position, allies) for allies in ways])
        solver.from_string("".join(script))
        script.clear()
        assumed += [z3.Bool(mark, solver.ctx) for mark in list(marks)[len(assumed) :]]
        for winner in outcomes:
            if solvers.z3_answer(solver, z3.Not(z3.Bool(f"is{winner}", solver.ctx)), *assumed).status == "unsat":
                core = {mark.get_id() for mark in solver.unsat_core()}
                used = [use for use, mark in zip(marks.values(), assumed, strict=True) if mark.get_id() in core]
                least = max(1, *(p.spent + (_options(game, p.rest)[1] if moves else 0) for p, moves in used))
                positions, contested = (tuple(p for p, moves in used if moves is kind) for kind in (True, False))
                return Theft(winner, ply, positions, least, contested)
    return plies
