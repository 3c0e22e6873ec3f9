"""Concrete values that make a formula true. z3 only suggests them: each is confirmed by evaluation."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice, product
from typing import Any

from zeckproof.errors import ZeckproofError
from zeckproof.games.by_definitions import ByDefinitions
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule, Window
from zeckproof.kernel import solvers
from zeckproof.kernel.evaluation import STAND_IN, Calls, NoValue, evaluate_with
from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.smtlib import Script
from zeckproof.kernel.terms import BOOL, INT, Sort, Term, all_of, empty, free_variables, head, implies, tail
from zeckproof.prover.matching import calls_in
from zeckproof.prover.unfolding import Unfolding
from zeckproof.semantics.choices import ChoiceWins
from zeckproof.semantics.lists import G, P, Q, n
from zeckproof.semantics.winners import Wins
from zeckproof.solve import reference
from zeckproof.solve.walk import walk

Values = dict[Term, Any]

SIZES = (1, 2, 3, 5, 8)
CORRECTIONS = 4
CALLS = 20_000
BUDGET = 300_000  # z3's steps for one suggestion
MOST_FORMULAS = 400
MOST_POSITIONS = 5000  # in a game that is solved for `wins`
LONGEST_POSITION = 300


@lru_cache(maxsize=16)
def _solved(game: Rewriting) -> dict[Position, bool]:
    """Whether the mover wins, in the positions that have been solved so far."""
    return {}


def _by_search(function: Function, *arguments: Any) -> bool:
    """The value of a game's `wins`, as the solver finds it. No other call that asks for a witness has one."""
    if isinstance(function.tag, ChoiceWins):
        return _by_choices(function.tag, arguments)
    if not isinstance(function.tag, Wins):
        raise NoValue(f"{function.name} asks for a witness")
    game, (position,) = function.tag.game, arguments
    if min(position, default=1) < 1:
        return False
    start, known = game.position(position), _solved(game)

    def unsolved_options(position: Position) -> list[Position]:
        if len(position) > LONGEST_POSITION:
            raise NoValue("the game is too large to solve")
        return [] if position in known else game.successors(position)

    found = walk(start, unsolved_options, MOST_POSITIONS)
    if not found.is_complete:
        raise NoValue("the game is too large to solve")
    try:
        later_first = found.label(len)
    except reference.Cycle:
        raise NoValue("the game need not end") from None
    for reached in later_first:
        if reached not in known:
            known[reached] = reference.mover_wins([known[option] for option in found.options[reached]])
    return known[start]


@lru_cache(maxsize=100_000)
def _options(game: ByDefinitions, position: Any) -> list[Any]:
    return game.successors(position)


@lru_cache(maxsize=10_000)
def _by_choices(wins: ChoiceWins, state: tuple[Any, ...]) -> bool:
    """`wins` speaks of every legal choice, so play can stand in for it only if it leaves none out."""
    if wins.game.is_limited:
        raise NoValue("play is limited to the choices in among=")
    start = state if len(state) > 1 else state[0]
    try:
        found = walk(start, partial(_options, wins.game), MOST_POSITIONS)
        if not found.is_complete:
            raise NoValue("the game is too large to solve")
        return found.label(reference.mover_wins_misere if wins.misere else reference.mover_wins)[start]
    except (ZeckproofError, reference.Cycle) as error:
        raise NoValue(str(error)) from None


def small_numbers(formula: Term) -> Iterator[Values]:
    """For a formula about who wins a game by definitions, in up to three integers: their small values."""
    unknowns = free_variables(formula)
    is_about_winners = any(isinstance(f.tag, ChoiceWins) for f in with_all_they_use(functions_in(formula)))
    if is_about_winners and 0 < len(unknowns) <= 3 and all(v.sort == INT for v in unknowns):
        largest = {1: 60, 2: 14, 3: 6}[len(unknowns)]
        for numbers in sorted(product(range(largest + 1), repeat=len(unknowns)), key=sum):
            yield dict(zip(unknowns, numbers, strict=True))


def memory(calls: int = CALLS) -> Calls:
    """For `evaluate_with`: a budget of calls, and the solver to stand in for `wins`."""
    return {(): calls, STAND_IN: _by_search}


def value_of(term: Term, values: Mapping[Term, Any], calls: int = CALLS) -> Any:
    return evaluate_with(memory(calls), term, values)


def satisfies(formula: Term, values: Mapping[Term, Any], calls: int = CALLS) -> bool:
    try:
        return value_of(formula, values, calls) is True
    except NoValue:
        return False


def find(formula: Term, likely: Iterable[Mapping[Term, Any]] = ()) -> Values | None:
    """Values that satisfy `formula`: one of the likely ones, or else small ones, or else any. None proves nothing."""
    unknowns = free_variables(formula)
    complete = (guess for guess in likely if all(v in guess for v in unknowns))
    usable = (tuple(guess[v] for v in unknowns) for guess in complete)
    tried = set()
    for guess in usable if unknowns else [()]:
        if guess not in tried and satisfies(formula, values := dict(zip(unknowns, guess, strict=True))):
            return values
        tried.add(guess)
    return None if (found := _suggested(formula)) is None else dict(found)


@lru_cache(maxsize=1024)
def _suggested(formula: Term) -> Values | None:
    """Many claims share a premise, and each asks whether it can hold."""
    pool = Unfolding()
    depth = 0
    unknowns = free_variables(formula)
    pool.mention(formula)
    for size in SIZES if unknowns else ():
        while depth <= size:
            pool.unfold()
            depth += 1
        if size > 1 and len(pool.formulas) > MOST_FORMULAS:
            break
        limits = [small(v, size) for v in unknowns]
        for bounds in [limits] if size <= 2 else [limits, []]:  # once enough is unfolded, any values may do
            if (found := _corrected(formula, [*pool.formulas, *bounds], unknowns)) is not None:
                return found
    return None


def solve(formula: Term) -> Values | None:
    """As `find`, in one query, for a formula of plain arithmetic."""
    return _corrected(formula, [], free_variables(formula))


def is_contradictory(formula: Term) -> bool:
    """Whether z3 sees that nothing satisfies `formula`. This can lower a verdict, and never raise one."""
    pool = Unfolding()
    pool.mention(formula)
    for _ in range(3):
        pool.unfold()
    return solvers.z3_answer(solvers.z3_solver(str(Script([*pool.formulas, formula])), budget=BUDGET)) == "unsat"


def small(term: Term, size: int) -> Term:
    """That a list has at most `size` items, and that each integer is near 0."""
    if term.sort.item is None:
        return (term >= -1) & (term <= 2 * size + 1) if term.sort == INT else all_of()
    items = (implies(~empty(tail(term, k)), small(head(tail(term, k)), size)) for k in range(size))
    return empty(tail(term, size)) & all_of(items) & _ends_cleanly(term, size)


def _ends_cleanly(items: Term, size: int) -> Term:
    # z3 may give the tail of an empty list any value; evaluation takes it to be empty.
    return all_of(implies(empty(tail(items, k)), empty(tail(items, k + 1))) for k in range(size))


def any_model(formulas: list[Term], unknowns: list[Term]) -> Values | None:
    """Values that z3 finds to satisfy the formulas, with values of its own making for the calls in them."""
    script = Script(formulas)
    solver = solvers.z3_solver(str(script), budget=BUDGET)
    if solvers.z3_answer(solver) != "sat":
        return None
    model = solver.model()
    chosen = {declared.name(): model[declared] for declared in model}
    try:
        return {v: _read(chosen.get(script.names.get(v, "")), v.sort) for v in unknowns}
    except NoValue:
        return None


def _corrected(formula: Term, facts: list[Term], unknowns: list[Term]) -> Values | None:
    """z3 makes up the values of calls that were not unfolded. Tell it the true ones, and ask again."""
    for _ in range(CORRECTIONS):
        values = any_model([*facts, formula], unknowns)
        if values is None:
            return None
        try:
            if value_of(formula, values):
                return values
            facts += _true_values(formula, values)
        except NoValue:  # too large to compute with, and the next suggestion would be too
            return None
    return None


def _true_values(formula: Term, values: Values) -> Iterator[Term]:
    for call in calls_in(formula):
        value = value_of(call, values)
        is_short = len(value) < 200 if isinstance(value, tuple) else abs(value) < 10**300
        if is_short:
            yield implies(all_of(v == values[v] for v in free_variables(call)), call == value)


def _read(value: Any, sort: Sort) -> Any:
    import z3

    if sort.item:
        items = []
        while value is not None and value.num_args():
            items.append(_read(value.arg(0), sort.item))
            value = value.arg(1)
        return tuple(items)
    if sort == BOOL:
        return z3.is_true(value)
    if value is None:
        return 0
    if z3.is_algebraic_value(value):
        raise NoValue("an irrational number")
    return value.as_long() if sort == INT else Fraction(value.as_fraction())


def windows_of(rule: Rule) -> Iterator[Position]:
    return (window.left for window in instances_of(rule))


def instances_of(rule: Rule) -> Iterator[Window]:
    """The obvious ones, or else one that z3 finds."""
    found = False
    for window in rule._typical_windows():
        found = True
        yield window
    if not found and (values := find(rule.condition)) is not None:
        yield from filter(None, [rule.at(tuple(values.get(v, 1) for v in rule.variables))])


def guesses(game: Rewriting, formula: Term) -> Iterator[dict[Term, Any]]:
    """Real moves, and games that favour each rule in turn, as likely values for P, Q, G and n."""
    if set(free_variables(formula)) - {P, Q, G, n}:
        return
    for rule in game.rules:
        for window in map(game.position, islice(rule._typical_left_sides(), 40)):
            yield from ({P: window, Q: after, G: (after,)} for after in game.successors(window))
    for size in range(1, 13):
        for rule in game.rules:
            played = [game.start(size)]
            while len(played) < 100 and len(played[-1]) < 100:
                yield {P: played[0], G: tuple(played[1:]), n: size}
                if not (moves := game.moves(played[-1])):
                    break
                played.append(next((move for move in moves if move.rule is rule), moves[0]).next)
                yield {P: played[-2], Q: played[-1], n: size}
