"""A long run of one index holds a spare move, and no player can destroy it alone.

In the paper's game 1 1 1 → 2 1 → 1 2, and 1 1 1 → 1 2 at once. A move takes at most two ones, so it leaves three in a
row of any seven. Player 1 can leave seven of nine to player 2. So among nine ones every player is stopped.
"""

from collections.abc import Iterator
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.kernel.terms import LIST, Like, Term, all_of, cons, implies, lift, subterms
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.prover.library.lists import append_associates, count_append, count_copies
from zeckproof.prover.library.runs import (
    half_survives,
    holds_a_run,
    longest_run,
    run_append,
    run_found,
    run_of_copies,
    takes_at_most,
)
from zeckproof.prover.players import Turntaking, wait
from zeckproof.prover.proposals import searched_once
from zeckproof.prover.run_starts import run_in
from zeckproof.prover.starts import is_a_position
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import A, B, P, Q, append, copies, count, listed
from zeckproof.semantics.players import a, p

BEYOND_THE_WIDEST = 4  # a spare move is looked for in runs this much longer than the most that a move takes


class InARun(NamedTuple):
    """Moves on copies of the index `repeated`, wherever they stand. Each field may be a term in a game's constants."""

    repeated: Like
    length: Like  # so many copies become `between`, which becomes `result`; or they become `result` at once
    between: Like
    result: Like
    first_takes: Like  # so many copies become `first_gives`
    first_gives: Like
    most_taken: Like  # no move takes more copies


def nobody_wins_with_a_run(turns: Turntaking, moves: InARun, are_moves: Hint, takes_few: Hint) -> Lemma:
    """The lemma that no player a can force a win from P, if it has a long enough run.

    `are_moves` shows the four moves between lists A and B. `takes_few` shows `takes_at_most` of a move from P to Q.
    """
    x, length, between, result, first_takes, first_gives, most_taken = moves
    length, first_takes = lift(length), lift(first_takes)
    given = turns.rules.given
    run = longest_run(x, P)

    def fact(name: str, *parts: Term) -> Lemma:
        return lemma(name, implies(all_of(given, *parts[:-1]), parts[-1]))

    def rewrites(left: Like, right: Like) -> Term:
        return turns.move(append(A, left, B), append(A, right, B))

    spare, first = copies(length, x), copies(first_takes, x)
    four = [rewrites(spare, between), rewrites(between, result), rewrites(spare, result), rewrites(first, first_gives)]
    shown = fact("the moves on a run", all_of(four)).follows_from(are_moves)
    few = fact("a move takes little of a run", turns.rules.move, takes_at_most(P, Q, x, most_taken))
    few.follows_from(takes_few)

    def cut(kept: Like, taken: Like) -> tuple[Term, Term, Hint]:
        """What stands left and right of `taken` copies in P that follow `kept` others; and why."""
        left, right = (witness(P, x, kept, taken) for witness in holds_a_run.witnesses)
        ahead = append(left, copies(kept, x))
        hints = [
            [run_found(x=x, m=kept, n=taken), unfold(holds_a_run(P, x, kept, taken)), shown(A=ahead, B=right)],
            append_associates(A=left, B=copies(kept, x), C=append(copies(taken, x), right)),
        ]
        return ahead, right, hints

    left, right, why = cut(0, length)
    slowly, quickly = append(left, between, right), append(left, result, right)
    two_opponents = fact("two opponents stop a player", run >= length, wait >= 2, ~turns.stands(P, wait))
    two_opponents.follows_from(why, turns.spare_move(Q=slowly, R=quickly))

    safe = 2 * length + most_taken - 1  # of such a run, any move leaves enough for the spare move
    left, right, why = cut(safe, first_takes)
    opened = append(left, first_gives, right)
    chosen = turns.choice(P)
    own_turn = fact("a player cannot break a long run", run >= safe, p >= 3, ~turns.stands(P, 0)).follows_from(
        [cut(0, length)[2], turns.step(Q=slowly), turns.own_move(), turns.step(Q=chosen)],
        [few(Q=chosen), half_survives(Q=chosen, x=x, w=most_taken), two_opponents(P=chosen, wait=p - 1)],
    )
    keeps_a_run = [
        run_of_copies(n=safe, x=x),
        run_append(x=x, A=left.args[0], B=left.args[1]),
        run_append(x=x, A=left, B=append(first_gives, right)),
    ]
    enough = safe + first_takes
    return fact(
        "nobody wins with a long run", p >= 3, a >= 1, a <= p, run >= enough, ~turns.forcing.forces(P, [a], p)
    ).by(
        [turns.at_the_start(), two_opponents(wait=a - 1), own_turn()],
        [why, keeps_a_run, turns.opponent_moves(Q=opened, wait=1), turns.step(Q=opened), own_turn(P=opened)],
        depth=0,
    )


def from_a_run(nobody: Lemma, start: Term, run: Term) -> Hint:
    """That lemma at a start which holds `run`, some copies of the index."""
    length, x = run.args
    hints: list[Hint] = [nobody(P=start), run_of_copies(n=length, x=x)]
    for part in subterms(start):
        if part.op == "cons":
            hints.append(unfold(longest_run(x, part)))
        elif part.label is append(A, B).label:
            hints.append(run_append(x=x, A=part.args[0], B=part.args[1]))
    return hints


class SpareMove(NamedTuple):
    """A certificate that nobody can force a win for n ≥ `least`. Its fields are those of `InARun`, as numbers."""

    repeated: int
    length: int
    between: Position
    result: Position
    first_takes: int
    first_gives: Position
    most_taken: int
    least: int


def _ordinary_moves(game: Rewriting, position: Position) -> Iterator[tuple[Rule, int, Position]]:
    """A last resort may be blocked by terms that stand elsewhere, so it is of no use here."""
    return ((move.rule, move.place, move.next) for move in game.moves(position) if not move.rule.last_resort)


def _options(game: Rewriting, position: Position) -> list[Position]:
    return list(dict.fromkeys(after for _, _, after in _ordinary_moves(game, position)))


def _most_taken(game: Rewriting, index: int) -> int:
    """A guess from small indices. The kernel checks it for all."""
    most = 0
    for rule in game.rules:
        if rule.is_unbounded:
            raise NotProved(f"rule {rule.name!r} takes any number of terms, so one move may take a whole run")
        for window in (*rule.windows({index}), *rule._typical_windows()):
            most = max(most, window.left.count(index))
    return most


@searched_once
def find_spare_move(game: Rewriting) -> SpareMove:
    """The spare move in the shortest run. Raises NotProved if there is none."""
    run = run_in(game)
    x = run.repeated
    most_taken = _most_taken(game, x)
    lengths = range(1, 2 * most_taken + BEYOND_THE_WIDEST + 1)
    for length in lengths:
        options = _options(game, (x,) * length)
        for between in options:
            for result in _options(game, between):
                if result in options:
                    takes = next(size for size in lengths if _options(game, (x,) * size))
                    gives = _options(game, (x,) * takes)[0]
                    least = max(run.least, 2 * length + most_taken - 1 + takes - run.extra)
                    return SpareMove(x, length, between, result, takes, gives, most_taken, least)
    raise NotProved(
        f"from up to {lengths[-1]} copies of {game.sequence.name}{x}, nothing is reached both in one move and in two"
    )


def _is_a_move(logic: Vocabulary, left: Position, right: Position) -> Lemma:
    """Between any lists A and B."""
    rule, place = next((rule, place) for rule, place, after in _ordinary_moves(logic.game, left) if after == right)
    fitting = (window for window in rule.windows(set(left)) if left[place : place + len(window.left)] == window.left)
    window = next(w for w in fitting if left[:place] + w.right + left[place + len(w.left) :] == right)
    ahead = lift(left[:place], LIST)
    move = logic.all.apply(rule, rule.values_in(window.left), cons(*left[place:], B), append(A, ahead))
    stated = logic.move(append(A, lift(left, LIST), B), append(A, lift(right, LIST), B))
    return lemma(f"{rule.name}, in a run", stated).by(
        move,
        [append_associates(B=ahead, C=cons(*side[place:], B)) for side in (left, right)],
        opaque=[logic.move, logic.can_move],
        depth=1,
    )


def _takes_few(logic: Vocabulary, x: int, most: int) -> Lemma:
    def for_rule(rule: Rule) -> Hint:
        left, right = listed(rule.takes), listed(rule.gives)
        before, after = listed(rule.takes, B), listed(rule.gives, B)
        written = (append(left, B) == before) & (append(right, B) == after) & (count(x, left) <= most)
        sides = lemma(f"the sides of {rule.name}", implies(rule.condition, written))
        sides.by([append_associates, count_append, count_copies] if rule.repeats else [])
        at: dict[str, Like] = {"P": append(A, before), "Q": append(A, after), "x": x, "w": most}
        return sides(), witnessed(takes_at_most)(L=left, R=right, **at)

    stated = implies(logic.move(P, Q), takes_at_most(P, Q, x, most))
    return lemma("no move takes many copies", stated).follows_from(logic.each_rule(for_rule=for_rule, depth=0))


def large_games(logic: Vocabulary, turns: Turntaking, spare: SpareMove) -> Lemma:
    """That nobody among p ≥ 3 can force a win, for n ≥ `spare.least`."""
    run, x = run_in(logic.game), spare.repeated
    whole, first = (x,) * spare.length, (x,) * spare.first_takes
    steps = [(whole, spare.between), (spare.between, spare.result), (whole, spare.result), (first, spare.first_gives)]
    written = all_of(copies(len(terms), x) == terms for terms in (whole, first))
    are_moves = [
        [_is_a_move(logic, left, right)() for left, right in steps],
        lemma("the runs, written out", written).by_evaluation()(),
    ]
    nobody = nobody_wins_with_a_run(turns, InARun(*spare[:-1]), are_moves, _takes_few(logic, x, spare.most_taken)())
    growing = next(part for part in subterms(run.start) if part.label is copies and part.args[0].op != "const")
    return lemma("nobody wins a large game", turns.forcing.nobody_wins(run.start, spare.least)).follows_from(
        from_a_run(nobody, run.start, growing), is_a_position(logic.game, run.start)()
    )
