"""That `wins` is well defined in any game that is proved to end, since a move shortens the longest game."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.functions import Bool, Function, Int, List, Lists, define
from zeckproof.kernel.terms import BOOL, INT, Like, Term, all_of, cons, implies, lift, variable, variables
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.prover.moves.play import Play
from zeckproof.prover.players import Rules, Turntaking
from zeckproof.semantics.lists import G, P, Q, length, valid
from zeckproof.semantics.players import T, in_team, last_player, next_player, s
from zeckproof.semantics.strategies import all_moves
from zeckproof.semantics.winners import Winners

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


def turned(allies: Sequence[Any]) -> tuple[Any, ...]:
    """`allies[k]` says whether the player k + 1 turns on is on the mover's side. This says the same a turn later."""
    return tuple(ally == allies[0] for ally in (*allies[1:], True))


class Winning(Winners):
    """`ends()` gives a lemma that bounds the length of every game from P, and the bound. It is called when needed.

    For a fixed number of players, a proof by search is quicker with one Boolean for each seat than with a list for
    the team. So `prevails` and `forces` here take Booleans, and `by_seats` ties them to the definition.
    """

    def __init__(
        self, game: Rewriting, play: Play, stays_valid: Lemma, ends: Callable[[], tuple[Lemma, Term]], misere: bool
    ) -> None:
        self._play = play
        self._stays_valid = stays_valid
        longest = longest_in(game)
        self.longest, outlasts = longest.of, longest.outlasts
        longer = outlasts.witnesses[0]

        def from_the_bound(_: Lemma) -> Hint:
            bounded, bound = ends()
            return longest.least(d=bound), unfold(outlasts(bound, P)), bounded.at({G: longer(bound, P)})

        exists = lemma("a valid position has a longest game", implies(valid(P), longest.has_longest(P)))
        exists.follows_from(from_the_bound)
        shorter = implies(valid(P) & play.move(P, Q), (self.longest(Q) >= 0) & (self.longest(Q) < self.longest(P)))
        one_more = cons(Q, longer(self.longest(Q) - 1, Q))
        self.shortens = lemma("a move shortens the longest game", shorter).by(
            [exists(), exists(P=Q), stays_valid(), witnessed(outlasts)(d=self.longest(P), G=one_more)],
            opaque=[play.move, valid],
        )
        super().__init__(game, self.longest(P), [self.shortens()], misere)

    @cached_property
    def turns(self) -> Turntaking:
        play = self._play
        step = [self.shortens(), self._stays_valid(), play.moved()]
        rules = Rules(valid(P), play.move(P, Q), play.can_move(P), play.next(P), self.longest(P), step, play.has_move())
        return Turntaking(self.forcing, rules)

    def has_won(self, allies: Sequence[Like]) -> Term:
        """Whether the mover's side has won, where there is no move."""
        return lift(self.is_misere or allies[-1])

    @cache
    def prevails(self, players: int) -> Function:
        allies = tuple(variable(f"ally{k}", BOOL) for k in range(1, players))
        about = """The players form two sides, and ally k says whether the player k turns on is on the mover's. That
        side can force a win: it has won, or some move leaves the win to it."""

        def text() -> Term:
            over = ~self._play.can_move(P) & self.has_won(allies)
            return over | (valid(P) & self._play.move(P, Q) & (made(Q, *turned(allies)) == allies[0]))

        size, because = (self.longest(P),), [self.shortens()]
        made: Function = Function("side_wins", (P, *allies), BOOL, text, (Q,), size, because, about=about)
        return made

    @cache
    def forces(self, players: int) -> Function:
        seats = tuple(variable(f"seat{k}", BOOL) for k in range(1, players + 1))
        about = "The players whose seats are marked true can force a win against the rest. Seat 1 is to move."
        body = self.prevails(players)(P, *(seat == seats[0] for seat in seats[1:])) == seats[0]
        return Function("seats_win", (P, *seats), BOOL, lambda: body, about=about)

    @cache
    def _same_sides(self, players: int) -> Lemma:
        movers = [s]
        while len(movers) <= players:
            movers.append(next_player(movers[-1], players))
        allies = [in_team(player, T) == in_team(s, T) for player in movers[1:-1]]
        defined = self.forcing.prevails(P, T, s, players)
        marked = self.prevails(players)(P, *allies)
        options = [call.label.witnesses[0](*call.args) for call in (defined, marked)]
        seated = (s >= 1) & (s <= players)
        round_the_table = (movers[-1] == s) & (movers[-2] == last_player(s, players))
        goes_round = lemma(
            "play goes round", implies(seated, round_the_table & (movers[1] >= 1) & (movers[1] <= players))
        )
        return lemma("a team, by its seats", implies(valid(P) & seated, defined == marked)).by(
            [unfold(defined, marked), goes_round.by(depth=1)()],
            [(self.shortens(Q=after), self._stays_valid(Q=after)) for after in options],
            [witnessed(defined.label)(p=players, Q=options[1]), self.exhibited(P, options[0], allies)],
            induct=self.longest(P),
            cases=[{P: after, s: movers[1]} for after in options],
            depth=0,
        )

    @cache
    def by_seats(self, team: tuple[int, ...], players: int) -> Lemma:
        """That the team can force a win, with a Boolean for each seat."""
        seats = [seat in team for seat in range(1, players + 1)]
        defined = self.can_force(team, players, P)
        marked = self.prevails(players)(P, *(seat == seats[0] for seat in seats[1:])) == seats[0]
        places = range(1, players + 1)
        computed = [in_team(seat, team) == (seat in team) for seat in places]
        computed += [next_player(seat, players) == seat % players + 1 for seat in places]
        return lemma("the seats of a team", implies(valid(P), defined == marked)).follows_from(
            [unfold(defined), self._same_sides(players)(T=team, s=1)],
            lemma("who sits where", all_of(computed)).by_evaluation()(),
        )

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
