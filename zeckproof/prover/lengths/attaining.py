"""A game that meets the bound from below, made of merges alone.

A merge turns several lower terms into one. Suppose that each index above 1 is made by a merge that gains all the weight
that a move can. Take the decomposition of n apart by these merges, until only ones are left. Read forwards, that is a
game on n which wastes nothing. In the classical game 4 = 1 + 3 comes from 1 + 1 + 2, and that from 1 + 1 + 1 + 1.
"""

from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule, Window
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Bool, Function, Int, List, Lists, define
from zeckproof.kernel.terms import (
    INT,
    LISTS,
    TRUE,
    Term,
    all_of,
    cons,
    empty,
    head,
    if_,
    implies,
    lift,
    split_offset,
    substitute,
    subterms,
    tail,
    variable,
)
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.balance import constant_shares
from zeckproof.prover.endings import ending_of
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.prover.lengths.bounds import LengthBound
from zeckproof.prover.library import lists
from zeckproof.prover.library.counted import run_in_front
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.moves.ordered import OrderedPlay
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.endings import lasting
from zeckproof.semantics.lists import A, B, P, Q, append, ascending, copies, end, length, n, ones, valid
from zeckproof.semantics.lists import weight_in as weight_of

FAR = 80  # the indices up to here are tried

NO_MOVES = lift([], LISTS)


class Merges(NamedTuple):
    """The certificate: a bound, and for each index above 1 a merge that makes it and gains all that a move can."""

    bound: LengthBound
    small: tuple[Window, ...]  # for the indices 2, 3, …
    usual: Rule  # for all the others


@define
def leading_ones(P: List) -> Int:
    """How many ones P starts with."""
    return if_(empty(P) | (head(P) != 1), 0, 1 + leading_ones(tail(P)))


@define
def past_the_ones(P: List) -> List:
    """P without the ones that it starts with."""
    return if_(empty(P) | (head(P) != 1), P, past_the_ones(tail(P)))


_front, _rest = ones(leading_ones(P)), past_the_ones(P)
_in_two = lemma(
    "a position is some ones, and then the rest",
    (leading_ones(P) >= 0)
    & (P == append(_front, _rest))
    & implies(valid(P), valid(_rest) & (empty(_rest) | (head(_rest) >= 2)))
    & implies(ascending(P), ascending(_rest)),
).by(induct=P, depth=2)


def _merges_for(game: Rewriting, bound: LengthBound) -> Merges:
    weight = bound.weight
    assert weight is not None
    making: dict[int, list[Window]] = {}
    for rule in game.rules:
        if len(rule.right) == 1 < len(rule.left) and len(rule.variables) <= 1:
            for window in rule.windows(range(1, FAR)):
                is_tight = evaluate(weight(window.right) - weight(window.left)) == bound.scale
                if is_tight and max(window.left) < window.right[0]:
                    making.setdefault(window.right[0], []).append(window)
    for index in range(2, FAR + 1):
        if index not in making:
            raise NotProved(f"no merge that makes the index {index} gains all the weight that a move can")
    usual = making[FAR][0].rule
    others = [index for index in range(2, FAR) if all(window.rule is not usual for window in making[index])]
    last = max(others, default=1)
    if last > FAR // 2:
        raise NotProved("no one merge serves all large indices")
    return Merges(bound, tuple(making[index][0] for index in range(2, last + 1)), usual)


def propose_merges(logic: Vocabulary, start: Term, bound: LengthBound, none_shorter: Lemma) -> Proposal[Merges]:
    """Hints that some finished game on n has just `bound.moves` moves, given the lemma that none has fewer."""
    game, F = logic.game, logic.game.sequence
    weight, ends_greedy = bound.weight, ending_of(logic).general
    if weight is None or ends_greedy is None or start is not ones(n) or not game.is_plain:
        raise NotProved("a game is built only from ones to the greedy decomposition, by rules of a fixed width")
    merges = _merges_for(game, bound)
    reached, every_position = _by_merges(logic, merges, weight)
    final = F.greedy(n)
    way = reached.witnesses[0](final)
    hints: list[Hint] = [none_shorter(), every_position(P=final), logic.greedy.exists(), unfold(reached(final))]
    hints += [_has_no_move(logic, ends_greedy)(P=final), lists.of_copies(weight)(), logic.sequence.first_terms()]
    hints += [witnessed(lasting(game, start))(moves=bound.moves, G=way), unfold(logic.Z(n))]
    each = weight_of(weight, variable("i", INT))
    if each.op == "const":  # the bound then counts terms
        counts = lemma("the weight counts terms", weight(P) == each * length(P)).by(induct=P)
        hints.append(counts(P=final))
    return Proposal(merges, hints)


def _is_position(game: Rewriting, position: Term) -> Term:
    return valid(position) if game.ordered else valid(position) & ascending(position)


def _by_merges(logic: Vocabulary, merges: Merges, weight: Function) -> tuple[Function, Lemma]:
    """A function that says that a position is reached without waste, and the lemma that every position is."""
    scale, value = merges.bound.scale, logic.value
    first = ones(value(P))

    @define
    def reached(P: List, *, G: Lists) -> Bool:
        """Some game leads to P from ones alone, and each of its moves gains all the weight that a move can."""
        return logic.plays(first, G) & (end(first, G) == P) & (scale * length(G) == weight(P) - weight(first))

    way, last_move = reached.witnesses[0](P), cons(Q, NO_MOVES)
    gains_all = logic.move(P, Q) & (weight(Q) == weight(P) + scale)
    one_more = lemma("one more merge", implies(reached(P) & gains_all, reached(Q))).by(
        [unfold(reached(P)), witnessed(reached)(P=Q, G=append(way, last_move)), logic.conserves()],
        [made(P=first, G=way, H=last_move) for made in (logic.all.plays_append, lists.end_append)],
        lists.moves_append(G=way, H=last_move),
        opaque=[logic.move, value, weight, copies, valid, reached],
        depth=1,
    )
    only_ones = lemma("ones are reached at once", implies(n >= 0, reached(ones(n)))).follows_from(
        [witnessed(reached)(P=ones(n), G=NO_MOVES), lists.of_copies(value)(), logic.sequence.first_terms()],
        unfold(logic.plays(ones(n), NO_MOVES), end(ones(n), NO_MOVES), length(NO_MOVES)),
    )
    hints: list[Hint] = [_in_two(), only_ones(n=leading_ones(P)), lists.append_nothing(A=_front)]
    cases = []
    for rule, values, when in _cases(merges):
        before, undone = _undone(logic, weight, scale, rule, values, when)
        at = {v: head(_rest) - split_offset(rule.right[0])[1] for v in rule.variables} | {B: tail(_rest)}
        at[n] = leading_ones(P)
        earlier = substitute(before, at)
        hints += [undone.at(at), one_more(P=earlier, Q=P), logic.conserves(P=earlier, Q=P)]
        hints.append(logic.sequence.value_at_least_length(P=earlier))
        cases.append({P: earlier})
    every = lemma("merges lead to every position", implies(_is_position(logic.game, P), reached(P)))
    return reached, every.by(hints, induct=value(P) - length(P), cases=cases, depth=0)


def _cases(merges: Merges) -> list[tuple[Rule, dict[Term, Term], Term]]:
    """Each rule, the value of its variable, and when it is used."""
    usual = merges.usual
    cases = [(window.rule, window.rule.values_in(window.left), TRUE) for window in merges.small]
    return [*cases, (usual, {v: v for v in usual.variables}, usual.right[0] >= len(merges.small) + 2)]


def _undone(
    logic: Vocabulary, weight: Function, scale: int, rule: Rule, values: dict[Term, Term], when: Term
) -> tuple[Term, Lemma]:
    """The position before a merge that stands behind n ones and in front of B, and what is known of it."""
    game, moves, F = logic.game, logic.all, logic.game.sequence
    left = [substitute(t, values) for t in rule.left]
    made = substitute(rule.right[0], values)
    if not game.ordered:
        left.sort(key=lambda t: t.label if t.op == "const" else split_offset(t)[1])
    apart = cons(*left, B)
    before, after = append(ones(n), apart), append(ones(n), cons(made, B))
    given = (n >= 0) & when & _is_position(game, cons(made, B))

    is_move = lemma(f"{rule.name} leads to the position", implies(given, logic.move(before, after)))
    in_order = [run_in_front(x=1, B=side) for side in (apart, cons(made, B))]
    if isinstance(moves, MultisetPlay):
        counts = [lists.count_append, lists.count_nonnegative]
        folded: list[Function | Term] = [*moves.internals, copies, before]
        is_move.by(moves.by_counts(rule, values, before, after), in_order, counts, opaque=folded)
    else:
        assert isinstance(moves, OrderedPlay)
        is_move.by(moves.applies[rule].at({**values, A: ones(n)}), depth=0)

    i = variable("i", INT)
    shifts = {split_offset(t.args[0])[1] for t in subterms(weight_of(weight, i)) if t.label is F.function}
    shares = [s.at({v: values[v] + k}) for v in values for s in constant_shares(F, rule, v) for k in sorted(shifts)]
    first_terms = lemma(f"the first terms of {F.name}", all_of(F(lift(k)) == F(k) for k in range(1, FAR)))
    tight = weight_of(weight, made) == sum((weight_of(weight, t) for t in left), lift(scale))
    gains = lemma(f"{rule.name} gains all that a move can", implies(when, tight))
    gains.by(shares, first_terms.by_evaluation()() if shifts else (), depth=0)

    longer = (weight(after) == weight(before) + scale) & (length(before) > length(after))
    stated = implies(given, logic.move(before, after) & _is_position(game, before) & longer)
    sums: list[Hint] = [lists.additive(weight), lists.length_append, lists.valid_append, lists.valid_copies(x=1)]
    undone = lemma(f"the position before {rule.name}", stated)
    return before, undone.by(is_move(), gains(), in_order, sums, opaque=[logic.move, F.function, copies, before])


def _has_no_move(logic: Vocabulary, ends_greedy: Lemma) -> Lemma:
    """That the longest game from a position with a move is longer than that from its decomposition."""
    moves, onward = logic.all, logic.all.next(P)
    ahead = logic.longest(logic.game.sequence.greedy(logic.value(P))) < logic.longest(P)
    stated = implies(_is_position(logic.game, P) & logic.can_move(P), ahead)
    return lemma("the decomposition lies ahead of a position with a move", stated).by(
        [moves.has_move(), logic.shortens(Q=onward), logic.conserves(Q=onward)],
        moves.stays_ascending(Q=onward) if isinstance(moves, MultisetPlay) else (),
        [ends_greedy(P=onward, G=NO_MOVES), unfold(logic.plays(onward, NO_MOVES), end(onward, NO_MOVES))],
        induct=logic.longest(P),
        cases=[{P: onward}],
        depth=0,
    )
