"""Who can force a win: a definition that is sound for any game that has been proved to end."""

from zeckproof.logic.lemmas import Lemma, definition, lemma, witnessed
from zeckproof.logic.lists import G, P, Q, length, valid
from zeckproof.logic.vocabulary import Vocabulary
from zeckproof.terms.functions import Bool, Function, Int, List, Lists, define
from zeckproof.terms.syntax import INT, LISTS, Term, cons, free_variables, if_, implies, lift, substitute, variables

d, e = variables("d e", INT)


def bound_in(logic: Vocabulary, ends: Lemma) -> Term | None:
    """The bound, if the lemma says that no game G from a valid position P is longer than some function of P."""
    statement = ends.statement
    if statement.op == "=>" and statement.args[1].op == "<=":
        bound = statement.args[1].args[1]
        stated = implies(valid(P) & logic.plays(P, G), length(G) <= bound)
        if statement is stated and bound.sort == INT and all(v is P for v in free_variables(bound)):
            return bound
    return None


def winning(logic: Vocabulary, ends: Lemma, bound: Term) -> Function:
    """`wins(P)`, by recursion on the length of the longest game from P. `ends` shows that to be at most `bound`."""

    @define
    def lasts(d: Int, P: List, *, G: Lists) -> Bool:
        """Some game from P has d moves."""
        return logic.plays(P, G) & (length(G) == d)

    @define
    def longest(d: Int, P: List) -> Int:
        """The length of the longest game from P, among those of at most d moves."""
        return if_(d <= 0, 0, if_(lasts(d, P), d, longest(d - 1, P)))

    folded = [logic.move, valid]
    is_longest = lemma(
        "a game attains the greatest length, and none is longer",
        lasts(longest(d, P), P) & (longest(d, P) >= 0) & implies(lasts(e, P) & (e <= d), e <= longest(d, P)),
    ).by(witnessed(lasts)(d=0, G=lift([], LISTS)), induct=d, opaque=[*folded, lasts], depth=1)

    here, there = longest(bound, P), longest(substitute(bound, {P: Q}), Q)
    one_more = cons(Q, lasts.witnesses[0](there, Q))
    falls = lemma(
        "a move shortens the longest game", implies(valid(P) & logic.move(P, Q), (there >= 0) & (there < here))
    ).by(
        [is_longest(d=substitute(bound, {P: Q}), P=Q), is_longest(d=bound, e=there + 1), ends.at({G: one_more})],
        [definition(lasts)(d=there, P=Q), witnessed(lasts)(d=there + 1, G=one_more)],
        [definition(logic.plays)(G=one_more), definition(length(G).label)(L=one_more)],
        depth=0,
    )

    @define(measure=lambda P: here, because=[falls()])
    def wins(P: List, *, Q: List) -> Bool:
        """The player to move can force a win: some move leaves a position from which the opponent cannot."""
        return valid(P) & logic.move(P, Q) & ~wins(Q)

    return wins
