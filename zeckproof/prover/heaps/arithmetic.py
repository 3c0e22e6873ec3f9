"""The lost positions by a formula of linear arithmetic: guess it, find the winning moves, and prove both."""

from collections.abc import Iterator

from zeckproof.games.arithmetic import form_of
from zeckproof.games.heaps import Heaps
from zeckproof.kernel.terms import TRUE, Term, any_of, implies, subterms
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.budgets import Budget, arithmetic_budget
from zeckproof.prover.heaps.certificates import ByFormula, GrundyValues, WrongGuess
from zeckproof.prover.heaps.fitting import fitted
from zeckproof.prover.heaps.fitting.periods import period_of
from zeckproof.prover.heaps.induction import Induction, move_behind
from zeckproof.prover.heaps.measures import find_measure
from zeckproof.prover.heaps.models import solve
from zeckproof.prover.heaps.projection import moves_into
from zeckproof.prover.heaps.remainders import by_classes, folded, moduli_in, opened
from zeckproof.prover.lemmas import Hint, unfold
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.heaps import Measure, beside_a_nim_heap, formulas_of

LARGEST_SIDE = {1: 20_000, 2: 130, 3: 28, 4: 12}  # of a table to fit, by the number of heaps
MOST_VALUES = 400  # Grundy values, in a period and before it


def require_linear(game: Heaps) -> None:
    for part in subterms(game.where, *(term for kind in game.kinds for term in (kind.when, *kind.after))):
        if part.op == "*" and any(factor.op == "*" for factor in form_of(part)):
            raise NotProved(f"the rules multiply two variables, in {part}, and both arguments need linear rules")


def by_arithmetic(game: Heaps) -> Iterator[Proposal[ByFormula]]:
    """The formulas that z3 accepts, from the first table that has any. Raises NotProved if none has."""
    measure, budget = find_measure(game), arithmetic_budget()
    tried, wrong, has_found = set(), None, False
    for side in _sides(game):
        for lost in fitted(game.heaps, tables.lost_positions(game, side), tables.numbers_in(game)):
            if lost in tried:
                continue
            tried.add(lost)
            try:
                yield by_formula(game, measure, lost, budget)
                has_found = True
            except NotProved as failure:  # the next table is larger
                wrong = failure
        if has_found:
            return
    shown = f" ({wrong})" if wrong else ""
    raise NotProved(f"no short formula of arithmetic fits, with heaps up to {side - 1}{shown}")


def _sides(game: Heaps) -> list[int]:
    small = tables.small_side(game)
    largest = LARGEST_SIDE.get(len(game.heaps), small)
    if len(game.heaps) == 1:
        return [small, 2400, largest]
    second = max(2 * small, 3 * max(tables.numbers_in(game), default=0) + 8)
    return sorted({small, min(second, largest), largest})


def by_formula(game: Heaps, measure: Measure, lost: Term, budget: Budget | None = None) -> Proposal[ByFormula]:
    """Raises WrongGuess if z3 sees that the formula is not that of the lost positions."""
    logic, moduli = formulas_of(game), moduli_in(lost, game.heaps)
    budget = budget or arithmetic_budget()
    if (found := solve(_linked(game, lost), budget)) is not None:
        raise WrongGuess(tuple(found[heap] for heap in game.heaps))
    movable = logic.legal_in_full if game.misere else game.allowed
    moves = moves_into(game, lost, movable & ~lost, budget)

    # The formula stays folded wherever its text is not needed, as a long one distracts the solvers.
    marked = folded(lost, game.heaps)
    proof = Induction(game, measure, marked)

    unlinked = by_classes("no kind of move links two lost positions", ~_linked(game, marked), moduli)
    proof.no_link.by(unfold(logic.is_legal), unlinked(), depth=0)

    serves = any_of(logic.allows(move) & game.at(marked, move.after) for move in moves)
    served = by_classes("these moves serve", implies(movable & ~marked, serves), moduli)
    why_served: Hint = served()
    if game.misere:
        why_served = [proof.some_move(), served.at(move_behind(game, logic.can_move))]
        any_moves = moves_into(game, TRUE, game.allowed & lost, budget)
        is_one = any_of(map(logic.allows, any_moves))
        can_move = by_classes("one of these moves is legal", implies(game.allowed & marked, is_one), moduli)
        proof.not_over.by(can_move(), [proof.made(move, logic.can_move) for move in any_moves], depth=0)
    proof.way_in.by(why_served, [proof.made(move, proof.escapes) for move in moves], depth=0)
    hints = [proof.theorem(), proof.one_wins(moves, why_served)]
    return Proposal(ByFormula(measure, lost, moves), [[stated() for stated in hints], opened(marked)])


def _linked(game: Heaps, lost: Term) -> Term:
    """That the position meets the formula, and so does one that is a move away."""
    return any_of(game.condition(kind) & game.at(lost, kind.after) for kind in game.kinds) & game.allowed & lost


def periodic_grundy_values(game: Heaps) -> Proposal[GrundyValues]:
    measure, beside = find_measure(game), beside_a_nim_heap(game)
    require_linear(game)
    for side in _sides(game)[:2]:
        table = tables.labels(game, side, grundy=True).tolist()
        values = period_of([None if value < 0 else value for value in table])
        if values is None or len(values.first + values.cycle) > MOST_VALUES:
            continue
        n, h = beside.heaps
        if solve((n >= 0) & ~game.where & values.graph(n, h)) is not None:  # `where` changes beyond the table
            continue
        longer = (*measure, h)
        try:
            proposal = by_formula(beside, longer, values.graph(n, h))
        except WrongGuess:
            continue
        return Proposal(GrundyValues(longer, values), proposal.hints)
    raise NotProved(f"the Grundy values up to {side - 1} show no period that, with its start, is at most {MOST_VALUES}")
