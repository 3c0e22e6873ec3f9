"""The lost positions by a formula of linear arithmetic: guess it from a table, find the winning moves, and prove both."""

from collections.abc import Iterable, Iterator
from functools import cache

from zeckproof.games.arithmetic import form_of
from zeckproof.games.heaps import Heaps
from zeckproof.kernel.terms import INT, TRUE, Term, if_, split_offset, subterms, variable
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.examples import solve
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.certificates import ByFormula, GrundyValues, WrongGuess
from zeckproof.prover.heaps.fitting import fitted, period_of
from zeckproof.prover.heaps.induction import Induction
from zeckproof.prover.heaps.measures import find_measure
from zeckproof.prover.heaps.projection import moves_into
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.heaps import Measure, beside_a_nim_heap, formulas_of

LARGEST_SIDE = {1: 20_000, 2: 130, 3: 28, 4: 12}  # of a table to fit, by the number of heaps
LONG_PERIOD = 12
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
    kinds = []
    for kind in game.kinds:
        link = game.allowed & game.condition(kind) & lost & game.at(lost, kind.after)
        if (found := solve(link)) is not None:
            raise WrongGuess(tuple(found.get(heap, 0) for heap in game.heaps))
        kinds.append(lemma("no move of this kind links two lost positions", ~link).by(_residues([link]), depth=0)())
    proof.no_link.by(unfold(logic.is_legal), kinds, depth=0)

    moves = moves_into(game, lost, (legal if game.misere else game.allowed) & ~lost)
    some_move = proof.some_move() if game.misere else []
    residues = list(_residues(game.at(lost, move.after) for move in moves))
    opened = [unfold(logic.legal(*game.heaps, *move.after, *move.chosen)) for move in moves]
    one_wins = lemma("one of these moves wins", logic.one_wins(lost, moves)).by(opened, some_move, residues, depth=0)
    proof.way_in.by(one_wins(), [proof.made(move, proof.escapes) for move in moves], depth=0)
    if game.misere:
        any_moves = moves_into(game, TRUE, game.allowed & lost)
        proof.not_over.by([proof.made(move, logic.can_move) for move in any_moves], depth=0)
    return Proposal(ByFormula(measure, lost, moves), [proof.theorem()(), one_wins()])


def _residues(formulas: Iterable[Term]) -> Iterator[Hint]:
    """Each (n + c) mod m by n mod m. With these, a long period is a finite check."""
    for part in subterms(*formulas):
        if part.op == "mod" and part.args[1].label > LONG_PERIOD:
            base, offset = split_offset(part.args[0])
            if offset:
                yield _shifted_residue(offset, part.args[1].label)(n=base)


@cache
def _shifted_residue(offset: int, modulus: int) -> Lemma:
    n = variable("n", INT)
    moved = n % modulus + offset % modulus
    return lemma("a shifted residue", (n + offset) % modulus == if_(moved < modulus, moved, moved - modulus))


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
