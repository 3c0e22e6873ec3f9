"""A statement without variables, proved by having Lean compute it from the functions' equations."""

from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import BOOL, Term, subterms
from zeckproof.lean.drafts import Book, Draft
from zeckproof.lean.formulas import plain
from zeckproof.lean.parts import Part

_ARROWS = "repeat rw [Zeck.imp_or]"  # `cbv` does not look inside an implication


def computed(draft: Draft, statement: Term) -> list[str]:
    functions = [f for f in with_all_they_use(functions_in(statement)) if f.body is not None and not f.some]
    if rules := [draft.cite(_rule(draft.book, function)) for function in functions]:
        draft.lemmas.append(f"attribute [local cbv_eval] {' '.join(rules)} in\n")
    draft.lemmas.append("set_option cbv.maxSteps 100000000 in\n")
    return [_ARROWS, "cbv", "all_goals zeck_plain"]


def _rule(book: Book, function: Function) -> Part:
    """The function's equation, as a rule for rewriting."""

    def write(draft: Draft) -> str:
        assert function.body is not None
        proof = draft.applied(draft.cite(book.unfolding(function)), function.params)
        said = f"{draft(function(*function.params))} = {draft.typed(_without_arrows(function.body))}"
        finish = "exact propext this" if function.sort == BOOL else "exact this"
        return draft.theorem(function.params, said, [f"have := {proof}", f"{_ARROWS} at this", finish])

    return book.part((_rule, function), "", f"the equation of {function.name}", write)


def _without_arrows(term: Term) -> Term:
    new: dict[Term, Term] = {}
    for t in subterms(term):
        args = [new[a] for a in t.args]
        new[t] = plain("or", plain("not", args[0]), args[1]) if t.op == "=>" else plain(t.op, *args, like=t)
    return new[term]
