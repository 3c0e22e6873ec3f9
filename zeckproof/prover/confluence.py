"""Newman's lemma: in a game that ends, local confluence makes all games from one position end alike.

Local confluence says that any two moves from one position can be brought together again. In a multiset, two moves that
share no index can simply be made in either order. Those that share one overlap in finitely many ways, the critical
pairs, and for each a search finds moves that join them. From 1 1 2 in the classical game, one move gives 2 2 and
another 1 3; splitting the twos joins them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, islice, pairwise, product
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule, Window
from zeckproof.kernel.functions import Bool, Function, Int, List, define
from zeckproof.kernel.terms import (
    INT,
    LIST,
    Term,
    all_of,
    any_of,
    head,
    if_,
    implies,
    lift,
    substitute,
    variables,
)
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover import reach
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.prover.library.multisets import count_together, count_without, difference, same_counts
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.moves.stuck import pattern
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import G, H, P, Q, ascending, count, end, valid
from zeckproof.semantics.multisets import together, within, without
from zeckproof.semantics.statements import ends_alike
from zeckproof.solve.walk import walk

FAR = 30  # a value of a rule's variable at which overlaps have their usual form
WIDEST_GAP = 12  # between the variables of two rules that overlap
MOST_POSITIONS = 300  # from each side of an overlap
MOST_CASES = 150

d, v, w, y = variables("d v w y", INT)

Path = list[tuple[Rule, Term]]  # each rule, with the value of its variable


def _ways(game: Rewriting, start: Position) -> dict[Position, list[Window]]:
    """A shortest way to each position nearby."""
    made_by: dict[tuple[Position, Position], Window] = {}

    def successors(position: Position) -> list[Position]:
        options = []
        for window in reach.all_windows(game, set(position)):
            if (after := _after(position, window)) is not None:
                made_by.setdefault((position, after), window)
                options.append(after)
        return options

    found = walk(start, successors, MOST_POSITIONS)
    nearest = islice(found.came_from, MOST_POSITIONS)
    return {position: [made_by[move] for move in pairwise(found.way_to(position))] for position in nearest}


def _after(position: Position, window: Window) -> Position | None:
    held, taken = Counter(position), Counter(window.left)
    return tuple(sorted([*(held - taken).elements(), *window.right])) if taken <= held else None


def _at(rule: Rule, value: int) -> Window | None:
    """The rule with this value for its variable, if it applies there."""
    return None if min(rule.window([value])) < 1 else rule.at((value,))


def _up_to(rule: Rule, last: int) -> list[Window]:
    """The ways to apply the rule with its variable at most `last`."""
    windows = (_at(rule, value) for value in range(1, last + 1))
    return list(dict.fromkeys(window for window in windows if window))


def _value(window: Window) -> int:
    return next((value.label for value in window.rule.values_in(window.left).values()), 0)


def _joining_moves(game: Rewriting, one: Window, other: Window) -> tuple[list[Window], list[Window]]:
    both = tuple(sorted((Counter(one.left) | Counter(other.left)).elements()))
    ours, theirs = (_ways(game, _after(both, window) or ()) for window in (one, other))
    common = [position for position in ours if position in theirs]
    if not common:
        raise NotProved(f"no moves were found that join {one.rule.name} and {other.rule.name} from {game.show(both)}")
    met = min(common, key=lambda position: len(ours[position]) + len(theirs[position]))
    return ours[met], theirs[met]


class CriticalPair(NamedTuple):
    """Two moves that share an index, and the moves after each that bring them together."""

    one: Window
    other: Window
    after_one: list[Window]
    after_other: list[Window]
    is_usual: bool  # whether it stands for all its shifts in which every move is legal

    @property
    def at(self) -> int:
        return _value(self.one)


@cache
def _pairs_of(game: Rewriting, one: Rule, other: Rule) -> list[CriticalPair]:
    candidates = product(_up_to(one, FAR), _up_to(other, FAR + WIDEST_GAP))
    overlapping = [(a, b) for a, b in candidates if set(a.left) & set(b.left)]
    usual: dict[int, CriticalPair] = {}  # by the gap between the variables
    found = []
    for a, b in reversed(overlapping):
        gap, at = _value(b) - _value(a), _value(a)
        known = usual.get(gap)
        if known and all(_at(move.rule, at + _value(move) - known.at) for move in known.after_one + known.after_other):
            continue
        is_usual = at > FAR - 6 and bool(one.variables and other.variables) and not known
        found.append(CriticalPair(a, b, *_joining_moves(game, a, b), is_usual))
        if is_usual:
            usual[gap] = found[-1]
    return found


def critical_pairs(game: Rewriting) -> list[CriticalPair]:
    return [pair for rules in combinations_with_replacement(game.rules, 2) for pair in _pairs_of(game, *rules)]


def _overlaps(game: Rewriting, one: Rule, other: Rule) -> Iterator[tuple[Term, Path, Path]]:
    """When the two share an index, with their variables at v and w; and how each goes on to meet the other."""
    for pair in _pairs_of(game, one, other):
        gap = _value(pair.other) - pair.at
        ours = [(move.rule, v + (_value(move) - pair.at)) for move in pair.after_one]
        theirs = [(move.rule, v + (_value(move) - pair.at)) for move in pair.after_other]
        if pair.is_usual:
            legal = all_of(_given(rule, value, rule.condition) for rule, value in ours + theirs)
            yield (w == v + gap) & legal, ours, theirs
        else:
            yield (v == pair.at) & (w == pair.at + gap), ours, theirs


def _given(rule: Rule, value: Term, term: Term) -> Term:
    return substitute(term, dict.fromkeys(rule.variables, value))


class _RuleByCounts:
    """A rule as a function of its variable and the position, known by what it does to the counts."""

    def __init__(self, moves: MultisetPlay, rule: Rule) -> None:
        left, right = (_given(rule, v, lift(side, LIST)) for side in (rule.left, rule.right))
        self.taken = [(_given(rule, v, index), copies) for index, copies in pattern(rule) or () if copies]
        enough = all_of(count(index, P) >= copies for index, copies in self.taken)
        self.fits = (_given(rule, v, rule.condition) if rule.variables else v == 0) & enough
        self.after = Function(f"after_{rule.name}", (v, P), LIST, lambda: together(right, without(left, P)))
        self.holds = lemma(f"the terms that {rule.name} takes", within(left, P) == enough).by(depth=1)
        change = count(y, P)
        for sign, side in ((-1, rule.left), (1, rule.right)):
            for index in side:
                change += if_(_given(rule, v, index) == y, sign, 0)
        made = moves.move(P, self.after(v, P)) & (count(y, self.after(v, P)) == change)
        self.moves = lemma(f"{rule.name}, by the counts", implies(self.fits, made)).by(
            [self.holds(), moves.applies[rule].at(dict.fromkeys(rule.variables, v))],
            [count_without(A=left), count_together(A=right, P=without(left, P))],
            opaque=[*moves.internals, within],
            depth=1,
        )


class _Newman:
    def __init__(self, logic: Vocabulary, moves: MultisetPlay) -> None:
        self._game = logic.game
        self._steps = {rule: _RuleByCounts(moves, rule) for rule in logic.game.rules}
        longest, onward = logic.longest, moves.next(P)

        @define(measure=lambda P: longest(P), because=[moves.has_move(), logic.shortens(Q=onward)])
        def final(P: List) -> List:
            """Where one particular game from P ends."""
            return if_(valid(P) & moves.can_move(P), final(moves.next(P)), P)

        def early(position: Term) -> Term:
            return valid(position) & ascending(position) & (longest(position) < d)

        @define
        def unsettled(d: Int, *, P: List, Q: List) -> Bool:
            """From some position with fewer than d moves to go, a move changes the ending."""
            return early(P) & moves.move(P, Q) & (final(P) != final(Q))

        self._final = final
        self._early = early
        self._settled = ~unsettled(d)
        onwards = [logic.shortens(), logic.stays_valid(), moves.stays_ascending()]
        kept = implies(self._settled & early(P) & moves.move(P, Q), early(Q) & (final(Q) == final(P)))
        self._kept = lemma("a move near the end keeps the ending", kept).by(witnessed(unsettled)(), onwards, depth=0)

        def chosen(rule: Rule, after: Term) -> Term:
            return next((substitute(value, {Q: after}) for value in moves.values(rule).values()), lift(0))

        by_a_rule = any_of(substitute(s.fits & (Q == s.after(v, P)), {v: chosen(r, Q)}) for r, s in self._steps.items())
        some_rule = lemma("a move is by one of the rules", implies(moves.move(P, Q), by_a_rule)).by(
            [(s.holds.at({v: chosen(r, Q)}), unfold(s.after(chosen(r, Q), P))) for r, s in self._steps.items()],
            moves.has_a_place(),
            depth=0,
        )
        self._cases, pairs = 0, list[Hint]()
        for one, other in combinations_with_replacement(logic.game.rules, 2):
            pair = self._pair(one, other)
            pairs += [pair.at({v: chosen(one, a), w: chosen(other, b)}) for a, b in ((Q, onward), (onward, Q))]
        here = valid(P) & ascending(P) & (longest(P) <= d) & moves.move(P, Q)
        one_more = lemma("one move earlier", implies(self._settled & here, (d >= 0) & (final(Q) == final(P)))).by(
            [pairs, moves.moved(), moves.has_move(), unfold(final(P))],
            [[made.lemma(Q=after) for made in (*onwards, some_rule())] for after in (Q, onward)],
            depth=0,
        )
        witnesses = dict(zip((P, Q), (witness(d) for witness in unsettled.witnesses), strict=True))
        never = lemma("no move changes the ending", self._settled).by(
            [unfold(unsettled(d)), one_more.at({**witnesses, d: d - 1}), logic.shortens.at(witnesses)],
            induct=d,
            depth=0,
        )
        ends = implies(valid(P) & ascending(P) & logic.finishes(P, G), end(P, G) == final(P))
        ends_there = lemma("every game ends where that one does", ends).by_induction_on_the_game(
            [never(d=longest(P) + 1), self._kept(d=longest(P) + 1, Q=head(G))],
            unfold(final(P), logic.plays(P, G), end(P, G)),
            depth=0,
        )
        self.theorem = Lemma("all games from one position end alike", ends_alike(logic.game))
        self.theorem.by(ends_there(), ends_there(G=H), depth=0)

    def _pair(self, one: Rule, other: Rule) -> Lemma:
        first, second = self._steps[one], self._steps[other]
        sides = first.after(v, P), second.after(w, P)
        given = self._settled & first.fits & substitute(second.fits, {v: w}) & all_of(map(self._early, sides))
        same = self._final(sides[0]) == self._final(sides[1])
        apart = all_of(a != substitute(b, {v: w}) for a, _ in first.taken for b, _ in second.taken)
        cases = []
        for when, ours, theirs in [(apart, [(other, w)], [(one, v)]), *_overlaps(self._game, one, other)]:
            case = lemma(f"{one.name} and {other.name} can be joined", implies(given & when, same))
            cases.append(case.by(self._meeting([[(one, v), *ours], [(other, w), *theirs]]), depth=0)())
        self._cases += len(cases)
        if self._cases > MOST_CASES:
            raise NotProved(f"the rules overlap in more than {MOST_CASES} ways")
        return lemma(f"{one.name} and {other.name} lead to one ending", implies(given, same)).by(cases, depth=0)

    def _meeting(self, paths: Sequence[Path]) -> Iterator[Hint]:
        """Both paths from P are legal, and reach lists with the same counts."""
        paths = [[(rule, value if rule.variables else lift(0)) for rule, value in path] for path in paths]
        trails = []
        for path in paths:
            trails.append([P])
            for rule, value in path:
                trails[-1].append(self._steps[rule].after(value, trails[-1][-1]))
        ours, theirs = (trail[-1] for trail in trails)
        yield same_counts(P=ours, Q=theirs)
        for path, trail in zip(paths, trails, strict=True):
            for k, (rule, value) in enumerate(path):
                later = [substitute(t, {v: at}) for r, at in path[k + 1 :] for t, _ in self._steps[r].taken]
                yield [
                    self._steps[rule].moves.at({v: value, P: trail[k], y: t})
                    for t in (*later, difference(ours, theirs))
                ]
                yield self._kept(P=trail[k], Q=trail[k + 1]) if k else ()


def by_confluence(logic: Vocabulary) -> Lemma:
    """A lemma that says `ends_alike`, with a proof to try."""
    rules = logic.game.rules
    if not logic.game.is_plain:
        raise NotProved("moves are joined again only for rules with no repeat and no last resort")
    if not isinstance(logic.all, MultisetPlay) or any(pattern(rule) is None for rule in rules):
        raise NotProved("moves are joined again only in multisets, and for rules whose indices move together")
    return _Newman(logic, logic.all).theorem
