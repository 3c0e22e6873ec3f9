"""A game on multisets of a few indices is a heap game, with a heap for the copies of each index.

The rule (1,) * (2 * m) → (2,) * m becomes the move (a, b) → (a − 2·m, b + m), where the mover chooses m ≥ 1. The lemmas
here show that the two games have the same moves, and so the same winners.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product

from zeckproof.games.arithmetic import summed, tidied
from zeckproof.games.heaps import Heaps, Kind
from zeckproof.games.repeats import index_anchors
from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import FALSE, INT, TRUE, Runs, Term, all_of, any_of, implies, lift, substitute, variable
from zeckproof.prover.heaps.induction import move_behind, stays
from zeckproof.prover.heaps.measures import falls
from zeckproof.prover.heaps.projection import moves_into
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.prover.library.counted import counted
from zeckproof.prover.library.multisets import difference, same_counts
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.winning import Winning
from zeckproof.semantics.heaps import Measure, Move, formulas_of
from zeckproof.semantics.lists import P, Q, count
from zeckproof.semantics.multiset_moves import result_of


class AsHeaps:
    """`game` is the heap game, and `before` the multiset whose counts are its heaps."""

    def __init__(self, moves: MultisetPlay, held: frozenset[int], misere: bool) -> None:
        self._moves, self._position = moves, counted(held, held)
        self.counts = self._position.counts
        self.before = self._position(self.counts)
        self._ordinary = as_heaps(moves.ordinary, held, misere) if moves.ordinary else None

        # A variable that stands for an index is tried at each value. The mover chooses the others.
        self._chosen: dict[Rule, dict[Term, Term]] = {}
        for place, rule in enumerate(moves.rules):
            numbers = [number for number in rule.variables if number not in _offsets(rule)]
            self._chosen[rule] = {number: variable(f"{number.label} of rule {place}", INT) for number in numbers}
        self._ways = [(rule, values) for rule in moves.rules for values in self._values(rule)]
        self._ways = [way for way in self._ways if self._kind(*way).when is not FALSE]
        chosen = tuple(number for numbers in self._chosen.values() for number in numbers.values())
        kinds = tuple(self._kind(*way) for way in self._ways)
        self.game = Heaps(tuple(self.counts.values()), chosen, kinds, TRUE, misere)
        self._logic = formulas_of(self.game)

    def _values(self, rule: Rule) -> Iterator[dict[Term, Term]]:
        offsets = _offsets(rule)
        for indices in product(self.counts, repeat=len(offsets)):
            values = {v: lift(index - offsets[v]) for v, index in zip(offsets, indices, strict=True)}
            yield values | self._chosen[rule]

    def _kind(self, rule: Rule, values: Mapping[Term, Term]) -> Kind:
        taken, given = _copies(rule.takes, values), _copies(rule.gives, values)
        enough = all_of(self.counts.get(index, lift(0)) >= copies for index, copies in taken.items())
        when = substitute(rule.condition, values) & enough
        if rule.last_resort and self._ordinary:
            when &= ~self._ordinary.has_a_move
        after = [tidied(now - taken.get(index, 0) + given.get(index, 0)) for index, now in self.counts.items()]
        return Kind(tuple(after), when)

    def _with_counts(self, counts: Sequence[Term]) -> Term:
        return self._position(dict(zip(self.counts, counts, strict=True)))

    def _shape(self, counts: Sequence[Term], index: Term | int) -> Hint:
        return self._position.shape(dict(zip(self.counts, counts, strict=True)), index)

    @cached_property
    def _some_moves(self) -> tuple[Move, ...]:
        """One of them is legal wherever any move is."""
        return moves_into(self.game, TRUE, self._logic.legal_in_full)

    @cached_property
    def has_a_move(self) -> Term:
        """As a formula in the counts alone."""
        if not self.game.chosen:
            return any_of(kind.when for kind in self.game.kinds)
        return any_of(map(self._logic.allows, self._some_moves))

    @cached_property
    def _blocks(self) -> Lemma:
        logic, can_move = self._logic, self._logic.can_move(*self.game.heaps)
        choices = [dict(zip(logic.choice, move.after + move.chosen, strict=True)) for move in self._some_moves]
        choices.append(move_behind(self.game, logic.can_move))
        stated = implies(self._position.real, self._moves.can_move(self.before) == self.has_a_move)
        return lemma("the counts at which an ordinary rule applies", stated).by(
            [self._stuck_alike(), unfold(can_move), [witnessed(logic.can_move).at(choice) for choice in choices]],
            [unfold(logic.legal(*self.game.heaps, *choice.values())) for choice in choices],
            depth=0,
        )

    @cache
    def _by_rule(self, place: int) -> Lemma:
        """Where one kind of move is legal, its rule applies, and gives the multiset with the counts after it."""
        (rule, values), kind = self._ways[place], self.game.kinds[place]
        heaps, at = self.game.heaps, {**values, P: self.before}
        result, after = substitute(result_of(rule), at), self._with_counts(kind.after)
        odd = difference(result, after)
        exhibited = self._moves.apply(rule, values, self.before, lift([], P.sort))
        sides = [] if rule.repeats else [rule.left, rule.right]
        rests = [[substitute(term, values) for term in side[k:]] for side in sides for k in range(len(side) + 1)]
        stated = implies(self._position.real & kind.when, self._moves.move(self.before, after) & (result == after))
        return lemma(f"{rule.name}, on the counts", stated).by(
            [self._fits(rule, values), exhibited, count(odd, result), same_counts(P=result, Q=after)],
            [self._shape(heaps, odd), self._shape(kind.after, odd)],
            [unfold(count(odd, rest)) for rest in rests],
            depth=0,
        )

    def _fits(self, rule: Rule, values: Mapping[Term, Term]) -> Hint:
        """Hints: at which counts the rule applies, with these values."""
        terms = [substitute(term, values) for term, _ in rule.takes.runs]
        hints: list[Hint] = [self._moves.held[rule].at({**values, P: self.before})]
        hints += [self._shape(self.game.heaps, term) for term in terms]
        if rule.last_resort and self._ordinary:
            hints.append(self._ordinary._blocks())
        return hints

    @cached_property
    def _is_a_move(self) -> Lemma:
        logic = self._logic
        stated = implies(logic.is_legal, self._moves.move(self.before, self._with_counts(logic.after)))
        kinds = [self._by_rule(place)() for place in range(len(self._ways))]
        return lemma("a move on the counts is a move", stated).by(unfold(logic.is_legal), kinds, depth=0)

    def _choice(self, after: Term) -> dict[Term, Term]:
        """What the mover chooses in the heap game, to match the move to the multiset `after`."""
        choice = {heap: count(index, after) for heap, index in zip(self._logic.after, self.counts, strict=True)}
        for rule, numbers in self._chosen.items():
            for number, chosen in numbers.items():
                choice[chosen] = substitute(self._moves.values(rule)[number], {P: self.before, Q: after})
        return choice

    @cached_property
    def _is_on_the_counts(self) -> Lemma:
        moves, logic, choice = self._moves, self._logic, self._choice(Q)
        legal = substitute(logic.is_legal, choice)
        is_counted = Q == self._with_counts([choice[heap] for heap in logic.after])
        hints: list[Hint] = [moves.has_a_place(P=self.before), unfold(legal)]
        for rule in moves.rules:
            hints.append(self._fits(rule, {v: substitute(t, {P: self.before}) for v, t in moves.values(rule).items()}))
        for place, kind in enumerate(self.game.kinds):
            after = [substitute(size, choice) for size in kind.after]
            hints += [self._by_rule(place).at(choice), [self._shape(after, index) for index in self.counts]]
        stated = implies(self._position.real & moves.move(self.before, Q), legal & is_counted)
        return lemma("a move is a move on the counts", stated).by(hints, depth=0)

    @cached_property
    def _stuck_alike(self) -> Lemma:
        moves, logic = self._moves, self._logic
        can_move, first = logic.can_move(*self.game.heaps), moves.next(self.before)
        found = move_behind(self.game, logic.can_move)
        after = self._with_counts([found[heap] for heap in logic.after])
        stated = implies(self._position.real, moves.can_move(self.before) == can_move)
        return lemma("the two games are over together", stated).by(
            [moves.has_move(P=self.before), self._is_on_the_counts(Q=first)],
            witnessed(logic.can_move).at(self._choice(first)),
            [unfold(can_move), self._is_a_move.at(found), moves.moved(P=self.before, Q=after)],
            depth=0,
        )

    def same_winner(self, winning: Winning, measure: Measure) -> Lemma:
        """By induction: a winning move in either game is one in the other."""
        game, logic = self.game, self._logic
        wins, wins_by_counts = winning.wins(self.before), logic.wins(measure)(*game.heaps)
        best = winning.wins.witnesses[0](self.before)
        choices = [self._choice(best), move_behind(game, logic.wins(measure))]
        after = self._with_counts([choices[1][heap] for heap in logic.after])
        hints: list[Hint] = [
            [unfold(wins), self._is_on_the_counts(Q=best), witnessed(wins_by_counts.label).at(choices[0])],
            [unfold(wins_by_counts), self._is_a_move.at(choices[1]), winning.exhibited(self.before, after, [FALSE])],
            [fact.at(choice) for choice in choices for fact in (falls(game, measure), stays(game))],
            [self._shape(game.heaps, 1), self._stuck_alike() if game.misere else []],
        ]
        cases = [dict(zip(game.heaps, (choice[heap] for heap in logic.after), strict=True)) for choice in choices]
        stated = lemma("the two games have the same winner", implies(self._position.real, wins == wins_by_counts))
        return stated.by(hints, induct=measure, cases=cases, depth=0)


as_heaps = cache(AsHeaps)


@cache
def _offsets(rule: Rule) -> dict[Term, int]:
    return index_anchors(rule.name, rule.takes, rule.condition)


def _copies(side: Runs, values: Mapping[Term, Term]) -> dict[int, Term]:
    """How many copies of each index the side of a rule has."""
    runs: dict[int, list[Term]] = {}
    for term, copies in side.runs:
        runs.setdefault(substitute(term, values).label, []).append(substitute(copies, values))
    return {index: summed(some) for index, some in runs.items()}
