"""Which argument to try on a heap game, and in what order: arithmetic first, and then digits."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from zeckproof.errors import TooLarge
from zeckproof.games.arithmetic import is_arithmetic
from zeckproof.games.heaps import Heaps, Sizes
from zeckproof.kernel.evaluation import NoValue, evaluate_with
from zeckproof.kernel.terms import Term
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.words import separated
from zeckproof.prover.examples import memory
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.arithmetic import by_arithmetic, by_formula, require_linear
from zeckproof.prover.heaps.budgets import digit_budget
from zeckproof.prover.heaps.certificates import ByAutomaton, ByFormula, WrongGuess
from zeckproof.prover.heaps.digits.argument import by_digits
from zeckproof.prover.heaps.digits.proofs import DigitProver
from zeckproof.prover.heaps.digits.sentences import numeration_of, says_the_same
from zeckproof.prover.heaps.digits.winning_moves import WinningMoves, winning_moves
from zeckproof.prover.heaps.measures import find_measure
from zeckproof.prover.heaps.models import solve
from zeckproof.prover.proposals import Proposal, searched_once
from zeckproof.semantics.digit_words import sentences

Certificate = ByFormula | ByAutomaton

CALLS = 500_000  # of defined functions, to compare a formula with a table


def propose_lost_positions(game: Heaps) -> Iterator[Proposal[Certificate]]:
    find_measure(game)
    require_linear(game)
    tried = ""
    try:
        yield from by_arithmetic(game)
    except NotProved as failure:
        tried = str(failure)
    try:
        found = by_digits(game)
    except NotProved as failure:
        raise NotProved(separated(dict.fromkeys([tried, str(failure)]))) from None
    moves = None
    with suppress(NotProved, NoValue, TooLarge):
        moves = winning_moves(game)
    for place, (formula, _) in enumerate(sentences(game.heaps)):
        if numeration_of(formula) is found.automaton.numeration and first_difference(game, formula) is None:
            with suppress(NotProved):
                proposal = _in_digits(game, formula)
                yield _with_moves(Proposal(proposal.certificate._replace(sentence=place), proposal.hints), moves)
    certificate = ByAutomaton(find_measure(game), found.automaton, None, found.nodes, found.edges)
    yield _with_moves(Proposal(certificate, found.induction.theorem()()), moves)


def _with_moves(proposal: Proposal[ByAutomaton], found: WinningMoves | None) -> Proposal[ByAutomaton]:
    if found is None:
        return proposal
    certificate = proposal.certificate
    nodes, edges = certificate.nodes + found.nodes, certificate.edges + found.edges
    return Proposal(
        certificate._replace(moves=found.moves, nodes=nodes, edges=edges), [proposal.hints, found.theorem()]
    )


def propose_claimed(game: Heaps, lost: Term) -> Proposal[Certificate]:
    """For a user's own formula."""
    measure = find_measure(game)
    require_linear(game)
    if is_arithmetic(lost):
        return by_formula(game, measure, lost)
    return _in_digits(game, lost)


@searched_once
def _in_digits(game: Heaps, lost: Term) -> Proposal[ByAutomaton]:
    numeration = numeration_of(lost)
    found = by_digits(game)
    if found.automaton.numeration is not numeration:
        raise NotProved(f"the formula is in {numeration.name}, and the lost positions in another numeration")
    prover = DigitProver(numeration, digit_budget())
    same = says_the_same(prover, game, found.automaton, lost)
    size = found.nodes + prover.nodes, found.edges + prover.edges
    return Proposal(ByAutomaton(find_measure(game), found.automaton, None, *size), [found.induction.theorem()(), same])


@cache
def first_difference(game: Heaps, lost: Term) -> Sizes | None:
    """The first small position at which the formula is wrong."""
    known = memory(CALLS)
    with suppress(NoValue):
        for position, is_lost in tables.lost_positions(game, tables.small_side(game)).listed():
            if evaluate_with(known, lost, dict(zip(game.heaps, position, strict=True))) != is_lost:
                return position
    return None


def suspects(game: Heaps, claimed: Term, proved: Term | None, failures: list[Exception]) -> Iterator[Sizes]:
    """Positions at which a claimed formula may be wrong, given why its proof failed and the true one if known."""
    if proved is not None and is_arithmetic(claimed, proved):
        with suppress(NotProved):
            if found := solve(game.allowed & (claimed != proved)):
                yield tuple(found[heap] for heap in game.heaps)
    yield from (failure.position for failure in failures if isinstance(failure, WrongGuess))
