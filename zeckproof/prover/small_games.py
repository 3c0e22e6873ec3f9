"""Looking for a counterexample to a claim by playing small games."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, islice, pairwise, product
from random import Random
from typing import Any

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.evaluation import NoValue, evaluate_with
from zeckproof.kernel.terms import INT, LIST, TRUE, Term, free_variables, subterms, variable
from zeckproof.prover import reach
from zeckproof.prover.examples import CALLS, Values, memory, satisfies, value_of
from zeckproof.prover.matching import replaced
from zeckproof.semantics.lists import end, length
from zeckproof.semantics.strategies import all_moves
from zeckproof.solve import reference

POSITIONS = 60_000  # in all the games that are searched through
LARGEST_N = 60
TRIES = 100_000  # evaluations
WHOLE_GAMES = 400  # of them, where the claim needs more of a game than its end and its length

_last, _moves = variable("the last position", LIST), variable("the number of moves", INT)

Trail = tuple[Position, "Trail | None", int]  # a position, the game before it, and the number of moves


def _trails(game: Rewriting, start: Position, budget: int) -> list[Trail]:
    """A shortest game to each position, as far as the budget goes. Then, if that is all of them, a longest."""
    shortest: dict[Position, Trail] = {start: (start, None, 0)}
    queue, after = [start], dict[Position, list[Position]]()
    for position in islice(queue, budget):
        after[position] = game.successors(position) if len(position) <= len(start) + 40 else []
        queue += (new := [option for option in after[position] if option not in shortest])
        shortest |= {option: (option, shortest[position], shortest[position][2] + 1) for option in new}
    longest = dict(shortest)
    try:
        for position in reversed(reference.label(start, after.__getitem__, len)):
            moves = longest[position][2] + 1
            longest |= {p: (p, longest[position], moves) for p in after[position] if longest[p][2] < moves}
    except (KeyError, reference.Cycle):
        pass
    return [*shortest.values(), *(trail for position, trail in longest.items() if trail is not shortest[position])]


def _games(game: Rewriting, start: Mapping[int, Position]) -> Iterator[tuple[int, Trail]]:
    """Every position while the budget lasts, from the least n up. Then one random game for each n."""
    budget = POSITIONS
    for size, position in start.items():
        if budget > 0:
            trails = _trails(game, position, budget)
            budget -= len({trail[0] for trail in trails})
            yield from ((size, trail) for trail in trails)
        else:
            trail: Trail = (position, None, 0)
            rng = Random(size)
            while trail[2] < 2000 and len(trail[0]) < 200 and (options := game.successors(trail[0])):
                yield size, (trail := (rng.choice(options), trail, trail[2] + 1))


def _listed(trail: Trail | None) -> list[Position]:
    positions = []
    while trail:
        positions.append(trail[0])
        trail = trail[1]
    return positions[::-1]


def _positions(game: Rewriting) -> Iterator[Position]:
    if not game.ordered:
        held = sorted(reach.mentioned(game) or range(1, 5))
        yield from islice((p for size in range(200) for p in combinations_with_replacement(held, size)), 3000)
    starts = {size: game.start(size) for size in range(1, 13)}
    yield from dict.fromkeys(trail[0] for _, trail in islice(_games(game, starts), 3000))


def counterexample(game: Rewriting, statement: Term) -> Values | None:
    """Values, taken from real games, at which the statement evaluates to false."""
    unknowns, moves = free_variables(statement), all_moves(game)
    games = [t for t in subterms(statement) if t.label is moves.plays and t.args[1].op == "var"]
    lists = [v for v in unknowns if v.sort == LIST]
    cases: Iterator[tuple[Values, Trail | None]]
    quick, tries = statement, TRIES
    if games:
        start, G = games[0].args
        if len(sizes := free_variables(start)) != 1 or (sizes[0].sort != INT and start is not sizes[0]):
            return None
        quick = replaced(statement, {games[0]: TRUE, end(start, G): _last, length(G): _moves})
        tries = WHOLE_GAMES if G in set(free_variables(quick)) else TRIES
        of_n = sizes[0].sort == INT
        starts = {k: value_of(start, {sizes[0]: k}) if of_n else game.start(k) for k in range(1, LARGEST_N + 1)}
        given = {G, *sizes}
        cases = (({sizes[0]: k if of_n else starts[k], _last: t[0], _moves: t[2]}, t) for k, t in _games(game, starts))
    elif len(lists) == 2 and (
        pairs := [p for p in pairwise([*lists, lists[0]]) if moves.move(*p) in set(subterms(statement))]
    ):
        given = set(lists)
        cases = ((dict(zip(pairs[0], (p, q), strict=True)), None) for p in _positions(game) for q in game.successors(p))
    elif len(lists) == 1:
        given, cases = set(lists), (({lists[0]: position}, None) for position in _positions(game))
    else:
        given, cases, tries = set(), iter([({}, None)]), 400
    others = [v for v in unknowns if v not in given]
    if others[2:] or any(v.sort != INT for v in others):
        return None
    numbers = list(product(range(8 if given or others[1:] else 30), repeat=len(others)))
    known, failures = memory(), 0
    for (values, trail), more in islice(((case, more) for case in cases for more in numbers), tries):
        values = values | dict(zip(others, more, strict=True))
        played: dict[Term, Any] = {G: tuple(_listed(trail)[1:])} if trail and tries < TRIES else {}
        known = known if len(known) < 200_000 else memory()
        known[()] = CALLS
        try:
            if not evaluate_with(known, quick, values | played):
                values |= {G: tuple(_listed(trail)[1:])} if trail else {}
                if satisfies(~statement, values, calls=100 * CALLS):
                    return {v: values[v] for v in unknowns}
        except NoValue:
            if (failures := failures + 1) > 5:
                return None
    return None
