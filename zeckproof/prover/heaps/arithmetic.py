"""The lost positions by a formula of linear arithmetic: guess it, find the winning moves, and prove both."""

from itertools import product
from math import lcm, prod

from zeckproof.games.arithmetic import form_of
from zeckproof.games.heaps import Heaps
from zeckproof.kernel.terms import (
    INT,
    TRUE,
    Term,
    all_of,
    any_of,
    free_variables,
    implies,
    substitute,
    subterms,
    variable,
)
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.certificates import ByFormula, GrundyValues, WrongGuess
from zeckproof.prover.heaps.fitting import fitted, period_of
from zeckproof.prover.heaps.induction import Induction
from zeckproof.prover.heaps.measures import find_measure
from zeckproof.prover.heaps.models import solve
from zeckproof.prover.heaps.projection import moves_into
from zeckproof.prover.lemmas import Lemma, lemma, unfold
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.heaps import Measure, beside_a_nim_heap, formulas_of

LARGEST_SIDE = {1: 20_000, 2: 130, 3: 28, 4: 12}  # of a table to fit, by the number of heaps
LONG_PERIOD, FEW_RESIDUES = 8, 4  # a formula with a longer period and more residues is proved class by class
MOST_CASES = 400  # residues and exceptions that a formula on one heap may list


def require_linear(game: Heaps) -> None:
    for part in subterms(game.where, *(term for kind in game.kinds for term in (kind.when, *kind.after))):
        if part.op == "*" and any(factor.op == "*" for factor in form_of(part)):
            raise NotProved(f"the rules multiply two variables, in {part}, and both arguments need linear rules")


def by_arithmetic(game: Heaps) -> Proposal[ByFormula]:
    measure = find_measure(game)
    tried, wrong = set(), None
    for side in _sides(game):
        lost = fitted(game.heaps, tables.lost_positions(game, side), tables.numbers_in(game))
        if lost is None or lost in tried or _is_too_long(lost):
            continue
        tried.add(lost)
        try:
            return by_formula(game, measure, lost)
        except WrongGuess as failure:  # the next table is larger
            wrong = failure
    shown = f" ({wrong})" if wrong else ""
    raise NotProved(f"no short formula of arithmetic fits, with heaps up to {side - 1}{shown}")


def _sides(game: Heaps) -> list[int]:
    small = tables.small_side(game)
    largest = LARGEST_SIDE.get(len(game.heaps), small)
    if len(game.heaps) == 1:
        return [small, 2400, largest]
    second = max(2 * small, 3 * max(tables.numbers_in(game), default=0) + 8)
    return sorted({small, min(second, largest)})


def _is_too_long(formula: Term) -> bool:
    return sum(part.op == "=" for part in subterms(formula)) > MOST_CASES


def by_formula(game: Heaps, measure: Measure, lost: Term) -> Proposal[ByFormula]:
    """Raises WrongGuess if z3 sees that the formula is not that of the lost positions."""
    logic, proof = formulas_of(game), Induction(game, measure, lost)
    legal = logic.legal.body
    assert legal is not None
    links = any_of(game.condition(kind) & game.at(lost, kind.after) for kind in game.kinds) & game.allowed & lost
    if (found := solve(links)) is not None:
        raise WrongGuess(tuple(found[heap] for heap in game.heaps))
    unlinked = _by_residues("no kind of move links two lost positions", ~links, game, lost)
    proof.no_link.by(unfold(logic.is_legal), unlinked(), depth=0)

    movable = legal if game.misere else game.allowed
    moves = moves_into(game, lost, movable & ~lost)
    serving = []
    for move in moves:
        chosen = dict(zip(logic.choice, move.after + move.chosen, strict=True))
        serving.append(substitute(legal, chosen) & game.at(lost, move.after))
    served = _by_residues("these moves serve", implies(movable & ~lost, any_of(serving)), game, lost)
    opened = [unfold(logic.legal(*game.heaps, *move.after, *move.chosen)) for move in moves]
    one_wins = lemma("one of these moves wins", logic.one_wins(lost, moves))
    if game.misere:
        one_wins.by(opened, proof.some_move(), served.at(proof.witnesses(logic.can_move)), depth=0)
        any_moves = moves_into(game, TRUE, game.allowed & lost)
        proof.not_over.by([proof.made(move, logic.can_move) for move in any_moves], depth=0)
    else:
        one_wins.by(opened, served(), depth=0)
    proof.way_in.by(one_wins(), [proof.made(move, proof.escapes) for move in moves], depth=0)
    return Proposal(ByFormula(measure, lost, moves), [proof.theorem()(), one_wins()])


def _by_residues(name: str, statement: Term, game: Heaps, lost: Term) -> Lemma:
    """With one case for each class of residues where those are many, since cvc5 is slow to split them itself."""
    residues = [part.args[0] for part in subterms(lost) if part.op == "=" and part.args[0].op == "mod"]
    moduli = {
        heap: lcm(*(residue.args[1].label for residue in residues if heap in set(free_variables(residue))))
        for heap in game.heaps
    }
    classes = prod(moduli.values())
    if len(residues) <= FEW_RESIDUES or not LONG_PERIOD < classes <= MOST_CASES:
        return lemma(name, statement)
    quotients = {heap: variable(f"{heap.label} over {m}", INT) for heap, m in moduli.items() if m > 1}
    cases = []
    for values in product(*(range(moduli[heap]) for heap in quotients)):
        pairs = zip(quotients.items(), values, strict=True)
        in_class = all_of(heap == moduli[heap] * quotient + value for (heap, quotient), value in pairs)
        case = lemma(f"{name}, at the residues {values}", implies(in_class, statement))
        cases.append(case.at({quotient: heap // moduli[heap] for heap, quotient in quotients.items()}))
    return lemma(name, statement).by(cases, depth=0)


def periodic_grundy_values(game: Heaps) -> Proposal[GrundyValues]:
    measure, beside = find_measure(game), beside_a_nim_heap(game)
    require_linear(game)
    for side in _sides(game)[:2]:
        table = tables.labels(game, side, grundy=True).tolist()
        values = period_of([None if value < 0 else value for value in table])
        if values is None or len(values.first + values.cycle) > MOST_CASES:
            continue
        longer = (*measure, beside.heaps[1])
        try:
            proposal = by_formula(beside, longer, values.graph(*beside.heaps))
        except WrongGuess:
            continue
        return Proposal(GrundyValues(longer, values), proposal.hints)
    raise NotProved(f"the Grundy values up to {side - 1} show no period that, with its start, is at most {MOST_CASES}")
