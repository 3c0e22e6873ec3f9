"""What holds at the start of a game."""

from functools import cache

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import functions_in, with_all_they_use
from zeckproof.kernel.terms import TRUE, Term, empty, head, implies, substitute, subterms
from zeckproof.notation.formulas import show
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.library import lists
from zeckproof.prover.library.counted import run_in_front
from zeckproof.prover.library.greedy import greedy_facts
from zeckproof.prover.library.sequences import facts_about
from zeckproof.semantics.lists import P, append, ascending, copies, is_total, n, ones, valid, x

_copies_start = lemma("copies begin with their index", empty(copies(n, x)) | (head(copies(n, x)) == x))


def at_the_start(game: Rewriting, start: Term, term: Term) -> list[Hint]:
    """Hints that work out `term`, a formula in P, at this start."""
    totals = [f for f in with_all_they_use(functions_in(term)) if is_total(f)]
    F = game.sequence
    hints: list[Hint] = [lists.length_copies, lists.count_copies, lists.valid_copies(x=1)]
    hints += [list(map(lists.of_copies, totals)), facts_about(F).prefix_sums_of_ones]
    if start is not ones(n):
        hints += [lists.valid_copies, lists.valid_append, lists.length_append, lists.count_append]
        hints += [(lists.additive(f), lists.of_any_copies(f)) for f in totals]
        hints += [greedy_facts(F).exists(n=t.args[0]) for t in subterms(start) if t.label is F.decomposition]
    return hints


@cache
def is_a_position(game: Rewriting, start: Term) -> Lemma:
    """Its indices are at least 1, and those of a multiset ascend."""
    hints = at_the_start(game, start, TRUE)
    for call in subterms(start):
        if call.label is copies:
            at = {n: call.args[0], x: call.args[1]}
            hints += [lists.ascending_copies.at(at), _copies_start.at(at)]
        elif call.label is append(P, P).label and call.args[0].label is copies:
            hints.append(run_in_front(n=call.args[0].args[0], x=call.args[0].args[1], B=call.args[1]))
    shape = valid(start) if game.ordered else valid(start) & ascending(start)
    return lemma("the start is a position", implies(n >= 1, shape)).by(hints)


def worked_out(game: Rewriting, start: Term, total: Term) -> tuple[int, int, Hint] | None:
    """a and b, if `total`, a term in P, comes to a·n + b at the start; and the lemma that says so."""
    at_start = substitute(total, {P: start})
    one, two, *later = (evaluate(at_start, {n: size}) for size in range(1, 31))
    a, b = two - one, 2 * one - two
    if later != [a * size + b for size in range(3, 31)]:
        return None
    made = lemma(f"{show(total)} at the start", implies(n >= 1, at_start == a * n + b))
    return a, b, made.by(at_the_start(game, start, total), facts_about(game.sequence).first_terms())()
