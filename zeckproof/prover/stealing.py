"""The winner for all large n, by stealing a strategy, in a game on multisets that starts from n ones.

Unfold the opening with n symbolic, give each position a Boolean "the mover wins", and leave the frontier free. Lines
of play that meet after different numbers of moves can make one outcome impossible, whatever happens later. The search
for such an opening is not trusted: the kernel proves the theorem from the game's own moves.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Window
from zeckproof.kernel import solvers
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import LIST, Term, all_of, any_of, implies, lift, substitute
from zeckproof.prover.lemmas import Hint, Lemma, definition, lemma, witnessed
from zeckproof.prover.library.counted import Counted, counted
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.semantics.lists import P, Q, count, n, ones
from zeckproof.semantics.multisets import within

MOST_POSITIONS = 10_000  # in the opening


class Opened(NamedTuple):
    """A position of the opening: n − `spent` ones, then the larger indices `rest`."""

    spent: int
    rest: Position


START = Opened(0, ())


class Theft(NamedTuple):
    """The moves from `positions`, all made in the first `plies`, show who wins for every n ≥ `least`."""

    winner: int
    plies: int
    positions: tuple[Opened, ...]
    least: int


def _windows(game: Rewriting, indices: Collection[int]) -> list[tuple[Window, Counter[int], Counter[int]]]:
    """Every way to apply a rule to these indices, with the copies that it takes and gives."""
    return [(w, Counter(w.left), Counter(w.right)) for rule in game.rules for w in rule.windows(indices)]


def _options(game: Rewriting, position: Opened) -> Iterator[tuple[Opened, int]]:
    """Each position after a move, when n is large, and the least n that allows the move."""
    rest = Counter(position.rest)
    for _, taken, given in _windows(game, {1, *rest}):
        if all(rest[index] >= copies for index, copies in taken.items() if index > 1):
            larger = sorted(index for index in (rest - taken + given).elements() if index > 1)
            yield Opened(position.spent + taken[1] - given[1], tuple(larger)), position.spent + taken[1]


def find_theft(game: Rewriting, plies: int) -> Theft | int:
    """The shortest opening that decides the winner; or else the number of plies that were unfolded in vain."""
    import z3

    solver = solvers.z3_solver("", incremental=True)
    wins = {START: z3.Bool("wins 0", solver.ctx)}
    unfolded: dict[Opened, z3.BoolRef] = {}
    needs: dict[Opened, int] = {}
    for ply in range(1, plies + 1):
        if len(wins) > MOST_POSITIONS:
            return ply - 1
        for position in [p for p in wins if p not in unfolded]:
            options = list(_options(game, position))
            after = [wins.setdefault(option, z3.Bool(f"wins {len(wins)}", solver.ctx)) for option, _ in options]
            needs[position] = max([1, position.spent, *(least for _, least in options)])
            unfolded[position] = z3.Bool(f"unfolded {len(unfolded)}", solver.ctx)
            solver.add(z3.Implies(unfolded[position], wins[position] == z3.Or(*map(z3.Not, after), solver.ctx)))
        for winner, otherwise in ((1, z3.Not(wins[START])), (2, wins[START])):
            if solvers.z3_answer(solver, otherwise, *unfolded.values()).status == "unsat":
                core = {mark.get_id() for mark in solver.unsat_core()}
                used = tuple(p for p, mark in unfolded.items() if mark.get_id() in core)
                return Theft(winner, ply, used, max(needs[p] for p in used))
    return plies


def _outcome(game: Rewriting, moves: MultisetPlay, wins: Function, held: set[int]) -> tuple[Counted, Lemma]:
    """`wins` in terms of counts, for a position that holds only these indices."""
    uses = _windows(game, held)
    position = counted(frozenset(held), frozenset(held.union(*(given for _, _, given in uses))))
    now, before, real = position.counts, position(position.counts), position.real

    options: list[tuple[Term, Term]] = []
    computed: list[Term] = []
    hints: list[Hint] = []
    for window, taken, given in uses:
        later = {index: now.get(index, 0) + (given[index] - taken[index]) for index in position.indices}
        options.append((all_of(now[index] >= c for index, c in taken.items()), position(later)))
        left, right = lift(window.left, LIST), lift(window.right, LIST)
        computed += [position.only_held(left), position.only_listed(right)]
        computed += [count(i, left) == taken[i] for i in position.indices]
        computed += [count(i, right) == given[i] for i in position.indices]
        hints += [position.holds(A=left), position.replacing(left, right, later)]
        hints.append(moves.applies[window.rule].at({**window.rule.values_in(window.left), P: before}))
    for rule in game.rules:
        found = {v: substitute(t, {P: before}) for v, t in moves.values(rule).items()}
        hints += [position.holds(A=substitute(lift(rule.left, LIST), found))]
    listed = lemma(
        "the moves of a position, by its counts",
        implies(
            real,
            all_of(implies(fits, moves.move(before, after)) for fits, after in options)
            & implies(moves.move(before, Q), any_of(fits & (Q == after) for fits, after in options)),
        ),
    ).by(
        [hints, moves.has_a_place(P=before), lemma("what the rules take and give", all_of(computed)).by_evaluation()()],
        opaque=[*moves.internals, position.function, position.only_listed, within, count],
        depth=1,
    )
    outcome = lemma(
        "who wins a position, by its counts",
        implies(real, wins(before) == any_of(fits & ~wins(after) for fits, after in options)),
    ).by(
        [definition(wins)(P=before), listed(Q=wins.witnesses[0](before)), position.shape(now, 1)],
        [witnessed(wins)(P=before, Q=after) for _, after in options],
        depth=0,
    )
    return position, outcome


def stolen(game: Rewriting, moves: MultisetPlay, wins: Function, theft: Theft) -> Lemma:
    """That `theft.winner` wins the game on every n ≥ `theft.least`."""
    position, outcome = _outcome(game, moves, wins, {1}.union(*(p.rest for p in theft.positions)))
    first_wins = wins(ones(n))
    return lemma(
        f"player {theft.winner} wins, since otherwise the opening contradicts itself",
        implies(n >= theft.least, first_wins if theft.winner == 1 else ~first_wins),
    ).by(
        position.start(),
        [outcome.at(position.values({1: n - p.spent, **Counter(p.rest)})) for p in theft.positions],
        depth=0,
    )
