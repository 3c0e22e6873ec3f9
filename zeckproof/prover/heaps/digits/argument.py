"""The lost positions by an automaton: learn it from a table, and prove the steps of the induction digit by digit."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from zeckproof.games.arithmetic import form_of, plus, term_of, tidied
from zeckproof.games.heaps import Heaps, Kind
from zeckproof.kernel.terms import FALSE, TRUE, Term, all_of, free_variables, implies, substitute
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.words import joined
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.budgets import Budget, digit_budget
from zeckproof.prover.heaps.digits.antichains import Rejected
from zeckproof.prover.heaps.digits.branches import Branch
from zeckproof.prover.heaps.digits.learning import learnt
from zeckproof.prover.heaps.digits.proofs import DigitProver
from zeckproof.prover.heaps.fitting import fitted
from zeckproof.prover.heaps.induction import Induction
from zeckproof.prover.heaps.measures import find_measure
from zeckproof.prover.heaps.projection import moves_into
from zeckproof.prover.lemmas import Hint, lemma, unfold
from zeckproof.prover.proposals import searched_once
from zeckproof.semantics.digits import NUMERATIONS, Automaton, reading
from zeckproof.semantics.heaps import Move, formulas_of

SIDES = {1: (256, 4096), 2: (64, 144, 256, 640), 3: (16, 34, 64, 90), 4: (16, 32)}  # of the tables, by the heaps


class Recognised(NamedTuple):
    """The automaton accepts just the lost positions, by the theorem of `induction`."""

    automaton: Automaton
    induction: Induction
    excused: Term  # where no winning move is owed: the heaps are lost, or no position, or in misère play have no move
    why_excused: Hint
    nodes: int
    edges: int


@searched_once
def by_digits(game: Heaps) -> Recognised:
    """In the first numeration that serves. A guess that the proof refutes is learnt again from a larger table."""
    if len(game.heaps) not in SIDES:
        raise NotProved(f"digits serve for up to {max(SIDES)} heaps")
    tried: set[Automaton] = set()
    notes, largest, budget = [], 0, digit_budget()
    for side in SIDES[len(game.heaps)]:
        try:
            lost = tables.labels(game, side) == 0
        except NotProved as too_large:
            if not largest:
                raise
            notes.append(str(too_large))
            break
        largest = side - 1
        for numeration in NUMERATIONS:
            automaton = learnt(numeration, lost)
            if automaton is None or automaton in tried:
                continue
            tried.add(automaton)
            try:
                return by_automaton(game, automaton, budget)
            except Rejected as failure:
                notes.append(f"one in {numeration.name} fitted, but {failure}")
    systems = joined([numeration.short_name for numeration in NUMERATIONS], "or")
    besides = f" ({'; '.join(notes)})" if notes else ""
    raise NotProved(f"no small automaton on digits in {systems} serves, with heaps up to {largest}{besides}")


def by_automaton(game: Heaps, automaton: Automaton, budget: Budget) -> Recognised:
    """Raises Rejected if the automaton is not that of the lost positions."""
    logic, numeration = formulas_of(game), automaton.numeration
    lost = reading(automaton).accepts(*game.heaps)
    proof, prover = Induction(game, find_measure(game), lost), DigitProver(numeration, budget)
    relations = [_relation(game, kind) for kind in game.kinds]

    # No move links two accepted positions.
    links = []
    for relation in relations:
        linked = lost & game.at(lost, relation.move.after) & relation.condition
        links.append(prover.follows(linked, FALSE))
    proof.no_link.by(links, unfold(logic.is_legal), depth=0)

    # In misère play, an accepted position has a move.
    over = FALSE
    stuck_hints: Hint = []
    if game.misere:
        over = _without_a_move(game)
        stuck = lemma("the positions with no move", implies(over, ~proof.can_move)).by(proof.some_move(), depth=0)
        stuck_hints = stuck()
        made = [proof.made(move, logic.can_move) for move in moves_into(game, TRUE, game.allowed & ~over)]
        proof.not_over.by(prover.follows(lost & game.where & over, FALSE), made, depth=0)

    # Any other position that has a move has one to an accepted position.
    excused = lost | over | ~game.where
    branches = prover.branches(excused)
    for relation in relations:
        branches += _ways_in(proof, prover, relation)
    goal = excused | proof.escapes(*game.heaps)
    proof.way_in.by(prover.always(branches, goal, game.heaps), stuck_hints, depth=0)
    return Recognised(automaton, proof, excused, stuck_hints, prover.nodes, prover.edges)


class _Relation(NamedTuple):
    """A kind of move on tracks: each heap after it is a variable, and each choice is solved for where it can be.

    The move from (a, b) to (a − k, b) with k ≥ 1 becomes the move to (a′, b) with a − a′ ≥ 1.
    """

    move: Move
    condition: Term


def _relation(game: Heaps, kind: Kind) -> _Relation:
    mentioned = set(game.chosen_in(kind))
    chosen: dict[Term, Term] = {number: number if number in mentioned else term_of({}) for number in game.chosen}
    after, equations = [], []
    for track, size in zip(formulas_of(game).after, kind.after, strict=True):
        form = form_of(substitute(size, chosen))
        if term_of(form) in set(game.heaps):
            after.append(term_of(form))
            continue
        after.append(track)
        number = next((number for number in game.chosen if _can_be_solved_for(form, number)), None)
        if number is None:
            equations.append(track == term_of(form))
        else:
            sign = form.pop(number)
            solved = term_of(plus({track: sign}, form, -sign))
            chosen = {name: tidied(substitute(term, {number: solved})) for name, term in chosen.items()}
    condition = substitute(kind.when & all_of(equations), chosen) & game.at(game.where, after)
    return _Relation(Move(tuple(after), tuple(chosen.values())), condition)


def _can_be_solved_for(form: Mapping[Term, int], number: Term) -> bool:
    others = [part for part in form if part is not number]
    return abs(form.get(number, 0)) == 1 and number not in set(free_variables(*others))


def _ways_in(proof: Induction, prover: DigitProver, relation: _Relation) -> list[Branch]:
    """The branches that say: a move of this kind leads to an accepted position."""
    game, move = proof.game, relation.move
    found = free_variables(relation.condition, *move.after, *move.chosen)
    witnesses = [number for number in found if number not in set(game.heaps)]
    leads_in = game.at(proof.lost, move.after) & relation.condition
    return prover.branches(leads_in, witnesses, partial(_because, proof, move))


def _because(proof: Induction, move: Move, witnesses: Mapping[Term, Term]) -> Hint:
    def filled(terms: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(substitute(term, witnesses) for term in terms)

    return proof.made(Move(filled(move.after), filled(move.chosen)), proof.escapes)


def _without_a_move(game: Heaps) -> Term:
    """A guess at the positions where the game is over."""
    import numpy as np

    positions = tables.lost_positions(game, tables.small_side(game)).positions
    stuck = np.array([not game.successors(tuple(position)) for position in positions.tolist()])
    guesses = fitted(game.heaps, tables.Sample(positions, stuck), tables.numbers_in(game))
    if not guesses:
        raise NotProved("no short formula fits the positions that have no move")
    return guesses[0]
