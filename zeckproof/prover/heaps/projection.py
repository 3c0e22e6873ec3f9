"""Explicit moves into a set of positions, by model-based projection.

Ask z3 for a position that no move found so far serves, and for a choice that serves it. Then put a term in the heaps
for that choice: one of the test points of Cooper's method, where an atom changes its truth. In two-heap Nim, z3 may
say that k = 2 serves (5, 3). The atom a − k = b has the test point a − b, and that serves every position with a > b.
"""

from collections.abc import Iterator
from math import lcm

from zeckproof.games.arithmetic import at_least_zero, plus, term_of, tidied
from zeckproof.games.heaps import Heaps, Kind
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import INT, Term, all_of, free_variables, lift, substitute, subterms, variable
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.budgets import Budget
from zeckproof.prover.heaps.certificates import WrongGuess
from zeckproof.prover.heaps.models import Values, solve
from zeckproof.semantics.heaps import Move

MOST_MOVES = 60
FARTHEST = 200  # from a test point


def moves_into(game: Heaps, target: Term, premise: Term, budget: Budget | None = None) -> tuple[Move, ...]:
    """Moves, one of which leads into the target from each position that meets the premise."""
    apart = {number: variable(f"{number.label} of the reply", INT) for number in game.chosen}
    serving = [substitute(game.condition(kind) & game.at(target, kind.after), apart) for kind in game.kinds]
    moves: list[Move] = []
    unserved = premise
    while (found := solve(unserved, budget)) is not None:
        if len(moves) == MOST_MOVES:
            raise NotProved(f"the winning moves fall into more than {MOST_MOVES} cases")
        position = {heap: found.get(heap, 0) for heap in game.heaps}
        move, served = _move_at(game, position, list(zip(game.kinds, serving, strict=True)), apart, budget)
        moves.append(move)
        unserved &= ~served
    return tuple(moves)


def _move_at(
    game: Heaps, position: Values, kinds: list[tuple[Kind, Term]], apart: dict[Term, Term], budget: Budget | None
) -> tuple[Move, Term]:
    """A move that serves the position, and all the positions that it serves."""
    for kind, serves in kinds:
        if game.chosen_in(kind):
            values = solve(serves & all_of(heap == size for heap, size in position.items()), budget)
        else:
            values = position if evaluate(serves, position) else None
        if values is None:
            continue
        values = dict.fromkeys(apart.values(), 0) | values | position
        chosen = dict(apart)
        for number in apart.values():
            points = _test_points(serves, number)
            point = next((p for p in points if evaluate(substitute(serves, {number: p}), values)), lift(values[number]))
            serves = substitute(serves, {number: point})
            chosen = {name: tidied(substitute(term, {number: point})) for name, term in chosen.items()}
        after = tuple(tidied(substitute(size, chosen)) for size in kind.after)
        return Move(after, tuple(chosen.values())), serves
    raise WrongGuess(tuple(position.values()))


def _test_points(formula: Term, number: Term) -> Iterator[Term]:
    """Values of the number that solve an equation or a congruence, then those at or near the end of a range."""
    parts = [part for part in subterms(formula) if number in set(free_variables(part))]
    if not parts:
        yield lift(0)
    equations = [part for part in parts if part.op == "="]
    yield from (root for part in equations for root in _roots(part, number))
    ends = list(dict.fromkeys(root for part in parts for root in _roots(part, number)))
    for equation in equations:
        residue, value = sorted(equation.args, key=lambda side: side.op != "mod")
        if residue.op == "mod":
            for root in _roots(residue.args[0] == value, number):
                modulus = residue.args[1].label
                yield root % modulus
                yield from (end + tidied(root - end) % modulus for end in ends)
    period = lcm(*(part.args[1].label for part in parts if part.op in ("mod", "div")))
    for distance in range(min(period, FARTHEST) + 1):
        for end in ends:
            yield from (end + distance, end - distance)


def _roots(comparison: Term, number: Term) -> Iterator[Term]:
    """The number, rounded down, at which the comparison only just holds. Nothing unless it is linear in that."""
    for form in at_least_zero(comparison)[:1]:
        coefficient = form.pop(number, 0)
        if coefficient and number not in set(free_variables(*form)):
            root = term_of(plus({}, form, -1 if coefficient > 0 else 1))
            yield root if abs(coefficient) == 1 else root // abs(coefficient)
