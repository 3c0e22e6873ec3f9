"""Why all games end alike: what a position with no move looks like, or how two moves are brought together again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from zeckproof.arguments import symbols
from zeckproof.arguments.sums import NoPencilProof, added, i, simplified, sum_of
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Window
from zeckproof.kernel.terms import INT, Term, subterms, variable
from zeckproof.notation.prose import Argument, Block, Table, cite
from zeckproof.notation.words import counted, in_runs, joined
from zeckproof.prover import reach
from zeckproof.prover.confluence import CriticalPair, critical_pairs
from zeckproof.semantics.endings import AmongFew, AtTheGreedy, Ending

MOST_ROWS = 40

j = variable("j", INT)

Digits = tuple[int, ...]  # copies of S(j), of S(j − 1), and so on

GREEDY = "Every game ends at the greedy decomposition of its value"


def ending_in_words(game: Rewriting, ending: Ending) -> Argument:
    if isinstance(ending, AtTheGreedy):
        return _at_the_greedy(game)
    if isinstance(ending, AmongFew):
        return _among_few(game, ending)
    return _by_confluence(game)


def _far(game: Rewriting) -> int:
    """An index past which every rule has its usual form, so that what is seen up to it holds for all."""
    numbers = [number for rule in game.rules for number in rule.numbers]
    periodic = any(part.op in ("mod", "div") for rule in game.rules for part in subterms(rule.guard))
    far = 2 * max(numbers, default=0) + 3 * len(game.sequence.first) + 10
    if periodic or far > 200 or game.sequence.varies:
        raise NoPencilProof
    return far


def _rules_that_apply(game: Rewriting, positions: Sequence[Position]) -> str:
    """The names of rules, of which one applies in each position."""
    names: dict[str, None] = {}
    for position in positions:
        applying = [symbols.name(move.rule) for move in game.moves(position)]
        if not applying:
            raise NoPencilProof
        if not names.keys() & applying:
            names[applying[0]] = None
    return joined(list(names), "or")


def _it_ascends(game: Rewriting) -> str:
    if not game.ordered:
        return ""
    descents = [(larger, smaller) for larger in range(2, _far(game)) for smaller in range(1, larger)]
    return (
        f" It ascends, since the rule {_rules_that_apply(game, descents)} applies to neighbours that are out of order."
    )


def _at_the_greedy(game: Rewriting) -> Argument:
    statement = f"{GREEDY}, in ascending order." if game.ordered else f"{GREEDY}."
    idea = "in a position with no move, the terms up to any index add up to less than the next term"
    F = game.sequence
    S_j, S_next = symbols.term(F, "j"), symbols.term(F, "j + 1")
    opening = (
        f"By {cite('conserves-value')} and {cite('terminates')}, every game reaches a position $P$ with no move, and "
        "with the value of the start."
    )
    goal = (
        f"Let $T_{{j}}$ be the sum of the terms of $P$ with index at most $j$. We show that $T_{{j}} < {S_next}$ for "
        f"all $j ≥ 0$. Then the largest term of $P$ is the largest that fits in its value, and the same goes for what "
        "is left, so $P$ is the greedy decomposition."
    )
    try:
        proof: list[Block] = [opening + _it_ascends(game), goal, *_smaller_than_the_next(game, S_j, S_next)]
    except NoPencilProof:
        checked = (
            f"The inequality was checked by machine, by induction on $j$, from the fact that $P$ holds the left side "
            f"of none of the {counted(len(game.rules), 'rule')}."
        )
        return Argument(statement, idea, [opening, goal, checked], by_machine=True)
    return Argument(statement, idea, proof)


def _digits(F: Recurrence, top: int) -> Digits:
    """S(top + 1), written greedily in the terms below it."""
    left, digits = F(top + 1), []
    for index in range(top, 0, -1):
        if left:
            digits.append(left // F(index))
            left %= F(index)
    return tuple(digits)


def _too_many(digits: Digits) -> Iterator[Digits]:
    """The least groups of terms whose counts, read from the largest term down, are not below these digits."""
    for place in range(len(digits) - 1):
        yield (*digits[:place], digits[place] + 1)
    yield digits


def _group(top: int, digits: Digits) -> Position:
    return tuple(sorted(top - back for back, copies in enumerate(digits) for _ in range(copies)))


def _smaller_than_the_next(game: Rewriting, S_j: str, S_next: str) -> list[Block]:
    F, far = game.sequence, _far(game)
    usual = _digits(F, far)
    first_usual = max((top for top in range(1, far) if _digits(F, top) != usual), default=0) + 1
    identity = added([(copies, sum_of(F, F(i - back))) for back, copies in enumerate(usual)])
    if simplified(F, added([(1, identity), (-1, sum_of(F, F(i + 1)))]))[0] or first_usual > far // 2:
        raise NoPencilProof

    expansions = [
        f"${symbols.term(F, top + 1)} = {_expanded(F, top, _digits(F, top))}$" for top in range(1, first_usual)
    ]
    expansions.append(f"${S_next} = {_expanded(F, j, usual)}$ for $j ≥ {first_usual}$")
    tops_of: dict[Digits, list[int]] = {}
    for top in range(1, far):
        for digits in _too_many(_digits(F, top)):
            tops_of.setdefault(digits, []).append(top)
    rows = []
    for digits, tops in tops_of.items():
        group = symbols.word(F, reversed([(j - back, copies) for back, copies in enumerate(digits)]))
        when = in_runs(tops).replace(f"–{far - 1}", " and up")
        rows.append([f"${group}$", when, _rules_that_apply(game, [_group(top, digits) for top in tops])])
    if len(rows) > MOST_ROWS:
        raise NoPencilProof
    side_by_side = ", side by side," if game.ordered else ""
    return [
        f"We use induction on $j$, and $T_{{0}} = 0$. Write ${S_next}$ in smaller terms: {joined(expansions)}. Compare "
        f"the numbers of copies of ${S_j}, {symbols.term(F, 'j − 1')}, …$ in $P$ with the coefficients of this sum, "
        f"in that order. If they all agree, or if $P$ has more at the first place where they differ, then $P$ holds"
        f"{side_by_side} one of the groups in the table, and has a move.",
        Table(["Group", "For $j$", "A rule that applies"], rows),
        f"So $P$ has fewer at the first place where they differ, say of ${symbols.term(F, 'k')}$. By induction its "
        f"smaller terms add up to $T_{{k − 1}} < {symbols.term(F, 'k')}$, which does not make up for the missing "
        f"copy. Hence $T_{{j}} < {S_next}$.",
    ]


def _expanded(F: Recurrence, top: Term | int, digits: Digits) -> str:
    parts = []
    for back, copies in enumerate(digits):
        term = symbols.word(F, [(top - back, 1)])
        if copies:
            parts.append(term if copies == 1 else f"{copies}{term}")
    return " + ".join(parts)


def _among_few(game: Rewriting, ending: AmongFew) -> Argument:
    F = game.sequence
    terms = joined([f"${symbols.term(F, index)}$" for index in sorted(ending.indices)])
    value = "$n$" if game.starts is None and F(1) == 1 else "the value of the start"
    if ending.modulus:
        value = f"the remainder of {value} modulo ${ending.modulus}$"
    where = f"the greedy decomposition of {value} into {terms} alone" if ending.indices else "the empty position"
    statement = f"Every game on $n$ ends at {where}."
    idea = "the few positions with no move all have different values"
    try:
        return Argument(statement, idea, _few_have_no_move(game, ending))
    except NoPencilProof:
        checked = (
            "A position with no move holds the left side of no rule, which limits its copies of each term. That only "
            f"one such position has the right value was checked by machine, for all $n$, from the "
            f"{counted(len(game.rules), 'rule')}."
        )
        return Argument(statement, idea, [checked], by_machine=True)


def _few_have_no_move(game: Rewriting, ending: AmongFew) -> list[Block]:
    F, held = game.sequence, reach.from_the_start(game)
    if not held or not ending.indices:
        raise NoPencilProof
    changes = sorted({abs(game.value(w.left) - game.value(w.right)) for w in reach.all_windows(game, held)})
    largest = max(ending.indices, key=F)
    modulus = ending.modulus or F(largest)
    stuck: list[Position] = [()]
    for position in stuck:
        for index in sorted(held if ending.modulus else held - {largest}):
            longer = (*position, index)
            if index >= max(position, default=0) and not game.successors(longer):
                stuck.append(longer)
        if len(stuck) > MOST_ROWS:
            raise NoPencilProof
    stuck.sort(key=game.value)
    values = [game.value(position) for position in stuck]
    if values[-1] >= modulus or any(Counter(p) != +Counter(ending.counts(F, game.value(p))) for p in stuck):
        raise NoPencilProof

    terms = joined([f"${symbols.term(F, index)}$" for index in sorted(held)])
    if ending.modulus:
        by = joined([f"${change}$" for change in changes], "or")
        kept = f"A move changes the value by {by}, so the value modulo ${modulus}$ is kept."
        apart = ""
    else:
        kept = "Every move among them keeps the value."
        apart = f"Apart from its copies of ${symbols.term(F, largest)} = {modulus}$, it"
    return [
        f"The start holds only {terms}, or some of these, and no rule makes another term from them. {kept} By "
        f"{cite('terminates')}, every game reaches a position with no move.{_it_ascends(game)} {apart or 'It'} is one "
        "of the following, since any other holds the left side of a rule.",
        Table(["Position", "Value"], [[f"${symbols.position(F, p)}$", f"${game.value(p)}$"] for p in stuck]),
        f"These values differ modulo ${modulus}$, so the start decides which it is. Each is a greedy decomposition.",
    ]


def _by_confluence(game: Rewriting) -> Argument:
    pairs = [pair for pair in critical_pairs(game) if pair.one != pair.other]
    opening = (
        f"Every game ends, by {cite('terminates')}. So by Newman's lemma it is enough to show that any two moves from "
        "one position can be followed by moves that lead to a common position. Two moves that take different terms can "
        "be made in either order."
    )
    if len(pairs) > MOST_ROWS:
        checked = (
            f"The others overlap in {len(pairs)} ways. For each, the moves that join them were checked by machine."
        )
        proof: list[Block] = [opening, checked]
    else:
        listed = (
            "The table lists the other pairs, each in the least position where both can be made, and the rules that "
            "then bring them together. A row with $i$ serves every $i$ for which its moves are legal."
        )
        heads = ["Position", "One way", "The other way", "They meet at"]
        proof = (
            [opening, listed, Table(heads, [_meeting(game.sequence, pair) for pair in pairs])] if pairs else [opening]
        )
    statement = "All games from one position end in the same position."
    return Argument(statement, "any two moves can be brought together again", proof, len(pairs) > MOST_ROWS)


def _meeting(F: Recurrence, pair: CriticalPair) -> list[str]:
    both = Counter(pair.one.left) | Counter(pair.other.left)

    def index(number: int) -> Term | int:
        return i + (number - pair.at) if pair.is_usual else number

    def written(terms: Counter[int]) -> str:
        runs = groupby(sorted(terms.elements()))
        return f"${symbols.word(F, [(index(number), len(list(run))) for number, run in runs])}$"

    def way(windows: Sequence[Window]) -> str:
        return ", then ".join(f"{symbols.name(w.rule)} on {written(Counter(w.left))}" for w in windows)

    met = both.copy()
    for window in (pair.one, *pair.after_one):
        met = met - Counter(window.left) + Counter(window.right)
    return [written(both), way([pair.one, *pair.after_one]), way([pair.other, *pair.after_other]), written(met)]
