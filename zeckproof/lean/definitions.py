"""A function as a Lean definition, and the kernel's equation for it as a theorem about that definition."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import (
    BOOL,
    INT,
    Term,
    apart,
    cons,
    lift,
    substitute,
    subterms,
    tail,
    variable,
)
from zeckproof.kernel.theorems import Theorem, obligation
from zeckproof.lean.drafts import Book, Draft, below, order
from zeckproof.lean.formulas import plain, put
from zeckproof.lean.names import comment
from zeckproof.lean.parts import LeftOut, Part
from zeckproof.lean.steps import Fact


def _body(function: Function) -> Term:
    assert function.body is not None
    return function.body


def _calls(function: Function, term: Term) -> list[Term]:
    return [t for t in subterms(term) if t.label is function]


def _cases(function: Function) -> tuple[Term, Term, Term]:
    """The body on the empty list; a name for the first item; and the body on a longer list."""
    body, items = _body(function), function.decreasing[0]
    assert items.sort.item is not None
    first = apart(variable("Q" if items.sort.item.item else "i", items.sort.item), body, *function.params)
    while first.label in {t.label for t in subterms(body, *function.params) if t.op == "var"}:
        first = variable(f"{first.label}′", first.sort)
    return substitute(body, {items: lift([], items.sort)}), first, substitute(body, {items: cons(first, items)})


@cache
def style(function: Function) -> Literal["plain", "on a list", "on an integer", "by its equation"]:
    """Lean sees by itself that the first three end. For the last, the kernel's proof shows that there is a solution."""
    if function not in function.uses:
        return "plain"
    calls = _calls(function, _body(function))
    measure = function.decreasing[0] if function.decreasing else None
    place = next((k for k, p in enumerate(function.params) if p is measure), None)
    if function.some or measure is None or place is None:
        return "by its equation"
    if measure.sort.item:
        on_tail = all(call.args[place] is tail(measure) for call in calls)
        return "on a list" if on_tail and not _calls(function, _cases(function)[0]) else "by its equation"
    owed = subterms(obligation(function))
    linear = all(t.op != "call" and t.sort in (INT, BOOL) and (t.op != "*" or t.args[0].op == "const") for t in owed)
    joined = (t for t in subterms(_body(function)) if t.op in ("and", "or", "=>") and _calls(function, t))
    return "on an integer" if linear and len(function.decreasing) < 2 and not list(joined) else "by its equation"


def _some(draft: Draft, function: Function, body: Term) -> str:
    return draft.bound("∃", function.some, draft(body))


def _type(draft: Draft, function: Function) -> str:
    return " → ".join(draft.type(sort) for sort in [*(p.sort for p in function.params), function.sort])


def _as_function(draft: Draft, function: Function) -> str:
    return f"fun{draft.binders(function.params)} => {_some(draft, function, _body(function))}"


def definition(draft: Draft, function: Function) -> str:
    if function.witness_of:
        return _witness(draft, function, function.witness_of)
    if function.body is None:
        opening = draft.opening("opaque", function.params, draft.type(function.sort))
        return f"-- Any function: nothing is known of it.\n{opening}\n"
    words = comment(function.about)
    sort = draft.type(function.sort)
    match style(function):
        case "on a list":
            none, first, more = _cases(function)
            items = draft(function.decreasing[0])
            body = f"match {items} with\n  | [] => {draft(none)}\n  | {draft(first)} :: {items} => {draft(more)}"
        case "by its equation":
            name = draft.name
            solves = _as_function(draft, function)
            kind = _type(draft, function)
            real = " [Reals]" if draft.real else ""
            return (
                f"{words}def {name}.equation{real} ({name} : {kind}) : Prop :=\n  {name} = {solves}\n"
                f"def {name}{real} : {kind} := Classical.epsilon {name}.equation\n"
            )
        case "on an integer":
            body = draft(function.body)
            body += f"\ntermination_by {draft(function.decreasing[0])}.toNat\ndecreasing_by all_goals omega"
        case _:
            body = _some(draft, function, function.body)
    joint = " " if body.startswith("match ") else "\n  "
    return f"{words}{draft.opening('def', function.params, sort)} :={joint}{body}\n"


def _property(draft: Draft, function: Function, k: int) -> str:
    """What the witness number k satisfies, if any value does, once the earlier witnesses are chosen."""
    chosen = {v: w(*function.params) for v, w in zip(function.some[:k], function.witnesses, strict=False)}
    rest = draft.bound("∃", function.some[k + 1 :], draft(put(_body(function), chosen)))
    return f"fun{draft.binders([function.some[k]])} => {rest}"


def _witness(draft: Draft, witness: Function, function: Function) -> str:
    chosen = _property(draft, function, function.witnesses.index(witness))
    opening = draft.opening("def", witness.params, draft.type(witness.sort))
    return f"-- A value that fits, if any does.\n{opening} :=\n  Classical.epsilon {chosen}\n"


def uniquely_solved(draft: Draft, function: Function) -> str:
    name = draft.cite(draft.book.function(function))
    return f"∀ f₁, {name}.equation f₁ ↔ f₁ = {name}"


def solution(book: Book, function: Function, ends: Sequence[Theorem]) -> Part:
    """That the equation has one solution, since the body calls the function only where the measure is smaller."""

    def write(draft: Draft) -> str:
        params = function.params
        measure = function.decreasing
        said = uniquely_solved(draft, function)
        if any(function in functions_in(theorem.statement) for theorem in ends):
            raise LeftOut("the reason that its recursion ends mentions the function itself")
        one, other = (Function(name, params, function.sort) for name in ("f₁", "f₂"))
        draft.local |= {one: "f₁", other: "f₂"}
        facts = [draft.fact(theorem) for theorem in ends]
        sides = [_calling(_body(function), function, f) for f in (one, other)]
        for call in _calls(one, sides[0]):
            less = below([put(m, dict(zip(params, call.args, strict=True))) for m in measure], measure)
            same = plain("=", call, other(*call.args))
            proof = f"ih₁ {draft.tuple(call.args)} h₁"
            if call.sort == BOOL:
                proof = f"Iff.of_eq <| {proof}"
            facts.append(Fact(plain("=>", less, same), f"fun (h₁ : {draft(less)}) => ({proof} : {draft(same)})"))
        names = " ".join(map(draft, params))
        unpacked = f"({', '.join(map(draft, params))})"
        domain = " × ".join(f"({draft.type(p.sort)})" for p in params)
        draft.local[function] = "f₁"
        bodies = [_some(draft, function, side) for side in sides]
        tactics = [
            f"refine Zeck.solved (α := {domain}) (γ := {_type(draft, function)}) {order(measure)}",
            f"  (fun {unpacked} => {draft.tuple(measure)}) (fun f₁ {unpacked} => f₁ {names})",
            f"  (fun u₁ {names} => u₁ {unpacked}) (fun _ => rfl) (fun _ => rfl)",
            f"  (fun f₁ => {_as_function(draft, function)}) ?_",
            f"intro f₁ f₂ {unpacked} ih₁",
            f"show ({bodies[0]} : {draft.type(function.sort)}) = ({bodies[1]})",
            *(["apply propext"] if function.sort == BOOL else []),
            *(f"refine exists_congr fun {draft(v)} => ?_" for v in function.some),
            *draft.step(plain("=", *sides), facts, [*params, *function.some], hide="ih₁"),
        ]
        return draft.theorem([], said, tactics)

    return book.part((solution, function), "", f"that the recursion of {function.name} has one solution", write)


def _calling(term: Term, old: Function, new: Function) -> Term:
    changed: dict[Term, Term] = {}
    for t in subterms(term):
        args = [changed[a] for a in t.args]
        changed[t] = new(*args) if t.label is old else plain(t.op, *args, like=t)
    return changed[term]


def unfolding(book: Book, function: Function, ends: Sequence[Theorem]) -> Part:
    """f(x) = its body, which is under ∃ if it has `some`."""

    def write(draft: Draft) -> str:
        name = draft.cite(book.function(function))
        call = function(*function.params)
        said = draft(plain("=", call, _body(function)))
        if function.some:
            said = f"{draft(call)} ↔ {_some(draft, function, _body(function))}"
        noted = [draft.cite(book.function(f)) for f in function.uses if book.notation(f) and f is not function]
        opened = [f"delta {' '.join(noted)}"] if bool(noted) and style(function).startswith("on ") else []
        match style(function):
            case _ if book.notation(function):
                opens = f"{name}, length" if function.sort == INT else name
                tactic = f"cases {draft(function.params[0])} <;> first | rfl | simp [{opens}]"
            case "on a list":
                tactic = f"cases {draft(function.decreasing[0])} <;> rw [{name}] <;> zeck_alike"
            case "on an integer":
                tactic = f"rw [{name}]"
            case "by its equation":
                proof = f"({draft.cite(solution(book, function, ends))} {name}).2 rfl"
                for parameter in function.params:
                    proof = f"congrFun ({proof}) {draft(parameter)}"
                tactic = f"exact Iff.of_eq ({proof})" if function.sort == BOOL else f"exact {proof}"
            case _:
                tactic = "rfl"
        return draft.theorem(function.params, said, [*opened, tactic])

    return book.part((unfolding, function), "", f"the definition of {function.name}", write)


def with_witnesses(draft: Draft, function: Function, unfolded: Part) -> str:
    """A proof of the kernel's `equation`."""
    proof = draft.applied(draft.cite(unfolded), function.params)
    for k in range(len(function.some)):
        proof = f"({proof}).trans (Zeck.chosen {_property(draft, function, k)})"
    return proof


def introduced(draft: Draft, function: Function, unfolded: Part) -> str:
    values = ", ".join([*map(draft, function.some), "h₁"])
    proof = f"⟨{values}⟩" if function.some else values
    return f"fun h₁ => ({draft.applied(draft.cite(unfolded), function.params)}).2 {proof}"
