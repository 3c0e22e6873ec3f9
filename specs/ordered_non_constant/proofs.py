"""A reader who trusts the kernel, the rules and the statements need not read this."""

from zeckproof.prelude import *

from ..knacci.notation import A, B, G, P, Q, a, b, i, j, m, n, t
from ..knacci.proofs.opening import Ends, Words, long_opening
from ..knacci.theorems import opening

_two_ones = lemma("two ones", append(ones(2), B) == cons(1, 1, B))
_square = lemma("the square of n − 2", (n - 2) * (n - 2) == n * n - 4 * n + 4)
_few = lemma("the squares of 0 and 1", implies((n >= 0) & (n <= 1), n * n == n))
_quarter = lemma("the opening has ⌊n²/4⌋ moves", implies(n >= 0, opening(n, 1) == n * n // 4)).by(
    unfold(opening(n, 1)), _square(), _few(), induct=n, cases=[{n: n - 2}], depth=0
)


def _f_falls(game: Game) -> Lemma:
    """A rule that repeats a term puts fewer and smaller terms in front of its last, so no running total rises."""
    logic, F = game.logic, game.sequence
    facts, f, value = logic.sequence, logic.sequence.prefix_sums, logic.value
    fewer, more = append(copies(m, j), cons(t, B)), append(copies(n, i), B)
    no_higher = lemma(
        "fewer and smaller terms have no higher prefix sums",
        implies(
            all_of(0 <= m, m < n, 0 <= a, a <= b, 0 <= F(j), F(j) <= F(i), a + value(fewer) == b + value(more)),
            f(fewer, a) <= f(more, b),
        ),
    ).by(
        unfold(copies(m, j), fewer, value(fewer), f(fewer, a)),
        unfold(copies(n, i), more, value(more), f(more, b), copies(n - 1, i), append(copies(n - 1, i), B)),
        induct=n,
        cases=[{n: n - 1, b: b + F(i)}, {n: n - 1, b: b + F(i), m: m - 1, a: a + F(j)}],
        depth=0,
    )

    def lowers(name: str, given: Term, before: Term, after: Term, *hints: Hint) -> Hint:
        stated = implies(given & (a >= 0) & (value(after) == value(before)), f(after, a) < f(before, a))
        sums = unfold(value(before), value(after), f(before, a), f(after, a))
        return lemma(f"{name} lowers f", stated).by(hints, sums, depth=0)(a=value(A))

    run, longer_run = append(copies(i, i), B), append(copies(i + 1, i), B)
    by_rule = {
        "merge": lowers(
            "merge",
            i >= 2,
            cons(i - 1, run),
            cons(i + 1, B),
            no_higher(m=0, j=i, t=i + 1, n=i, b=a + F(i - 1)),
            [unfold(copies(0, i), append(copies(0, i), cons(i + 1, B))), facts.positive(), facts.positive(i=i - 1)],
        ),
        "split": lowers(
            "split",
            i >= 3,
            longer_run,
            cons(i - 2, append(copies(i - 2, i - 1), cons(i + 1, B))),
            no_higher(m=i - 2, j=i - 1, t=i + 1, n=i, a=a + F(i - 2), b=a + F(i)),
            [unfold(copies(i + 1, i), longer_run), facts.positive(i=i - 2)],
            [facts.increasing(i=i - 2), facts.increasing(i=i - 1)],
        ),
    }
    each_rule = logic.each_rule(
        facts.value_at_least_length(P=A),
        for_rule=lambda rule: by_rule.get(rule.name) or [logic.arithmetic(rule), facts.first_terms()],
        opaque=[F.function],
    )
    moved = logic.move(P, Q) & valid(P) & (value(Q) == value(P))
    return lemma("every move lowers f", implies(moved, f(Q, 0) < f(P, 0))).by(each_rule)


def prove_bounds(terminates: Lemma, longest_game_bound: Lemma, game: Game) -> None:
    logic, facts = game.logic, game.logic.sequence
    terminates.by_induction_on_the_game(
        [_f_falls(game)(Q=head(G)), logic.conserves(Q=head(G)), facts.prefix_sums_at_least_value(a=0)],
        unfold(logic.plays(P, G), length(G)),
        depth=0,
    )
    longest_game_bound.by(
        [terminates(P=ones(n)), facts.prefix_sums_of_ones(a=0), of_copies(logic.value)()],
        [valid_copies(x=1), facts.first_terms()],
        depth=0,
    )


def prove_long_game(long_game: Lemma, game: Game, can_last: Function) -> None:
    logic = game.logic
    after = logic.all.next(P)
    falls = [logic.all.has_move(), logic.stays_valid(Q=after), logic.shortens(Q=after)]
    lasts = long_opening(
        Words(logic.move, logic.plays, can_last),
        all_of(),
        lift(1),
        Ends(after, logic.longest(P), falls),
        carries=[logic.apply("merge ones", cons(1, 1, B)), _two_ones()],
        switches=logic.apply("switch", cons(2, 1, B), behind=A),
    )
    long_game.by(lasts(B=[]), unfold(valid([])), append_nothing(A=ones(n)), _quarter(), depth=0)
