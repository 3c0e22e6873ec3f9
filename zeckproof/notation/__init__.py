"""How things are written for a reader: formulas as text and as LaTeX, definitions by cases, words and tables."""

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import Term
from zeckproof.notation.definitions import show_cases
from zeckproof.notation.formulas import show


def _printed(thing: Term | Function) -> str:
    return show_cases(thing) if isinstance(thing, Function) else show(thing)


Term.printer = _printed  # the kernel imports nothing of ours, so it is handed its printer
