"""Concrete values that make a formula true. z3 only suggests them: each is confirmed by evaluation."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule, Window
from zeckproof.kernel import solvers
from zeckproof.kernel.evaluation import Calls, NoValue, evaluate_with
from zeckproof.kernel.functions import Function
from zeckproof.kernel.smtlib import Script
from zeckproof.kernel.terms import BOOL, INT, Sort, Term, all_of, empty, free_variables, head, implies, tail
from zeckproof.prover.matching import calls_in
from zeckproof.prover.unfolding import Unfolding
from zeckproof.semantics.lists import G, P, Q, n
from zeckproof.solve import reference

Values = dict[Term, Any]

SIZES = (1, 2, 3, 5, 8)
CORRECTIONS = 4
CALLS = 20_000
BUDGET = 300_000  # z3's steps for one suggestion
MOST_FORMULAS = 400
MOST_POSITIONS = 5000  # in a game that is solved for `wins`


_LOST = (0,)
SOLVED: dict[Function, Callable[..., bool]] = {}  # each game's `wins`, as the solver finds it


def solved_by_search(game: Rewriting) -> Callable[[Position], bool]:
    known: dict[Position, bool] = {}

    def wins(position: Position) -> bool:
        left = iter(range(MOST_POSITIONS))

        def moves(position: Position) -> list[Position]:
            """A position that is already solved needs no moves, but for one to a lost position if it is won."""
            if next(left, None) is None or len(position) > 300:
                raise NoValue("the game is too large to solve")
            return (
                []
                if position == _LOST
                else [_LOST] * known[position]
                if position in known
                else game.successors(position)
            )

        if min(position, default=1) < 1:
            return False
        try:
            known.update(reference.label(start := game.position(position), moves, reference.mover_wins))
        except reference.Cycle:
            raise NoValue("the game need not end") from None
        return known[start]

    return wins


def memory(calls: int = CALLS) -> Calls:
    return {(): calls} | {(function,): solve for function, solve in SOLVED.items()}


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
    usable = (tuple(guess[v] for v in unknowns) for guess in likely if all(v in guess for v in unknowns))
    tried = set()
    for guess in usable if unknowns else [()]:
        if guess not in tried and satisfies(formula, values := dict(zip(unknowns, guess, strict=True))):
            return values
        tried.add(guess)
    return None if (found := _suggested(formula)) is None else dict(found)


@lru_cache(maxsize=1024)
def _suggested(formula: Term) -> Values | None:
    """Many claims share a premise, and each asks whether it can hold."""
    pool, depth, unknowns = Unfolding(), 0, free_variables(formula)
    pool.mention(formula)
    for size in SIZES if unknowns else ():
        for _ in range(depth, depth := size + 1):
            pool.unfold()
        if size > 1 and len(pool.formulas) > MOST_FORMULAS:
            break
        for bounds in ([_small(v, size) for v in unknowns], [])[: 2 if size > 2 else 1]:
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
    return solvers.z3_answer(solvers.z3_solver(str(Script([*pool.formulas, formula])), budget=BUDGET)).status == "unsat"


def _small(term: Term, size: int) -> Term:
    if term.sort.item is None:
        return (term >= -1) & (term <= 2 * size + 1) if term.sort == INT else all_of()
    items = (implies(~empty(tail(term, k)), _small(head(tail(term, k)), size)) for k in range(size))
    return empty(tail(term, size)) & all_of(items) & _ends_cleanly(term, size)


def _ends_cleanly(items: Term, size: int) -> Term:
    # z3 may give the tail of an empty list any value; evaluation takes it to be empty.
    return all_of(implies(empty(tail(items, k)), empty(tail(items, k + 1))) for k in range(size))


def _corrected(formula: Term, facts: list[Term], unknowns: list[Term]) -> Values | None:
    """z3 makes up the values of calls that were not unfolded. Tell it the true ones, and ask again."""
    for _ in range(CORRECTIONS):
        script = Script([*facts, formula])
        solver = solvers.z3_solver(str(script), budget=BUDGET)
        if solvers.z3_answer(solver).status != "sat":
            return None
        model = solver.model()
        chosen = {declared.name(): model[declared] for declared in model}
        try:
            values = {v: _read(chosen.get(script.names[v]), v.sort) for v in unknowns}
            if value_of(formula, values):
                return values
            facts += _true_values(formula, values)
        except NoValue:  # too large to compute with, and the next suggestion would be too
            return None
    return None


def _true_values(formula: Term, values: Values) -> Iterator[Term]:
    for call in calls_in(formula):
        value = value_of(call, values)
        if len(value) < 200 if isinstance(value, tuple) else abs(value) < 10**300:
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
    for window in rule.telling():
        found = True
        yield window
    if not found and (values := find(rule.condition)) is not None:
        yield from filter(None, [rule.at(tuple(values.get(v, 1) for v in rule.variables))])


def guesses(game: Rewriting, formula: Term) -> Iterator[dict[Term, Any]]:
    """Real moves, and games that favour each rule in turn, as likely values for P, Q, G and n."""
    if set(free_variables(formula)) - {P, Q, G, n}:
        return
    for rule in game.rules:
        for window in map(game.position, islice(rule.telling_windows(), 40)):
            yield from ({P: window, Q: after, G: (after,)} for after in game.successors(window))
    for size in range(1, 13):
        for rule in game.rules:
            played = [(1,) * size]
            while len(played) < 100 and len(played[-1]) < 100:
                yield {P: played[0], G: tuple(played[1:]), n: size}
                if not (moves := game.moves(played[-1])):
                    break
                played.append(next((move for move in moves if move.rule is rule), moves[0]).next)
                yield {P: played[-2], Q: played[-1], n: size}
