"""Remainders by a large modulus, which z3 and cvc5 are slow to reason about unaided.

Neither sees quickly how (n − 5) mod 162 goes with n mod 162. A search is told so outright: if the second is r, the
first is r + 157 or r − 5. A proof goes through the classes of residues one by one.
"""

from collections.abc import Sequence
from itertools import product
from math import lcm, prod

from zeckproof.games.arithmetic import ONE, form_of, term_of
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import (
    BOOL,
    INT,
    Term,
    all_of,
    free_variables,
    if_,
    implies,
    replaced,
    substitute,
    subterms,
    variable,
)
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.matching import calls_in

LARGEST_EASY = 8  # modulus, or number of classes
FEW_RESIDUES, MANY_RESIDUES = 4, 20  # that a formula lists: no help is needed, and no proof is tried without it
MOST_CLASSES = 400


def without_hard_remainders(formula: Term) -> Term:
    """A formula with more variables, which can be met for just the same values of the old ones."""
    names: dict[Term, Term] = {}
    ties = []
    for part in filter(_is_hard, subterms(formula)):
        form, modulus = form_of(part.args[0]), part.args[1].label
        shift = form.pop(ONE, 0) % modulus
        whole = term_of(form)
        plain = whole % modulus
        if plain not in names:
            quotient, remainder = (variable(f"{word} {len(names)}", INT) for word in ("quotient", "remainder"))
            names[plain] = remainder
            ties += [whole == modulus * quotient + remainder, remainder >= 0, remainder < modulus]
        if part not in names:
            names[part], shifted = variable(f"remainder {len(names)}", INT), names[plain] + shift
            ties.append(names[part] == if_(shifted < modulus, shifted, shifted - modulus))
    return all_of(replaced(formula, names), ties)


def _is_hard(term: Term) -> bool:
    if term.op != "mod" or term.args[1].label <= LARGEST_EASY or form_of(term.args[0]).keys() <= {ONE}:
        return False
    return not any(part.op == "mod" for part in subterms(term.args[0]))


def moduli_in(formula: Term, heaps: Sequence[Term]) -> dict[Term, int]:
    """For each heap, the modulus by which a proof about the formula should go. Empty if it needs no such help."""
    residues = [part.args[0] for part in subterms(formula) if part.op == "=" and part.args[0].op == "mod"]
    moduli = {
        heap: lcm(*(residue.args[1].label for residue in residues if heap in set(free_variables(residue))))
        for heap in heaps
    }
    classes = prod(moduli.values())
    if classes > MOST_CLASSES and len(residues) > MANY_RESIDUES:
        raise NotProved(f"the formula has {classes:,} classes of residues, and a proof may go through {MOST_CLASSES}")
    mixes_moduli = len(set(residues)) > len({residue.args[0] for residue in residues})  # as n mod 2 and n mod 7
    if not (len(residues) > FEW_RESIDUES or mixes_moduli) or not LARGEST_EASY < classes <= MOST_CLASSES:
        return {}
    return {heap: modulus for heap, modulus in moduli.items() if modulus > 1}


def folded(formula: Term, heaps: Sequence[Term]) -> Term:
    """A call on the heaps that says the same.

    Where a proof goes by classes, it stands for another call, which has the remainders as arguments too. So in one
    class the formula comes to little.
    """
    text = formula
    if moduli_in(formula, heaps):
        remainders = [part for part in subterms(formula) if part.op == "mod"]
        names = {part: variable(f"r{place}″", INT) for place, part in enumerate(remainders)}
        by_remainders = Function("marked_by", (*heaps, *names.values()), BOOL, lambda: replaced(formula, names))
        text = by_remainders(*heaps, *remainders)
    return Function("marked", tuple(heaps), BOOL, lambda: text)(*heaps)


def opened(call: Term) -> Hint:
    """Hints: the formula that was `folded`."""
    return unfold(call, *_inner(call))


def _inner(call: Term) -> list[Term]:
    return calls_in(substitute(call.label.body, call.label.at(call.args)))


def by_classes(name: str, statement: Term, moduli: dict[Term, int]) -> Lemma:
    """A statement of arithmetic and `folded` formulas, with a case for each class of residues."""
    calls = calls_in(statement)
    if not moduli:
        return lemma(name, statement).by(unfold(*calls), depth=0)
    quotients = {heap: variable(f"{heap.label} over {modulus}", INT) for heap, modulus in moduli.items()}
    inner = [found for call in calls for found in _inner(call)]
    remainders = [part for part in subterms(*inner) if part.op == "mod" and _is_fixed_by(moduli, part)]
    cases = []
    for values in product(*map(range, moduli.values())):
        residues = dict(zip(moduli, values, strict=True))
        in_class = all_of(heap == modulus * quotients[heap] + residues[heap] for heap, modulus in moduli.items())
        known = {part: substitute(part, residues) for part in remainders}
        case = lemma(f"{name}, at the residues {values}", implies(in_class, statement))
        case.by(unfold(*calls), [unfold(replaced(call, known)) for call in inner], depth=0)
        cases.append(case.at({quotients[heap]: heap // modulus for heap, modulus in moduli.items()}))
    return lemma(name, statement).by(cases, depth=0)


def _is_fixed_by(moduli: dict[Term, int], remainder: Term) -> bool:
    """Whether it is the same throughout each class."""
    number, modulus = remainder.args
    return all(part is ONE or (part in moduli and moduli[part] % modulus.label == 0) for part in form_of(number))
