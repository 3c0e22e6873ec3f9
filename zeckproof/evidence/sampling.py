"""Properties tried on examples that Hypothesis draws. They corroborate and refute; they never prove."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any

from zeckproof.errors import SpecError
from zeckproof.evidence.search import outcome_of
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.values import integer
from zeckproof.prover.examples import windows_of
from zeckproof.verdicts.as_stated import as_stated
from zeckproof.verdicts.findings import Check, Finding, Outcome, Verdict, plain
from zeckproof.verdicts.replays import HasRules, replay

SEED = 2508
ENGINES = ("hypothesis",)


class _Falsified(Exception):
    pass


@contextmanager
def _without_local_constants() -> Iterator[None]:
    """Hypothesis likes to try the constants in whatever modules are imported, which would let those sway a verdict.

    It has no setting for this. Versions that lack these two names do not collect constants.
    """
    from hypothesis.internal.conjecture import providers

    names = vars(providers)
    kept: dict[str, Any] = {name: names[name] for name in ("_get_local_constants", "CONSTANTS_CACHE") if name in names}
    if "_get_local_constants" in kept:
        names["_get_local_constants"] = names["Constants"]  # called with no arguments, it holds none
    if "CONSTANTS_CACHE" in kept:
        names["CONSTANTS_CACHE"] = names["LRUCache"](1024)
    try:
        yield
    finally:
        names.update(kept)


def _falsify(holds: Callable[..., Outcome], strategies: Mapping[str, Any], examples: int) -> Finding:
    """Draw examples, shrink the first that fails, and replay it outside Hypothesis."""
    import hypothesis
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.strategies import fixed_dictionaries

    tried: list[dict[str, Any]] = []

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=examples,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(fixed_dictionaries(dict(strategies)))
    def test(case: dict[str, Any]) -> None:
        outcome = holds(**case)
        tried.append(case)
        if not outcome:
            raise _Falsified

    # Hypothesis keeps caches in the working folder unless told otherwise.
    with TemporaryDirectory() as scratch, _without_local_constants():
        set_hypothesis_home_dir(scratch)
        try:
            test()
        except _Falsified:
            if again := holds(**tried[-1]):
                return Finding(Verdict.UNKNOWN, ENGINES, "an example failed, but not when replayed", seed=SEED)
            found = again.data if "game" in again.data else plain(tried[-1]) | again.data
            return Finding(Verdict.REFUTED, ENGINES, "an example fails", seed=SEED, counterexample=found)
        except hypothesis.errors.Unsatisfiable:
            return Finding(Verdict.UNKNOWN, ENGINES, "no example met the assumptions", seed=SEED)
        finally:
            set_hypothesis_home_dir(None)
    return Finding(Verdict.TESTED, ENGINES, samples=len(tried), seed=SEED)


class Sampled(Check):
    ceiling = Verdict.TESTED

    def __init__(self, holds: Callable[..., object], strategies: Mapping[str, Any], examples: int) -> None:
        self.holds, self.strategies, self.examples = holds, strategies, examples

    def run(self, deep: bool) -> Finding:
        examples = self.examples * (10 if deep else 1)
        return _falsify(lambda **case: outcome_of(self.holds, **case), self.strategies, examples)


class SampledMoves(Check):
    """Random lists seldom hold a wide rule's left side, so each position is built around one."""

    ceiling = Verdict.TESTED

    def __init__(self, game: Rewriting, holds: Callable[[Move], object], examples: int) -> None:
        self.game = self.about = game
        self.holds, self.examples = holds, examples

    def run(self, deep: bool) -> Finding:
        from hypothesis import strategies as st

        fired: Counter[str] = Counter()

        def holds(before: list[int], window: Position, after: list[int]) -> Outcome:
            for move in self.game.moves(self.game.position([*before, *window, *after])):
                fired[move.rule.name] += 1
                if not (outcome := outcome_of(self.holds, move)):
                    return replay(self.game, [move], **outcome.data)
            return Outcome(True, {})

        index = st.integers(1, 8) | st.integers(1, 100)
        around, samples = st.lists(index, max_size=5), 0
        for rule in self.game.rules:
            size = len(rule.variables)
            window = (
                st.lists(index, min_size=size, max_size=size).map(rule.window).filter(lambda w: min(w, default=0) >= 1)
            )
            if known := [w for w in islice(windows_of(rule), 100) if max(w) <= 5000]:
                window = st.sampled_from(known) | window
            strategies = {"before": around, "window": window, "after": around}
            finding = _falsify(holds, strategies, self.examples * (10 if deep else 1))
            if finding.verdict is not Verdict.TESTED:
                return finding
            if not fired[rule.name]:
                return replace(
                    finding, verdict=Verdict.UNKNOWN, detail=f"rule {rule.name!r} never fired in the examples"
                )
            samples += finding.samples or 0
        return replace(finding, samples=samples, detail="every move of each position drawn; every rule fired")


class SampledGames(Check):
    ceiling = Verdict.TESTED

    def __init__(
        self, game: Rewriting, holds: Callable[[int, list[Move]], object], largest: int, examples: int
    ) -> None:
        self.game = self.about = game
        self.holds, self.largest, self.examples = holds, largest, examples

    def run(self, deep: bool) -> Finding:
        from random import Random

        from hypothesis import strategies as st

        rules, cut_off = self.game, []

        def holds(n: int, seed: int) -> Outcome:
            rng = Random(seed)
            position = self.game.start(n)
            moves = list[Move]()
            while options := rules.moves(position):
                moves.append(rng.choice(options))
                position = moves[-1].next
                if len(moves) > 100 + 10 * n * n or len(position) > 100 * n:
                    cut_off.append(n)
                    return Outcome(True, {})
            outcome = outcome_of(self.holds, n, moves)
            return outcome if outcome else replay(rules, moves, **{"n": n, **outcome.data})

        strategies = {"n": st.integers(1, self.largest), "seed": st.integers(0, 2**32)}
        finding = _falsify(holds, strategies, self.examples * (10 if deep else 1))
        if finding.verdict is not Verdict.TESTED:
            return finding
        if cut_off:
            return replace(finding, verdict=Verdict.UNKNOWN, detail=f"a random game on n = {min(cut_off)} did not end")
        return replace(finding, detail=f"whole random games, n ≤ {self.largest}")


def sampled(holds: Callable[..., object], *, examples: int = 200, **strategies: Any) -> Check:
    """Call `holds` on examples, with a Hypothesis strategy for each parameter.

    At best the verdict is `tested`. The examples are the same in each run, whatever is imported: Hypothesis draws no
    constants from your modules. A failure is made as small as possible, and tried again.

    >>> from hypothesis import strategies
    >>> sampled(lambda n: n < 50, n=strategies.integers(0, 1000)).run(deep=False).counterexample
    {'n': 50}
    """
    if not strategies:
        raise SpecError("give a Hypothesis strategy for each parameter, as in n=strategies.integers(1, 100)")
    return Sampled(as_stated(holds), strategies, integer(examples, "examples=", least=1))


def sampled_moves(game: HasRules, holds: Callable[[Move], object], *, examples: int = 40) -> Check:
    """Call `holds` on the moves of `examples` positions for each rule. It is `unknown` if a rule never fires.

    >>> from zeckproof import load_game
    >>> check = sampled_moves(load_game("classical"), lambda move: len(move.next) <= len(move.position))
    >>> print(check.run(deep=False).verdict)
    tested
    """
    return SampledMoves(game.rewriting, as_stated(holds), integer(examples, "examples=", least=1))


def sampled_games(
    game: HasRules, holds: Callable[[int, list[Move]], object], *, largest: int = 40, examples: int = 50
) -> Check:
    """Call `holds(n, moves)` on whole random games, for n up to `largest`.

    >>> from zeckproof import load_game
    >>> check = sampled_games(load_game("classical"), lambda n, moves: len(moves) < 3 * n, examples=5)
    >>> print(check.run(deep=False).verdict)
    tested
    """
    largest = integer(largest, "largest=", least=1)
    examples = integer(examples, "examples=", least=1)
    return SampledGames(game.rewriting, as_stated(holds), largest, examples)
