"""A member has the family's terms and moves. So the theorems for every k and c are about the game that is played."""

from functools import cache
from typing import Any

from zeckproof.prelude import *

from .. import general
from ..general import T, at_front, replaces, stairs
from ..membership import Membership
from ..notation import B, P, Q, i
from ..unordered import unordered_move

_switches = lemma(
    "a switch brings the second term to the front",
    implies(replaces([i, head(Q)], [head(Q), i], P, Q), head(Q) == head(tail(P))),
)


@cache
def _copies_written_out(c: int) -> Lemma:
    written = (append(copies(c, i), B) == cons(*[i] * c, B)) & (copies(c + 1, i) == [i] * (c + 1))
    return lemma(f"{c} and {c + 1} copies, written out", written).by(append([i] * c, B), depth=1)


@cache
def _stairs_written_out(m: int, c: int) -> Lemma:
    made = lemma(f"{m} stairs, written out", stairs(m, i, c) == [i + step for step in range(m) for _ in range(c)])
    lower = [_stairs_written_out(m - 1, c)(i=i + 1), _copies_written_out(c)(B=stairs(m - 1, i + 1, c))] if m else []
    return made.by(unfold(stairs(m, i, c)), lower, depth=0)


def _as_a_replacement(rule: Rule) -> tuple[Term, Lemma]:
    """What the rule object means at the front of P, and a lemma that says it in the family's words."""
    window = [head(tail(P, place)) for place in range(len(rule.left))]
    applies, right = rule.on(window)
    long_enough = all_of(~empty(tail(P, place)) for place in range(len(window)))
    meaning = long_enough & applies & (Q == cons(*right, tail(P, len(window))))
    values = dict(zip(rule.variables, window, strict=False))
    left, to = (substitute(lift(side, LIST), values) for side in (rule.left, rule.right))
    replacement = substitute(rule.condition, values) & replaces(left, to, P, Q)
    return meaning, lemma(f"{rule.name} is a replacement", meaning == replacement).by(depth=1)


def prove_membership(member: Membership) -> None:
    game, k, c, same_terms, _ = member
    same_terms.by(
        unfold(game.sequence(i), *(general.S(i - back, k, c) for back in range(k + 1))),
        unfold(T(i, k, c), T(i - 1, k, c), *(T(index, k, c) for index in range(k))),
        induct=i,
        cases=[{i: i - back} for back in range(1, k + 1)],
        depth=0,
    )
    if game.ordered:
        _same_moves_on_lists(member)
    else:
        _same_moves_on_multisets(member)


def _sides_written_out(index: Term, k: int, c: int) -> Hint:
    """The sides of the family's rules, at this i."""
    return [
        [_stairs_written_out(k, c)(i=index), [_stairs_written_out(top, c)(i=1) for top in range(2, k)]],
        [_copies_written_out(c)(i=copied, B=[index + 1]) for copied in (index, index - k)],
    ]


def _same_moves_on_multisets(member: Membership) -> None:
    game, k, c, _, same_moves = member
    moves: Any = game.logic.all
    its_i = unordered_move.witnesses[0](P, Q, k, c)
    hints: list[Hint] = [moves.has_a_place(), unfold(unordered_move(P, Q, k, c)), _sides_written_out(its_i, k, c)]
    for rule in game.rules:
        first, result = (substitute(side[0], moves.values(rule)) for side in (rule.left, rule.right))
        hints += [witnessed(unordered_move)(k=k, c=c, i=first, j=result), _sides_written_out(first, k, c)]
        hints.append(moves.applies[rule].at(dict.fromkeys(rule.variables, its_i)))
    same_moves.by(hints, depth=0)


def _same_moves_on_lists(member: Membership) -> None:
    game, k, c, _, same_moves = member
    meanings, by_rule = zip(*map(_as_a_replacement, game.rules), strict=True)
    same_front = lemma("the rules are the family's", at_front(P, Q, k, c) == any_of(meanings)).by(
        [each() for each in by_rule],
        _sides_written_out(head(P), k, c),
        [unfold(at_front(P, Q, k, c)), _switches(i=head(P))],
        depth=0,
    )
    same_moves.by(
        [unfold(game.logic.move(P, Q), general.move(P, Q, k, c)), same_front()],
        induct=P,
        cases=[{P: tail(P), Q: tail(Q)}],
        depth=0,
    )
