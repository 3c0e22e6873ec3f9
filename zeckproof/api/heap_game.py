"""`@heap_game`: a game on a few heaps, read once from a Python function, as a spec holds it."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, Unpack, overload

from zeckproof.api.move_lists import MoveList
from zeckproof.api.solvable import Solvable
from zeckproof.api.spec import About
from zeckproof.arguments.heaps import rules_listed
from zeckproof.errors import SpecError
from zeckproof.games.arithmetic import is_arithmetic
from zeckproof.games.heaps import Heaps, Kind, Sizes, written
from zeckproof.games.protocol import Choice
from zeckproof.kernel.terms import BOOL, INT, TRUE, Term, free_variables, lift, variable
from zeckproof.kernel.values import flag
from zeckproof.notation.prose import as_text
from zeckproof.notation.words import counted
from zeckproof.study.heaps.claimed import ClaimedLosing
from zeckproof.study.heaps.inquiry import HeapInquiry
from zeckproof.study.heaps.questions import questions_for
from zeckproof.study.heaps.termination import TERMINATES
from zeckproof.study.question import Answer
from zeckproof.verdicts.as_stated import as_stated
from zeckproof.verdicts.findings import Verdict, read_expectation
from zeckproof.verdicts.judging import Claim

Rules = Callable[..., Iterable[Any]]

MOST_HEAPS, MOST_CHOSEN, MOST_KINDS = 8, 8, 200
EXAMPLE = "yield (n - k,), k >= 1"


class HeapGame(Solvable[Sizes, Choice]):
    """What `@heap_game` makes. Wherever a method takes `start`, that is a tuple of heaps, or n."""

    def __init__(self, name: str, game: Heaps) -> None:
        super().__init__(name, game)
        self._game = game
        self._inquiry = HeapInquiry(name, game, self._owners)
        self._questions = questions_for(game)
        self._expected: dict[str, Verdict] = {}
        self._studied = False

    def __repr__(self) -> str:
        return "\n".join([f"The heap game {self.name!r}.", *map(as_text, rules_listed(self._game))])

    @property
    def _fingerprint(self) -> str:
        """A hash of the rules."""
        return sha256("\n".join(rules_listed(self._game)).encode()).hexdigest()[:16]

    def moves(self, start: Any) -> list[Choice]:
        """Every legal choice. Two of them may reach the same position."""
        return MoveList(self._game.moves(self._game.locate(start)))

    def study(self, *, misere: bool = False) -> None:
        """Add the theorems that can be found and proved from the rules alone to the claims."""
        if flag(misere, "misere") and not self._game.misere:
            raise SpecError("a heap game is studied in the play that it declares: write @heap_game(misere=True)")
        self._studied = True

    def losing(self, name: str, statement: str, lost: Callable[..., Term], **about: Unpack[About]) -> None:
        """Claim that the player to move loses exactly the positions whose heaps meet `lost`."""
        formula = _condition(lost, self._game.heaps, "the formula of the lost positions")
        self.state(name, statement, by=self._inquiry.answer(ClaimedLosing(name, statement, formula)), **about)

    def expect(self, claim: str, verdict: str) -> None:
        """Say how `terminates` should come out, as in `expect("terminates", "refuted")`."""
        if claim != TERMINATES.name:
            raise SpecError(f"{claim!r} is not {TERMINATES.name}: give your own claims expect=")
        self._expected[f"{self.name}/{claim}"] = read_expectation(verdict)

    def _asked(self) -> list[Answer[Any]]:
        """The answer on `terminates`, or after `study` on all questions, less those that the spec answers itself."""
        questions = self._questions.values() if self._studied else [TERMINATES]
        return [self._inquiry.answer(question) for question in questions if question.name not in self._claims]

    def _stated(self) -> list[Claim]:
        automatic = []
        for answer in self._asked():
            words = answer.claimed_words()
            if words is not None:
                claim = self._claim(answer.question.name, words, answer, {})
                automatic.append(replace(claim, automatic=True, expect=self._expected.get(claim.id)))
        return [*automatic, *super()._stated()]


@overload
def heap_game(rules: Rules, /) -> HeapGame: ...
@overload
def heap_game(
    *,
    misere: bool = False,
    where: Callable[..., Term] | None = None,
    start: Callable[[int], Any] | None = None,
    name: str | None = None,
) -> Callable[[Rules], HeapGame]: ...
def heap_game(
    rules: Rules | None = None,
    /,
    *,
    misere: bool = False,
    where: Callable[..., Term] | None = None,
    start: Callable[[int], Any] | None = None,
    name: str | None = None,
) -> HeapGame | Callable[[Rules], HeapGame]:
    """The game whose moves a function yields: for each kind of move, the heaps after it and its condition.

    The parameters before `*` are the heaps, and those after it are integers that the mover chooses. No heap may go
    below 0 or leave `where`. `start(n)` is the start for n. The function runs once, on variables.

    >>> @heap_game
    ... def fibonacci_nim(n, q, *, k):
    ...     yield (n - k, 2 * k), (k >= 1) & (k <= q)
    >>> fibonacci_nim.name, fibonacci_nim.winner((13, 12)), fibonacci_nim.solve((12, 11)).winning_moves
    ('fibonacci-nim', 2, ((11, 2),))
    """

    def read(rules: Rules) -> HeapGame:
        heaps, chosen = _parameters(rules)
        region = TRUE if where is None else _condition(where, heaps, "where=")
        if not is_arithmetic(region):
            raise SpecError("where= may use only arithmetic on whole numbers, and no defined function")
        if start is not None and not callable(start):
            raise SpecError("start= takes a function of n, as in start=lambda n: (n, n - 1)")
        starts = as_stated(start) or (_one_heap if len(heaps) == 1 else None)
        game = Heaps(heaps, chosen, _kinds(rules, heaps, chosen), region, flag(misere, "misere"), starts)
        _ = game.spans  # a choice with no bound is refused now
        made = HeapGame(rules.__name__.strip("_").replace("_", "-") if name is None else name, game)
        if rules.__doc__:
            made.note(rules.__doc__)
        return made

    return read if rules is None else read(rules)


def _one_heap(n: int) -> Sizes:
    return (n,)


def _parameters(rules: Rules) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The heaps, and the numbers that the mover chooses."""
    if not inspect.isgeneratorfunction(rules):
        raise SpecError(f"@heap_game takes a function that yields its moves, as in: {EXAMPLE}")
    heaps, chosen = [], []
    for parameter in inspect.signature(rules).parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise SpecError("give each heap and each choice its own name, as in def nim(a, b, *, k)")
        if parameter.default is not parameter.empty:
            raise SpecError(f"{parameter.name} is a heap or a choice, so it takes no default: keep constants outside")
        if parameter.kind == parameter.KEYWORD_ONLY:
            chosen.append(variable(parameter.name, INT))
        else:
            heaps.append(variable(parameter.name, INT))
    if not 1 <= len(heaps) <= MOST_HEAPS or len(chosen) > MOST_CHOSEN:
        raise SpecError(f"a heap game has 1 to {MOST_HEAPS} heaps, and at most {MOST_CHOSEN} choices after the *")
    return tuple(heaps), tuple(chosen)


def _kinds(rules: Rules, heaps: Sequence[Term], chosen: Sequence[Term]) -> tuple[Kind, ...]:
    kinds = []
    moves = iter(rules(*heaps, **{number.label: number for number in chosen}))
    while True:
        try:
            given = next(moves)
        except StopIteration:
            break
        except SpecError as error:
            raise _about_heaps(error) from None
        except TypeError as error:
            if "Term" not in str(error):
                raise
            raise _without_a_value(error) from None
        try:
            kinds.append(_kind(given, heaps, chosen))
            if len(kinds) > MOST_KINDS:
                raise SpecError(f"a heap game has at most {MOST_KINDS} kinds of move: let the mover choose a number")
        except SpecError as error:
            moves.throw(error)  # type: ignore[attr-defined]  # so that the message has the line of the yield
            raise
    if not kinds:
        raise SpecError(f"{rules.__name__} yields no move")
    return tuple(kinds)


def _about_heaps(error: SpecError) -> BaseException:
    """Python asked a formula for its truth, or the user slipped in some other way that already has its words."""
    innermost = inspect.getinnerframes(error.__traceback__, 0)[-1] if error.__traceback__ else None
    if innermost is None or innermost.function != "__bool__":
        return error
    return SpecError(
        "a heap is a variable here, so `if`, `and`, `or`, `not`, `min`, `max` and 1 <= k <= 3 cannot test it: yield "
        "the condition, as in (k >= 1) & (k <= 3), with | for `or` and ~ for `not`, and choose with if_(c, a, b)"
    ).with_traceback(error.__traceback__)


def _without_a_value(error: TypeError) -> BaseException:
    return SpecError(
        "a heap is a variable here, so it takes only +, -, *, and // or % by a number. In place of range(n), "
        "let the mover choose: def game(n, *, k)"
    ).with_traceback(error.__traceback__)


def _kind(given: Any, heaps: Sequence[Term], chosen: Sequence[Term]) -> Kind:
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    if not is_pair or isinstance(given[1], tuple | list) or lift(given[1]).sort != BOOL:
        raise SpecError(f"yield the heaps after the move and then its condition, or True if it has none: {EXAMPLE}")
    sizes = given[0] if isinstance(given[0], tuple | list) else [given[0]]
    if len(sizes) != len(heaps):
        raise SpecError(
            f"this move leaves {counted(len(sizes), 'heap')}, but the game has {len(heaps)}, {written(heaps)}: "
            "yield them all, and put the mover's choices after a *"
        )
    kind = Kind(tuple(lift(size) for size in sizes), lift(given[1]))
    if any(size.sort != INT for size in kind.after) or not is_arithmetic(kind.when, *kind.after):
        raise SpecError(
            "a move may use only arithmetic on whole numbers, with // for division, and no defined function"
        )
    _require_only([*heaps, *chosen], kind.when, *kind.after)
    return kind


def _condition(given: Callable[..., Term], heaps: Sequence[Term], what: str) -> Term:
    try:
        inspect.signature(given).bind(*heaps)
    except (TypeError, ValueError):
        names = ", ".join(heap.label for heap in heaps)
        raise SpecError(f"{what} must be a function of the heaps, as in lambda {names}: …") from None
    try:
        formula = lift(given(*heaps), BOOL)
    except SpecError as error:
        raise _about_heaps(error) from None
    except TypeError as error:
        if "Term" not in str(error):
            raise
        raise SpecError(f"{what} may use +, -, *, //, % and nim_sum(a, b) on the heaps ({error})") from None
    _require_only(heaps, formula)
    return formula


def _require_only(known: Sequence[Term], *terms: Term) -> None:
    for found in free_variables(*terms):
        if found not in set(known):
            raise SpecError(f"{found} is neither a heap nor a choice of this game: make it a parameter")
