"""When a proof is stuck: the obvious things to try, and else what to tell its author."""

from collections.abc import Iterator
from functools import cache

from zeckproof.errors import SpecError
from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import (
    INT,
    LIST,
    LISTS,
    TRUE,
    Term,
    free_variables,
    head,
    implies,
    substitute,
    subterms,
    tail,
)
from zeckproof.kernel.theorems import NotProved, recursive_calls, smaller
from zeckproof.notation.formulas import show
from zeckproof.prover import examples
from zeckproof.prover.failing_case import Guess, failing_case
from zeckproof.prover.lemmas import DoesNotFollow, Hint, Instance, Lemma, Stuck, lemma, recursion_ends
from zeckproof.prover.library import lists
from zeckproof.prover.matching import calls_in
from zeckproof.prover.tactic import Plan
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import P, Q, is_total

MOST_INDUCTIONS = 3


def _library(statement: Term, logic: Vocabulary | None) -> list[Lemma]:
    """The lemmas that speak only of what the statement does."""
    used = with_all_they_use(functions_in(statement))
    known = [made for made in vars(lists).values() if isinstance(made, Lemma)]
    known += [about(f) for f in used if is_total(f) for about in (lists.additive, lists.of_copies)]
    known = [made for made in known if set(functions_in(made.statement)) <= set(used)]
    if logic:
        facts = logic.sequence
        topics = {logic.game.sequence.function: facts.positive, logic.value: facts.value_at_least_length}
        topics |= {logic.move: logic.stays_valid} | ({logic.move: logic.conserves} if logic.value in used else {})
        known += [made for function, made in topics.items() if function in used and _holds(made)]
    return known


def _holds(made: Lemma) -> bool:
    try:
        return bool(made.theorem())
    except (NotProved, SpecError):
        return False


def _inductions(statement: Term) -> list[Term]:
    """The variables that a recursion in the statement runs over: games first, then lists, then numbers."""
    found = []
    for call in calls_in(statement):
        for function in with_all_they_use([call.label]):
            if function in function.uses:
                runs_over = (
                    [substitute(m, function.at(call.args)) for m in function.decreasing]
                    if function is call.label
                    else call.args
                )
                found += [v for v in free_variables(*runs_over) if v.sort in (INT, LIST, LISTS)]
    return sorted(dict.fromkeys(found), key=lambda v: [LISTS, LIST, INT].index(v.sort))[:MOST_INDUCTIONS]


def _attempts(step: Lemma, logic: Vocabulary | None) -> Iterator[tuple[str, Lemma]]:
    plan, statement = step.plan or Plan(), step.statement
    hints: Hint = [step.hints, library := _library(statement, logic)]

    def attempt(*more: Hint, induct: tuple[Term, ...], cases: list[dict[Term, Term]]) -> Lemma:
        return lemma(step.name, statement).by(*more, induct=induct, cases=cases, opaque=plan.opaque)

    for hint, stray in _strays(step)[:1]:
        for v in (v for v in free_variables(statement) if v.sort == stray.sort):
            mended = hint.lemma.at({**hint.binding, stray: v})
            words = f"{stray.label}={v.label} to the hint “{hint.lemma.name}”"
            yield words, attempt(step.hints, mended, induct=plan.measure, cases=list(plan.cases))
    if library:
        yield "the library's lemmas", attempt(hints, induct=plan.measure, cases=list(plan.cases))
    if logic and logic.move(P, Q) in set(subterms(statement)):
        yield "game.logic.each_rule()", attempt(logic.each_rule(hints), induct=(), cases=[])
    for v in () if plan.measure else _inductions(statement):
        starts = {call.args[0] for call in calls_in(statement) if len(call.args) > 1 and call.args[-1] is v}
        along = [{v: tail(v), p: head(v)} for p in starts if p.op == "var" and p.sort == v.sort.item]
        yield f"induct={show(v)}", attempt(hints, induct=(v,), cases=along)


@cache
def rescue(step: Lemma, logic: Vocabulary | None) -> str | None:
    """Prove the step another way, and say with what. None if it is false, or nothing serves."""
    if step.defines is None and _counterexample(step) is None:
        for words, attempt in _attempts(step, logic):
            if _holds(attempt):
                step._take_proof(attempt)
                return words
    return None


@cache
def _counterexample(step: Lemma) -> examples.Values | None:
    return examples.find(~step.statement)


def _shown(value: object) -> str:
    return str(list(value)) if isinstance(value, tuple) else str(value).lower()


def _at(values: examples.Values) -> str:
    return ", ".join(f"{v.label} = {_shown(value)}" for v, value in values.items())


def why_stuck(error: Stuck) -> str:
    """Where the proof sticks. It gives no advice, since all that we could advise has been tried, and has failed."""
    step = error.lemma
    values = _counterexample(step)
    if values is not None and step.where is not None:
        return f"no proof of “{step.name}”: {step.where(values)}"
    if values is not None:
        return f"no proof of “{step.name}”: that step is false at {_at(values) or 'once'}"
    if isinstance(error.cause, DoesNotFollow):
        return f"no proof of “{step.name}”: {_where_it_fails(step)}"
    return str(error)


def _where_it_fails(step: Lemma) -> str:
    case = failing_case(step)
    if case is None:
        return "it does not follow from the facts given"
    where = f" at {_at(case.values)}" if case.values else ""
    if step.plan is None:
        sentences = [f"it has no proof yet, and the definitions alone do not settle it{where}"]
    elif not step.plan.measure:
        sentences = [f"the facts given do not settle it{where}"]
    elif case.assumed:
        assumed = " and ".join(map(show, case.assumed))
        sentences = [f"the induction step fails{where}", f"There it may assume only {assumed}"]
    else:
        sentences = [f"the induction fails{where}, where it has no smaller case to assume"]
    if case.unknown:
        sentences.append(f"Too little is known about {'; and about '.join(map(_guess, case.unknown))}")
    for hint, stray in _strays(step)[:1]:
        sentences.append(f"The hint “{hint.lemma.name}” is about {stray.label}, which this lemma does not have")
    return ". ".join(sentences)


def _guess(guess: Guess) -> str:
    true = "" if guess.true is None else f"is {_shown(guess.true)}, but "
    return f"{show(guess.call)}, which {true}could be {_shown(guess.guessed)} for all that the facts say"


def _strays(step: Lemma) -> list[tuple[Instance, Term]]:
    """Each variable of a hint that has no value, and that the lemma does not have."""
    known = set(free_variables(step.statement))
    try:
        hints = list(step._flatten(step.hints))
    except NotProved:  # a hint that is itself a search, and has failed
        return []
    instances = [hint for hint in hints if isinstance(hint, Instance) and hint.lemma.by_the_spec]
    return [
        (hint, v)
        for hint in instances
        for v in free_variables(hint.lemma.statement)
        if v not in hint.binding and v not in known
    ]


def why_undefined(definition: Lemma, error: Stuck) -> str:
    """Why the kernel has not accepted a definition."""
    function = definition.defines
    if function and error.lemma is not definition and error.lemma is recursion_ends(function):
        return _why_unending(function) or str(error)
    return str(error)


def _why_unending(function: Function) -> str | None:
    """Words about the first recursive call that is not shown to lower the measure."""
    measure = function.decreasing
    if function.body is None or not measure:
        return None
    named = ", ".join(map(show, measure))
    for path, call in recursive_calls(function, function.body, TRUE):
        new = [substitute(m, function.at(call.args)) for m in measure]
        falls = smaller(new, measure)
        if _holds(lemma("it falls", implies(path, falls)).by(function.because, opaque=[function])):
            continue
        for part in new:
            if part.sort == INT and (values := examples.find(path & (part < 0))):
                where = f"may take the measure {named} below 0, as at {_at(values)}"
                return f"the call {show(call)} {where}: stop the recursion sooner"
        not_shown = f"the call {show(call)} is not shown to lower the measure {named}"
        if values := examples.find(path & ~falls):
            return f"{not_shown}, as at {_at(values)}: give measure= something that falls"
        return f"{not_shown}: give because= the lemmas that show it"
    return None
