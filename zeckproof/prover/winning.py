"""That `wins` is well defined in any game that is proved to end, since a move shortens the longest game."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.functions import Bool, Function, Int, List, Lists, define
from zeckproof.kernel.terms import BOOL, INT, Like, Term, all_of, cons, implies, variable, variables
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.prover.moves.play import Play
from zeckproof.semantics.lists import G, P, Q, length, valid
from zeckproof.semantics.strategies import all_moves
from zeckproof.semantics.winners import Winners, turned

(d,) = variables("d", INT)


class Longest:
    """`of(P)` is the length of the longest game from P, if there is a longest."""

    def __init__(self, game: Rewriting) -> None:
        plays = all_moves(game).plays

        @define
        def outlasts(d: Int, P: List, *, G: Lists) -> Bool:
            """Some game from P has more than d moves."""
            return plays(P, G) & (length(G) > d)

        @define
        def has_longest(P: List, *, d: Int) -> Bool:
            """Some d is the length of the longest game from P."""
            return (d >= 0) & outlasts(d - 1, P) & ~outlasts(d, P)

        self.outlasts = outlasts
        self.has_longest = has_longest
        self.of = has_longest.witnesses[0]
        self.least = lemma("a bound on all games has a least one", implies(~outlasts(d, P), has_longest(P))).by(
            witnessed(has_longest)(),
            [witnessed(outlasts)(d=k, G=[]) for k in (d, d - 1)],
            induct=d,
            opaque=[outlasts, has_longest],
        )


longest_in = cache(Longest)


class Winning(Winners):
    """`ends()` gives a lemma that bounds the length of every game from P, and the bound. It is called when needed."""

    def __init__(self, game: Rewriting, play: Play, stays_valid: Lemma, ends: Callable[[], tuple[Lemma, Term]]) -> None:
        self._play = play
        self._stays_valid = stays_valid
        longest = longest_in(game)
        self.longest, outlasts = longest.of, longest.outlasts
        longer = outlasts.witnesses[0]

        def from_the_bound(_: Lemma) -> Hint:
            bounded, bound = ends()
            return longest.least(d=bound), unfold(outlasts(bound, P)), bounded.at({G: longer(bound, P)})

        exists = lemma("a valid position has a longest game", implies(valid(P), longest.has_longest(P)))
        exists.by(from_the_bound, depth=0)
        shorter = implies(valid(P) & play.move(P, Q), (self.longest(Q) >= 0) & (self.longest(Q) < self.longest(P)))
        one_more = cons(Q, longer(self.longest(Q) - 1, Q))
        self.shortens = lemma("a move shortens the longest game", shorter).by(
            [exists(), exists(P=Q), stays_valid(), witnessed(outlasts)(d=self.longest(P), G=one_more)],
            opaque=[play.move, valid],
        )
        super().__init__(game, self.longest(P), [self.shortens()])

    def mover(self, allies: Sequence[Like]) -> Function:
        """The function that says whether the mover's side wins."""
        return self.prevails(len(allies) + 1) if len(allies) > 1 else self.wins

    def mover_wins(self, position: Like, allies: Sequence[Like]) -> Term:
        return self.mover(allies)(position, *(allies if len(allies) > 1 else ()))

    @cached_property
    def by_a_move(self) -> Lemma:
        """A move to a lost position wins."""
        won = implies(valid(P) & self._play.move(P, Q) & ~self.wins(Q), self.wins(P))
        return lemma("a move to a lost position wins", won).by(witnessed(self.wins)(), depth=0)

    @cache
    def one_winner(self, players: int) -> Lemma:
        """Two teams with no player in common cannot both force a win."""
        forces = self.forces(players)
        prevails = self.prevails(players)
        play = self._play
        ours, theirs = ([variable(f"{name}{k}", BOOL) for k in range(1, players + 1)] for name in ("we", "they"))
        sides = [[seat == team[0] for seat in team[1:]] for team in (ours, theirs)]
        later = dict(zip(ours + theirs, [*ours[1:], ours[0], *theirs[1:], theirs[0]], strict=True))
        moves = [play.next(P), *(prevails.witnesses[0](P, *allies) for allies in sides)]
        disjoint = all_of(~(a & b) for a, b in zip(ours, theirs, strict=True))
        statement = implies(valid(P) & disjoint, ~(forces(P, *ours) & forces(P, *theirs)))
        return lemma("at most one team can force a win", statement).by(
            [play.has_move(), unfold(forces(P, *ours), forces(P, *theirs), *(prevails(P, *a) for a in sides))],
            [(self.shortens(Q=after), self._stays_valid(Q=after), play.moved(Q=after)) for after in moves],
            [unfold(forces(after, *team[1:], team[0])) for after in moves for team in (ours, theirs)],
            [self.exhibited(P, after, allies) for after in moves for allies in sides],
            induct=self.longest(P),
            cases=[{P: after, **later} for after in moves],
            depth=0,
        )

    def exhibited(self, before: Term, after: Term, allies: Sequence[Like]) -> Hint:
        """The mover's side wins if this is a move that leaves the win to it."""
        call = self.mover_wins(before, allies)
        return witnessed(call.label).at({**call.label.at(call.args), Q: after})

    def keeps_the_win(self, after: Term, allies: Sequence[Term]) -> Term:
        return self.mover_wins(after, turned(allies)) == allies[0] if len(allies) > 1 else ~self.wins(after)
