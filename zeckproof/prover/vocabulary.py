"""`game.logic`: the words in which to state things about one game, and the lemmas that come with them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, cast

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Priority, Strategy, anywhere
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import (
    INT,
    LIST,
    TRUE,
    Like,
    Term,
    apart,
    free_variables,
    head,
    implies,
    lift,
    replaced,
    substitute,
    subterms,
)
from zeckproof.kernel.values import flag
from zeckproof.prover.balance import balanced, comparisons
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.greedy import GreedyFacts, greedy_facts
from zeckproof.prover.library.holding import holding
from zeckproof.prover.library.lists import (
    additive,
    count_append,
    count_copies,
    length_append,
    length_copies,
    of_any_copies,
    valid_append,
    valid_run,
)
from zeckproof.prover.library.sequences import facts_about
from zeckproof.prover.moves.last_resort import LastResortPlay
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.moves.ordered import OrderedPlay
from zeckproof.prover.moves.play import Case, Exhibited, Play, RulePlay
from zeckproof.prover.teams import TeamLemmas
from zeckproof.prover.winning import Winning
from zeckproof.semantics.greedy import greedy_in, index_sum
from zeckproof.semantics.lists import A, B, G, P, Q, ascending, copies, count, end, is_total, length, valid
from zeckproof.semantics.multisets import indices_allowed_by
from zeckproof.semantics.ordered_moves import OrderedMoves, WithLastResort
from zeckproof.semantics.players import read_table
from zeckproof.semantics.statements import conserves_value, keeps_value
from zeckproof.semantics.strategies import among, moves_of, moves_under


@cache
def _kinds(game: Rewriting) -> dict[Priority, RulePlay]:
    """The kinds of move that have been asked for."""
    return {}


@dataclass(unsafe_hash=True)
class Vocabulary:
    """The vocabularies of equal games are equal, so what is marked `@cache` is made and proved once for them all."""

    game: Rewriting
    ends: Callable[[], tuple[Lemma, Term]] = field(compare=False)  # this spec's proof that games end, and its bound

    def __post_init__(self) -> None:
        self.sequence = facts_about(self.game.sequence)
        self.value = self.sequence.value
        self.all = self.only(anywhere(*self.game.rules))
        self.move, self.can_move, self.plays = self.all.move, self.all.can_move, self.all.plays
        self.finishes = self.all.finishes
        words = greedy_in(self.game.sequence)
        self.Z, self.IZ, self.is_greedy = words.Z, words.IZ, words.is_greedy
        self.index_sum = index_sum
        self.least, self.largest = words.least, self.game.sequence.largest

    @property
    def greedy(self) -> GreedyFacts:
        """Lemmas about the greedy decomposition, `F.greedy(n)`."""
        return greedy_facts(self.game.sequence)

    @cached_property
    def winning(self) -> Winning:
        return Winning(self.game, self.all, self.stays_valid, self.ends, misere=False)

    @cached_property
    def _winning_misere(self) -> Winning:
        return Winning(self.game, self.all, self.stays_valid, self.ends, misere=True)

    def winning_in(self, misere: bool) -> Winning:
        return self._winning_misere if misere else self.winning

    @property
    def wins(self) -> Function:
        """`wins(P)`: the player to move can force a win. The game must be proved to end."""
        return self.winning.wins

    @property
    def wins_misere(self) -> Function:
        """`wins_misere(P)`: the same in misère play, where the player who has no move wins."""
        return self._winning_misere.wins

    def forces(self, position: Like, team: Like, players: Like, *, to_move: Like = 1, misere: bool = False) -> Term:
        """That the team, a list of players or one player, can force a win against the rest. The game must end.

        >>> from zeckproof import load_game
        >>> from zeckproof.logic import INT, ones, variables
        >>> n, p = variables("n p", INT)
        >>> load_game("ordered").logic.forces(ones(n), [1, 3], p)
        forces(ones(n), [1, 3], 1, p)
        """
        forcing = self.winning_in(flag(misere, "misere")).forcing
        return forcing.forces(position, *read_table(team, players, to_move))

    @cached_property
    def teams(self) -> TeamLemmas:
        """Lemmas about `forces`."""
        return TeamLemmas(self.winning.turns)

    @property
    def shortens(self) -> Lemma:
        return self.winning.shortens

    def apply(self, rule: Rule | str, position: Like, *, behind: Like = (), **values: Like) -> Exhibited:
        """The rule's move, with these values for its variables. In a list it takes the first terms of `position`."""
        found = next((r for r in self.game.rules if r is rule or r.name == rule), None)
        if found is None:
            raise SpecError(f"the game has no rule {rule!r}")
        named = {v.label: v for v in found.variables}
        for name in sorted(values.keys() - named.keys()):
            raise SpecError(f"rule {found.name!r} has no variable {name}; it has {', '.join(named) or 'none'}")
        given = {named[name]: lift(value, INT) for name, value in values.items()}
        return self.all.apply(found, given, lift(position, LIST), lift(behind, LIST))

    def wins_by(self, move: Exhibited) -> Hint:
        """Hints that the mover wins, if this move fits and leaves a lost position."""
        at = {P: move.before, Q: move.after}
        return move, self.winning.by_a_move.at(at), self.stays_valid.at(at), self.winning.shortens.at(at)

    def best_move(self, position: Like) -> Term:
        """The position after a winning move, if there is one. To show that a position is lost, answer this move."""
        return self.wins.witnesses[0](position)

    def longest(self, position: Like) -> Term:
        """The length of the longest game, which every move lowers: the thing to induct on."""
        return self.winning.longest(position)

    def only(self, priority: Priority) -> RulePlay:
        """The moves of one kind, such as `leftmost("merge")`."""
        if priority not in (kinds := _kinds(self.game)):
            moves = moves_of(self.game, priority)
            ordinary = [rule for rule in self.game.ordinary if rule.name in priority.rules]
            if isinstance(moves, OrderedMoves):
                kinds[priority] = OrderedPlay(moves)
            elif isinstance(moves, WithLastResort):
                first = cast(OrderedPlay, self.only(among(ordinary, priority))) if ordinary else None
                kinds[priority] = LastResortPlay(moves, first)
            elif any(rule.last_resort for rule in moves.by):
                kinds[priority] = MultisetPlay(moves, cast(MultisetPlay, self.only(anywhere(*self.game.ordinary))))
            else:
                kinds[priority] = MultisetPlay(moves)
        return kinds[priority]

    @cache
    def under(self, strategy: Strategy) -> Play:
        """The moves that a strategy allows."""
        if strategy.rewriting != self.game:
            raise SpecError(f"strategy {strategy.name!r} belongs to another game")
        play = Play(moves_under(strategy))
        kinds = [self.only(priority) for priority in strategy.priorities]
        folded = [f for kind in kinds for f in (kind.move, kind.can_move, kind.next)]
        play.moved.by(opaque=folded)
        play.has_move.by([kind.has_move() for kind in kinds], opaque=folded)
        return play

    @cache
    def is_legal(self, part: Priority | Strategy) -> Lemma:
        """A move of this kind, or of this strategy, is a move of the game."""
        play = self.under(part) if isinstance(part, Strategy) else self.only(part)
        made = lemma(f"a {play.move} is a move", implies(play.move(P, Q), self.move(P, Q)))
        if isinstance(part, Strategy):
            return made.by([self.is_legal(p)() for p in part.priorities], depth=1)
        if isinstance(play, MultisetPlay) and isinstance(self.all, MultisetPlay):
            return made.by(play.has_a_place(), [self.all.applies[r].at(play.values(r)) for r in play.rules], depth=0)
        if not isinstance(self.all, LastResortPlay):
            return made.by(induct=P, opaque=[play.can_move, *cast(OrderedPlay, self.all).folded])
        hints: list[Hint] = [unfold(self.move(P, Q), play.move(P, Q))]
        for some in play.parts if isinstance(play, LastResortPlay) else [cast(RulePlay, play)]:
            whole = self.all.part(some.rules[0])
            among_all = lemma(f"a {some.move} is a {whole.move}", implies(some.move(P, Q), whole.move(P, Q)))
            hints.append(among_all.by(induct=P, opaque=[some.can_move, *whole.folded])())
        return made.by(hints, depth=0)

    def each_rule(
        self,
        *hints: Hint,
        for_rule: Callable[[Rule], Hint] = lambda rule: (),
        opaque: Sequence[Function] = (),
        depth: int | None = None,
        only_mentioned: bool = False,
    ) -> Hint:
        """A hint for a statement with the premise `move(P, Q)`: prove it for one rule at a time.

        Each case has P = A + left side + B and Q = A + right side + B; in a multiset there is no A. It is
        proved from `hints` and `for_rule(rule)`, from how totals, lengths and counts add, and by induction
        on A. The move may be of any kind from `only`.

        With `only_mentioned`, nothing is added about a length or a count that the statement does not use. That is
        quicker, but some proofs need them even so: lengths can tell two lists apart.
        """

        def cases(goal: Lemma) -> Iterator[Hint]:
            terms = set(subterms(goal.statement))
            kind = next((k for k in _kinds(self.game).values() if k.move(P, Q) in terms), None)
            if kind is None:
                raise SpecError(f"each_rule() needs the premise move(P, Q) in {goal.name!r}, with lists P and Q")
            claim = replaced(goal.statement, {kind.move(P, Q): TRUE})
            used = with_all_they_use(functions_in(claim))
            sums = [additive(f) for f in used if is_total(f)]
            sums += [adds for f, adds in self._in_two_lists().items() if f in used or not only_mentioned]
            yield kind.has_a_place()
            for rule in kind.rules:
                names = _apart(rule, claim)
                case = kind.case(rule, names, claim)
                statement = implies(
                    substitute(rule.condition, names), substitute(claim, {P: case.before, Q: case.after})
                )
                made = lemma(f"{goal.name}: {rule.name}", statement)
                more = list[Hint]()
                folded = [*opaque]
                induct = case.induct
                if rule.repeats:  # a run of unknown length cannot be unfolded
                    runs, enough = self._for_runs(used)
                    more = [runs]
                    folded = [*folded, copies, *[case.before.label] * enough]
                    induct = () if enough else induct
                made.by(hints, for_rule(rule), sums, more, induct=induct, opaque=folded, depth=depth)
                made.where = partial(_as_a_move, self.game, rule, case)
                yield made.at(case.found), case.bridges

        return cases

    def _in_two_lists(self) -> dict[Function, Lemma]:
        """For each of the library's functions, its value on one list followed by another."""
        return {
            self.sequence.prefix_sums: self.sequence.prefix_sums_append,
            valid: valid_append,
            length(P).label: length_append,
            count: count_append,
        }

    def _for_runs(self, used: Sequence[Function]) -> tuple[Hint, bool]:
        """Lemmas that work these functions out on a run of copies, and whether they leave none to an induction."""
        few = [holding(indices_allowed_by(f)) for f in used if indices_allowed_by(f)]
        hints = [valid_run, length_copies, count_copies, *(of_any_copies(f) for f in used if is_total(f))]
        served = [self.sequence.prefix_sums, valid, count, length(P).label]
        served += [f for f in used if is_total(f) or indices_allowed_by(f)]
        on_lists = (f for f in used if f in f.uses and any(p.sort == LIST for p in f.params))
        return [hints, [(known.append, known.run) for known in few]], all(f in served for f in on_lists)

    def arithmetic(self, rule: Rule) -> Hint:
        """For `for_rule`: that the rule keeps the value, and how the terms that it touches compare."""
        return balanced(self.game.sequence, rule, self.game.modulo)(), comparisons(self.game.sequence, rule)

    @property
    @cache
    def stays_valid(self) -> Lemma:
        made = lemma("a move keeps every index at least 1", implies(self.move(P, Q) & valid(P), valid(Q)))
        return made.by(self.each_rule(only_mentioned=True))

    @property
    @cache
    def games_stay_valid(self) -> Lemma:
        """And a multiset stays in ascending order."""
        now, hints = valid(P), [self.stays_valid(Q=head(G))]
        if isinstance(self.all, MultisetPlay):
            now = now & ascending(P)
            hints = [*hints, self.all.stays_ascending(Q=head(G))]
        return lemma(
            "a game leads to a position", implies(now & self.plays(P, G), substitute(now, {P: end(P, G)}))
        ).by_induction_on_the_game(hints, unfold(self.plays(P, G), end(P, G)), depth=0)

    @property
    @cache
    def conserves(self) -> Lemma:
        F, modulo = self.game.sequence, self.game.modulo
        same = lemma("a move keeps the value", implies(self.move(P, Q), keeps_value(self.game, P, Q)))
        same.by(
            self.each_rule(for_rule=lambda rule: balanced(F, rule, modulo)(), opaque=[F.function], only_mentioned=True)
        )
        whole = lemma("a move keeps the value and the indices valid", conserves_value(self.game))
        return whole.by(same(), self.stays_valid())

    @property
    @cache
    def games_conserve(self) -> Lemma:
        kept = keeps_value(self.game, P, end(P, G)) & implies(valid(P), valid(end(P, G)))
        return lemma("a game keeps the value", implies(self.plays(P, G), kept)).by(
            self.conserves, induct=G, opaque=[self.move, self.value, valid]
        )


def _as_a_move(game: Rewriting, rule: Rule, case: Case, values: Mapping[Term, Any]) -> str:
    blank = {v: 1 if v.sort == INT else () for v in free_variables(case.before, case.after)}
    before, after = (
        game.show(game.position(evaluate(side, blank | dict(values)))) for side in (case.before, case.after)
    )
    numbers = "".join(f", with {v.label} = {x}" for v, x in values.items() if v.sort == INT and v not in blank)
    return (
        f"that step is false where rule {rule.name!r} takes {before} to {after}{numbers}. If no game gets there, "
        "make the claim stronger, so that it also says what rules that position out"
    )


def _apart(rule: Rule, claim: Term) -> dict[Term, Term]:
    """Names for the rule's variables and for A and B that the claim does not use."""
    names: dict[Term, Term] = {}
    for v in (*rule.variables, A, B):
        names[v] = apart(v, claim, *names.values())
    return names
