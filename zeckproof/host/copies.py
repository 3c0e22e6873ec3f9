"""Two files that import one game have a copy each. Such copies are verified once, if they really are the same.

They are compared by all that they are made of: rules, formulas, and each function with the values that it reads.
Whatever is unfamiliar counts as different, and then the two claims with one id are an error.
"""

from dataclasses import is_dataclass, replace
from functools import cached_property, partial
from types import FunctionType, MethodType
from typing import Any

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.api.solvable import Solvable
from zeckproof.api.spec import Spec
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.notation.formulas import key_of, marked_text
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.study.heaps.claimed import ClaimedLosing
from zeckproof.study.question import QuestionOf
from zeckproof.study.questions import QUESTIONS, STANDARD
from zeckproof.verdicts import holdings
from zeckproof.verdicts.findings import Check


def _made_of(thing: Any) -> list[Any] | None:
    """The parts that tell what it is. None if it can only be compared as a whole."""
    match thing:
        case Term():
            return [marked_text(thing), [v.sort for v in free_variables(thing)]]
        case Function():
            return [key_of(thing)]
        case Lemma():
            return [thing.statement]
        case Rule():
            return [repr(thing)]
        case Rewriting():
            return [thing.fingerprint, thing.rules, thing.starts]
        case Solvable():
            return [thing.name, thing._playable]
        case Spec():
            return [thing.name]
        case Vocabulary():
            return [thing.game]
        case ClaimedLosing():
            return [thing.name, thing.lost]
        case QuestionOf():
            return [thing.name]
        case FunctionType() if holdings.is_users(thing):
            return [thing.__code__, *holdings.parts(thing)]
        case FunctionType() if hasattr(thing, "__wrapped__"):
            return [thing.__wrapped__]
        case FunctionType():
            return [thing.__code__, *(cell.cell_contents for cell in thing.__closure__ or ())]
        case tuple() | list() | dict() | partial() | MethodType():
            return holdings.parts(thing)
    if isinstance(thing, Check) or (is_dataclass(thing) and not holdings.is_users(type(thing))):
        return [value for name, value in vars(thing).items() if _is_as_made(thing, name)]
    if type(thing).__module__.startswith("hypothesis."):
        return [repr(thing)]
    return None if isinstance(thing, set | frozenset) else holdings.parts(thing) or None


def _is_as_made(thing: object, attribute: str) -> bool:
    return not attribute.startswith("_") and not isinstance(getattr(type(thing), attribute, None), cached_property)


def alike(one: object, other: object) -> bool:
    """Whether two things, from two runs of the same code, are known to be the same."""
    pairs, seen = [(one, other)], set[tuple[int, int]]()
    for a, b in pairs:  # the list keeps each part alive, so that no id is used again
        if a is b or (id(a), id(b)) in seen:
            continue
        seen.add((id(a), id(b)))
        if type(a).__qualname__ != type(b).__qualname__:
            return False
        ours, theirs = _made_of(a), _made_of(b)
        if ours is None or theirs is None:
            if (a == b) is not True:
                return False
        elif len(ours) != len(theirs):
            return False
        else:
            pairs += zip(ours, theirs, strict=True)
    return True


def is_a_copy(first: Spec, second: Spec) -> bool:
    """Whether the two are about the same game, and agree on every claim that both have."""
    if not alike(first, second):
        return False
    names = first._claims.keys() & second._claims.keys()
    for name in names:
        if not alike(replace(first._claims[name], written_at=""), replace(second._claims[name], written_at="")):
            return False
    if isinstance(first, Game) and isinstance(second, Game):
        own = first._claims.keys() ^ second._claims.keys()
        same_questions = own.isdisjoint(QUESTIONS if first._studied or second._studied else STANDARD)
        strategies = first.strategies.keys() & second.strategies.keys()
        same_play = all(first.strategies[s].priorities == second.strategies[s].priorities for s in strategies)
        same_measures = alike(*([offer.certificate for offer in game._inquiry.offered] for game in (first, second)))
        return same_questions and same_play and same_measures and first._expected == second._expected
    if isinstance(first, HeapGame) and isinstance(second, HeapGame):
        own = first._claims.keys() ^ second._claims.keys()
        return own.isdisjoint(first._questions) and first._expected == second._expected
    return True


def take_in_copy(first: Spec, second: Spec) -> bool:
    """If the second is a copy of the first, give the first all that the second adds. Returns whether it is."""
    if not is_a_copy(first, second):
        return False
    first._claims |= {name: claim for name, claim in second._claims.items() if name not in first._claims}
    shown = {exhibit.name for exhibit in first.exhibits}
    first.exhibits += [exhibit for exhibit in second.exhibits if exhibit.name not in shown]
    first.notes += [note for note in second.notes if note not in first.notes]
    if isinstance(first, Game) and isinstance(second, Game):
        first._studied |= second._studied
    if isinstance(first, HeapGame) and isinstance(second, HeapGame):
        first._studied |= second._studied
    return True
