"""Every lemma that a spec gives for a claim, as proved or stuck, so that one run shows all the work that is left."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from zeckproof.kernel.theorems import NotProved
from zeckproof.prover import advice
from zeckproof.prover.lemmas import Instance, Lemma, Stuck
from zeckproof.prover.vocabulary import Vocabulary


class LemmaState(NamedTuple):
    name: str
    state: str  # "proved" or "stuck"
    detail: str = ""


def _is_the_specs(step: Lemma) -> bool:
    return step.by_the_spec or step.claim is not None


def _failure(step: Lemma) -> Stuck | None:
    try:
        step.theorem()
    except Stuck as error:
        return error
    return None


def _given_to(step: Lemma) -> Iterator[Lemma]:
    """The lemmas that it uses. Of one that is stuck, or the spec's own, also those among its hints."""
    is_stuck = _failure(step) is not None
    yield from step.uses
    if is_stuck or _is_the_specs(step):
        with suppress(NotProved):  # a hint may itself be a search, and fail
            for hint in step._flatten(step.hints):
                given = hint.lemma if isinstance(hint, Instance) else hint
                if isinstance(given, Lemma) and _is_the_specs(given):
                    yield given


def _specs_lemmas(goal: Lemma) -> list[Lemma]:
    """Each after those that it is given, and the goal last."""
    seen: set[Lemma] = set()
    found: list[Lemma] = []

    def visit(step: Lemma) -> None:
        if step not in seen:
            seen.add(step)
            for given in _given_to(step):
                visit(given)
            if _is_the_specs(step) or step is goal:
                found.append(step)

    visit(goal)
    return found


def _own_failure(step: Lemma) -> Stuck | None:
    """Of this lemma, or of a case that was made for it, even if all the spec's other lemmas were proved."""
    error = _failure(step)
    if error is None or error.lemma is step:
        return error
    cases = (used for used in step.uses if not _is_the_specs(used))
    return next(filter(None, map(_own_failure, cases)), None)


def _state(step: Lemma, logic: Vocabulary | None) -> LemmaState:
    while error := _own_failure(step):
        if advice.rescue(error.lemma, logic) is None:
            return LemmaState(step.name, "stuck", advice.why_stuck(error))
    if waiting := _failure(step):
        return LemmaState(step.name, "stuck", f"its own step follows, but it waits for “{waiting.lemma.name}”")
    return LemmaState(step.name, "proved")


def states_of_lemmas(goal: Lemma, logic: Vocabulary | None) -> list[LemmaState]:
    return [_state(step, logic) for step in _specs_lemmas(goal)]
