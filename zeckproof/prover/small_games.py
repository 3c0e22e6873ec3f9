"""Looking for a counterexample to a claim by playing small games."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, islice, permutations, product
from random import Random
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.evaluation import NoValue, evaluate_with
from zeckproof.kernel.terms import INT, LIST, TRUE, Term, free_variables, replaced, subterms, variable
from zeckproof.prover import reach
from zeckproof.prover.examples import CALLS, Values, memory, satisfies, value_of
from zeckproof.semantics.lists import end, length
from zeckproof.semantics.strategies import all_moves
from zeckproof.solve.walk import walk

POSITIONS = 60_000  # in all the games that are searched through
LARGEST_N = 60
TRIES = 100_000  # evaluations
WHOLE_GAMES = 400  # of them, where the claim needs more of a game than its end and its length

_last, _moves = variable("the last position", LIST), variable("the number of moves", INT)


class Trail(NamedTuple):
    """A game, held by its last position so that games which begin alike share their beginning."""

    last: Position
    before: "Trail | None" = None
    moves: int = 0

    def then(self, position: Position) -> "Trail":
        return Trail(position, self, self.moves + 1)

    def positions(self) -> tuple[Position, ...]:
        """Those after each move."""
        found, trail = [], self
        while trail.before is not None:
            found.append(trail.last)
            trail = trail.before
        return tuple(reversed(found))


def _trails(game: Rewriting, start: Position, budget: int) -> list[Trail]:
    """A shortest game to each position, as far as the budget goes. Then, if that is all of them, a longest."""
    found = walk(start, lambda position: game.successors(position) if len(position) <= len(start) + 40 else [], budget)
    shortest: dict[Position, Trail] = {}
    for position, earlier in found.came_from.items():
        shortest[position] = Trail(position) if earlier is None else shortest[earlier].then(position)
    longest = dict(shortest)
    if found.is_complete and not found.cycle():
        for position in reversed(found.label(len)):  # each before those that it leads to
            for option in found.options[position]:
                if longest[option].moves <= longest[position].moves:
                    longest[option] = longest[position].then(option)
    longer = [trail for position, trail in longest.items() if trail is not shortest[position]]
    return [*shortest.values(), *longer]


def _games(game: Rewriting, starts: Mapping[int, Position]) -> Iterator[tuple[int, Trail]]:
    """Games to every position while the budget lasts, from the least n up. Then one random game for each n."""
    budget = POSITIONS
    for size, start in starts.items():
        if budget > 0:
            trails = _trails(game, start, budget)
            budget -= len({trail.last for trail in trails})
            yield from ((size, trail) for trail in trails)
        else:
            trail, rng = Trail(start), Random(size)
            while trail.moves < 2000 and len(trail.last) < 200 and (options := game.successors(trail.last)):
                trail = trail.then(rng.choice(options))
                yield size, trail


def _positions(game: Rewriting) -> Iterator[Position]:
    if not game.ordered:
        held = sorted(reach.mentioned(game) or range(1, 5))
        yield from islice((p for size in range(200) for p in combinations_with_replacement(held, size)), 3000)
    starts = {size: game.start(size) for size in range(1, 13)}
    yield from dict.fromkeys(trail.last for _, trail in islice(_games(game, starts), 3000))


class _Trials(NamedTuple):
    """Values from real play for some of a statement's variables."""

    given: set[Term]
    cases: Iterator[tuple[Values, Trail | None]]
    quick: Term  # the statement, in a form that is quicker to evaluate on these
    most: int = TRIES
    game: Term | None = None  # the variable that a trail stands for


def _of_games(game: Rewriting, statement: Term, plays: Term) -> _Trials | None:
    """For a statement with the premise `plays(start, G)`, where the start is a variable or depends on n alone."""
    start, G = plays.args
    if len(free_variables(start)) != 1:
        return None
    (size,) = free_variables(start)
    sizes = range(1, LARGEST_N + 1)
    if size.sort == INT:
        starts = {k: value_of(start, {size: k}) for k in sizes}
    elif start is size:
        starts = {k: game.start(k) for k in sizes}
    else:
        return None

    def cases() -> Iterator[tuple[Values, Trail]]:
        for k, trail in _games(game, starts):
            yield {size: k if size.sort == INT else starts[k], _last: trail.last, _moves: trail.moves}, trail

    quick = replaced(statement, {plays: TRUE, end(start, G): _last, length(G): _moves})
    return _Trials({G, size}, cases(), quick, WHOLE_GAMES if G in set(free_variables(quick)) else TRIES, G)


def _trials_for(game: Rewriting, statement: Term) -> _Trials | None:
    moves, parts = all_moves(game), subterms(statement)
    for part in parts:
        if part.label is moves.plays and part.args[1].op == "var":
            return _of_games(game, statement, part)
    lists = [v for v in free_variables(statement) if v.sort == LIST]
    if len(lists) == 1:
        return _Trials(set(lists), (({lists[0]: position}, None) for position in _positions(game)), statement)
    for before, after in permutations(lists) if len(lists) == 2 else ():
        if moves.move(before, after) in set(parts):
            pairs = ((position, option) for position in _positions(game) for option in game.successors(position))
            return _Trials(set(lists), (({before: p, after: q}, None) for p, q in pairs), statement)
    return _Trials(set(), iter([({}, None)]), statement, 400)


def counterexample(game: Rewriting, statement: Term) -> Values | None:
    """Values, taken from real games, at which the statement evaluates to false."""
    trials = _trials_for(game, statement)
    if trials is None:
        return None
    unknowns = free_variables(statement)
    others = [v for v in unknowns if v not in trials.given]
    if len(others) > 2 or any(v.sort != INT for v in others):
        return None
    small = range(30) if not trials.given and len(others) < 2 else range(8)
    choices = [dict(zip(others, numbers, strict=True)) for numbers in product(small, repeat=len(others))]
    cases = ((values | choice, trail) for values, trail in trials.cases for choice in choices)
    known, failures = memory(), 0
    for values, trail in islice(cases, trials.most):
        if len(known) >= 200_000:
            known = memory()
        known[()] = CALLS
        try:
            if trials.most == WHOLE_GAMES:
                values |= _whole(trials, trail)
            if not evaluate_with(known, trials.quick, values):
                values |= _whole(trials, trail)
                if satisfies(~statement, values, calls=100 * CALLS):
                    return {v: values[v] for v in unknowns}
        except NoValue:
            failures += 1
            if failures > 5:
                return None
    return None


def _whole(trials: _Trials, trail: Trail | None) -> Values:
    """The game written out, which takes time."""
    return {} if trials.game is None or trail is None else {trials.game: trail.positions()}
