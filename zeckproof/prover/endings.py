"""Where every game ends. A position with no move holds so little of each index that its value tells which it is."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain
from math import gcd
from random import Random
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.terms import INT, Term, all_of, implies, lift, split_offset, substitute, variable
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover import reach
from zeckproof.prover.balance import balanced, residue_class
from zeckproof.prover.invariants import along_games
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.counted import counted
from zeckproof.prover.library.greedy import greedy_facts
from zeckproof.prover.library.holding import holding
from zeckproof.prover.library.lists import append_nothing, count_nonnegative
from zeckproof.prover.moves.stuck import pattern, stuck_in
from zeckproof.prover.proposals import Proposal, searched_once
from zeckproof.prover.starts import is_a_position, worked_out
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.endings import AmongFew, AtTheGreedy
from zeckproof.semantics.lists import G, P, ascending, count, end, n, valid, x
from zeckproof.semantics.starts import start_of
from zeckproof.semantics.statements import always_ends_at, ends_at

SIZES = range(1, 31)  # the games that a guess must fit

j = variable("j", INT)


class KnownEnding(NamedTuple):
    """Every game on n ends at `term`, as `lemma` says. `general` says the same from any position, if that is known."""

    certificate: AtTheGreedy | AmongFew
    counts: Callable[[int], Mapping[int, int]]  # of that position, from n
    term: Term | None  # None, as `lemma` is, if the start has no formula
    lemma: Lemma | None
    general: Lemma | None = None
    by_counts: tuple[Mapping[int, Term], Lemma] | None = None  # among a few indices: each count, as a term in n


def _played(game: Rewriting, size: int) -> Position | None:
    position, rng = game.start(size), Random(size)
    for _ in range(20 * size * size):
        if len(position) > 300 or not (options := game.successors(position)):
            break
        position = rng.choice(options)
    return None if game.successors(position) else position


@searched_once
def ending_of(logic: Vocabulary) -> KnownEnding:
    """The first guess from small games that is proved. Raises NotProved if none is."""
    finals = {size: _played(logic.game, size) for size in SIZES}
    ended = {size: final for size, final in finals.items() if final is not None}
    failures = []
    for ending in chain(_at_the_greedy(logic, ended), _among_few(logic, ended)) if ended else ():
        try:
            if stated := ending.general or ending.lemma:
                stated.theorem()
                return ending
        except NotProved as error:
            failures.append(error)
    if failures:
        raise failures[0]
    raise NotProved("small games end neither at the greedy decomposition nor among a few indices")


def propose_ending(logic: Vocabulary) -> Proposal[AtTheGreedy | AmongFew]:
    ending, start = ending_of(logic), start_of(logic.game)
    if ending.general:
        return Proposal(ending.certificate, ending.general)
    assert isinstance(ending.certificate, AmongFew) and ending.lemma and ending.term is not None and start is not None
    named = ending.certificate.position(logic.game, start)
    same = lemma("the final position, written out", implies(n >= 1, ending.term == named))
    same.by(_worth(logic, start)[1], append_nothing)
    return Proposal(ending.certificate, [ending.lemma(), same()])


def _at_the_end(logic: Vocabulary, start: Term) -> Hint:
    """The last position of a finished game is valid and ascends."""
    if logic.game.ordered:
        return logic.games_stay_valid.at({P: start}), stuck_in(logic.all).sorted(P=end(start, G))
    return logic.games_stay_valid.at({P: start})


def _at_the_greedy(logic: Vocabulary, finals: Mapping[int, Position]) -> Iterator[KnownEnding]:
    game, F = logic.game, logic.game.sequence
    if game.modulo or F(1) != 1 or not F.increases:
        return
    if any(p != F.greedy(game.value(game.start(size))) for size, p in finals.items()):
        return
    general = Lemma("every game ends at the greedy decomposition", always_ends_at(game, F.greedy(logic.value(P))))
    general.by(stuck_is_greedy(logic)(P=end(P, G)), logic.games_conserve(), _at_the_end(logic, P), depth=0)
    final = stated = None
    if (start := start_of(game)) is not None:
        worth, why = _worth(logic, start)
        final = F.greedy(worth)
        stated = Lemma("every game on n ends at the greedy decomposition", ends_at(game, start, final))
        stated.by(general(P=start), is_a_position(game, start)(), why, depth=0)

    def counts(size: int) -> Counter[int]:
        return Counter(F.greedy(size if game.starts is None else game.value(game.start(size))))

    yield KnownEnding(AtTheGreedy(), counts, final, stated, general)


def _worth(logic: Vocabulary, start: Term) -> tuple[Term, Hint]:
    """The value of the start, as a term in n."""
    if (found := worked_out(logic.game, start, logic.value(P))) is None:
        return logic.value(start), ()
    a, b, why = found
    return (n if a == 1 else a * n) + b, why


@cache
def stuck_is_greedy(logic: Vocabulary) -> Lemma:
    """Going down from any index, the counts stay low enough that those terms add up to less than the next term."""
    F = logic.game.sequence
    facts = greedy_facts(logic.game.sequence)
    stuck = stuck_in(logic.all)
    limits = {rule: (made, pattern(rule) or []) for rule in logic.game.rules if (made := stuck.unless(rule))}
    depth = max([len(F.first), *(len(groups) for _, groups in limits.values())])
    runs = [run for _, groups in limits.values() for run in groups]
    fixed = {copies for _, copies in runs if isinstance(copies, int)}
    most = fixed | {copies - 1 for copies in fixed if copies >= 1}
    recent = [j - step for step in range(depth)]
    hints: list[Hint] = [facts.up_to_starts(j=j - step) for step in range(depth + 1)]
    if logic.game.ordered and 0 in fixed:  # terms are neighbours only if the counts between them are exactly 0
        hints += [count_nonnegative(x=t, A=P) for t in recent]
    for rule, (made, groups) in limits.items():
        places = [{v: t - split_offset(groups[-1][0])[1] for v in rule.variables} for t in recent]
        hints += [made.at(place) for place in places]
        if any(residue_class(rule, v) != (1, 0) for v in rule.variables):  # no unfolding shows such an identity
            hints += [balanced(F, rule).at(place) for place in places]
    hints += [(logic.sequence.positive(i=t), unfold(F(t + 1), F(t))) for t in (*recent, j - depth)]
    hints += [facts.up_to_grows(j=t, m=copies) for t in recent for copies in sorted(most)]
    for index, copies in (run for run in runs if isinstance(run[1], Term)):
        v, offset = split_offset(index)
        hints += [facts.up_to_grows(j=t, m=substitute(copies, {v: t - offset}) - k) for t in recent for k in (0, 1)]
    has_no_move = valid(P) & ascending(P) & ~logic.can_move(P)
    small = lemma(
        "with no move, the terms up to an index add up to less than the next term",
        implies(has_no_move & (j >= 0), facts.up_to(j, P) < F(j + 1)),
    ).by(hints, induct=j, cases=[{j: t - 1} for t in recent], depth=0)
    return lemma("a position with no move is greedy", implies(has_no_move, P == F.greedy(logic.value(P)))).by(
        small(j=facts.excess(P, 0)), facts.exceeds(a=0), facts.unique(), depth=0
    )


def _among_few(logic: Vocabulary, finals: Mapping[int, Position]) -> Iterator[KnownEnding]:
    """Either play never leaves a few indices, and keeps the value modulo something; or no other index can rest."""
    game, F = logic.game, logic.game.sequence
    closed = reach.from_the_start(game)
    held = closed or frozenset(index for final in finals.values() for index in final)
    windows = reach.all_windows(game, closed or ())
    modulus = gcd(*(game.value(window.left) - game.value(window.right) for window in windows))
    resting = frozenset(index for final in finals.values() for index in final)
    largest = max(game.value(game.start(size)) for size in finals)
    resting |= {index for index in closed or () if F(index) > largest and not game.successors((index,))}

    certificate = AmongFew(resting, modulus)

    def counts(size: int) -> dict[int, int]:
        value = size * F(1) if game.starts is None else game.value(game.start(size))
        return certificate.counts(F, value)

    start = start_of(game)
    if start is None or not 0 < len(held) <= reach.MOST_INDICES:
        return
    if any(+Counter(counts(size)) != Counter(final) for size, final in finals.items()):
        return
    known, position = holding(held), counted(held, held)
    stuck, last = stuck_in(logic.all), end(start, G)
    worth, why = _worth(logic, start)
    amounts = dict.fromkeys(held, lift(0)) | certificate.counts(F, worth)
    hints: list[Hint] = [
        is_a_position(game, start)(),
        _at_the_end(logic, start),
        why,
    ]
    if closed:
        hints += [stays_among(logic, closed, modulus)(P=start), starts_among(logic, start, closed)()]
    else:
        hints += [logic.games_conserve(P=start), _rests_among(logic, held)(P=last)]
    hints += [known.by_counts(logic.value, *map(F, known.indices))(P=last)]
    few: list[Hint] = [count_nonnegative(x=index, A=last) for index in held]
    for window in reach.all_windows(game, held):
        if made := stuck.unless(window.rule):
            few.append(made.at({**window.rule.values_in(window.left), P: last}))
    hints += [few, lambda _: _digits(logic, start, worth, resting, modulus, few)]
    holds = known.only(last) & all_of(count(index, last) == amounts[index] for index in known.indices)
    by_counts = lemma("the counts at the end", implies((n >= 1) & logic.finishes(start, G), holds)).by(hints, depth=0)
    stated = Lemma("every game on n ends alike", ends_at(game, start, position(amounts)))
    stated.by([by_counts(), position.every(P=last), is_a_position(game, start)(), _at_the_end(logic, start)], depth=0)
    yield KnownEnding(certificate, counts, position(amounts), stated, by_counts=(amounts, by_counts))


@cache
def _division(divisor: int) -> Lemma:
    divided = (n % divisor == x) & (n // divisor == j)
    return lemma(f"division by {divisor}", implies((n == divisor * j + x) & (x >= 0) & (x < divisor), divided))


def _digits(logic: Vocabulary, start: Term, worth: Term, resting: frozenset[int], modulus: int, few: Hint) -> Hint:
    """The counts at the end are digits, if smaller terms add up to less than each. Solvers are slow to see that."""
    F, last = logic.game.sequence, end(start, G)
    indices = sorted(resting, key=F, reverse=True)
    sums = [sum((F(k) * count(k, last) for k in indices[at:]), lift(0)) for at in range(len(indices) + 1)]
    steps = [(F(k), count(k, last), sums[at + 1]) for at, k in enumerate(indices) if F(k) > 1]
    if modulus:
        steps.insert(0, (modulus, -((logic.value(last) - logic.value(start)) // modulus), sums[0]))
    below = all_of(rest < divisor for divisor, _, rest in steps)
    small = lemma("smaller terms add up to less", implies(ascending(last) & ~logic.can_move(last), below))
    try:
        small.by(few, depth=0).theorem()
    except NotProved:
        return ()
    hints, left = list[Hint]([small()]), worth
    for divisor, quotient, rest in steps:
        hints.append(_division(divisor)(n=left, j=quotient, x=rest))
        left %= divisor
    return hints


@cache
def stays_among(logic: Vocabulary, held: frozenset[int], modulus: int) -> Lemma:
    def kept(before: Term, after: Term, _: Term) -> Term:
        change = logic.value(after) - logic.value(before)
        return (change % modulus if modulus else change) == 0

    terms = [logic.game.sequence(lift(index)) for index in held]
    each_rule = logic.each_rule(holding(held).append, terms)
    return along_games(logic, "a game stays among a few indices", holding(held).only(P), kept, each_rule)


@cache
def starts_among(logic: Vocabulary, start: Term, held: frozenset[int]) -> Lemma:
    known = holding(held)
    return lemma("the indices of the start", implies(n >= 1, known.only(start))).by(known.append, known.copies)


def _rests_among(logic: Vocabulary, held: frozenset[int]) -> Lemma:
    known, stuck = holding(held), stuck_in(logic.all)
    hints: list[Hint] = [known.or_other(), _valid_counts(x=known.other(P))]
    for rule in logic.game.rules:
        groups = pattern(rule) or []
        takes_one_term = len(groups) == 1 and lift(groups[0][1]) is lift(1)
        if takes_one_term and (made := stuck.unless(rule)):
            v, offset = split_offset(groups[0][0])
            hints.append(made.at({v: known.other(P) - offset} if v.op == "var" else {}))
    stated = implies(valid(P) & ascending(P) & ~logic.can_move(P), known.only(P))
    return lemma("every other index has a move", stated).by(hints, depth=0)


_valid_counts = lemma("a position holds no index below 1", implies(valid(P) & (x < 1), count(x, P) == 0)).by(induct=P)
