"""Every small change to a rule of the ordered game, and the claim that catches it: `make mutants`.

Each mutant is verified in a process of its own, by the built-in spec with that one rule replaced.
"""

import multiprocessing
import operator
import sys
from contextlib import suppress
from importlib import import_module
from itertools import product

from paper import five_moves

import zeckproof
from zeckproof import Game, Rule, ZeckproofError, load_game
from zeckproof.games.strategies import Priority
from zeckproof.host.loading import load_specs
from zeckproof.host.verification import Verification
from zeckproof.kernel.terms import TRUE, free_variables, split_offset
from zeckproof.prover import advice, small_games

COMPARISONS = (operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne)

# Only a refutation catches a mutant. A proof that fails shows nothing about the game, and nor does a refusal.
CAUGHT, SAME, REFUSED, UNPROVED, SURVIVED = "caught", "play the same", "are no game", "only fail a proof", "survive"


def _sides(side, variables):
    for k, term in enumerate(side):
        others = [v + split_offset(term)[1] for v in variables if term.op != "const"]
        for new in ([term + 1], [term - 1], [], [term, term], *([other] for other in others)):
            yield (*side[:k], *new, *side[k + 1 :])
    yield side[::-1]


def _guards(rule):
    yield TRUE
    if rule.guard is TRUE:
        yield from (guard for v in rule.variables for guard in (v > 1, v < 4, v != 3, v < 500))
        return
    a, b = rule.guard.args
    yield from (compare(a, b) for compare in COMPARISONS)
    yield from (a + 1 < b, a - 1 < b, rule.guard & (b < 500))


def mutants_of(rule):
    """The changed rules, each once, and None for the rule dropped."""
    parts = [(left, rule.right, rule.guard) for left in _sides(rule.left, rule.variables)]
    parts += [(rule.left, right, rule.guard) for right in _sides(rule.right, rule.variables)]
    parts += [(rule.left, rule.right, guard) for guard in _guards(rule)]
    found = {}
    for left, right, guard in parts:
        positive = all(t.op != "const" or t.label >= 1 for t in (*left, *right))
        if left and positive and len(free_variables(*left, *right, guard)) == len(free_variables(*left)):
            mutant = Rule(rule.name, left, right, guard, "mutant")
            found.setdefault(str(mutant), mutant)
    del found[str(rule)]
    return [*found.values(), None]


def all_mutants():
    """(rule's name, number among its mutants, description)"""
    return [
        (rule.name, k, f"{rule.name}: {mutant or 'dropped'}")
        for rule in load_game("ordered").rules
        for k, mutant in enumerate(mutants_of(rule))
    ]


def _install(name, number):
    """Make the spec, when it is imported, get the mutant in place of the rule that it writes."""
    write_rule, dropped = zeckproof.rule, []

    def rule(*arguments, **options):
        written = write_rule(*arguments, **options)
        mutant = mutants_of(written)[number] if written.name == name else written
        dropped.extend([] if mutant else [written.name])
        return mutant or written

    class MutantGame(Game):
        def __init__(self, *arguments, rules, **options):
            super().__init__(*arguments, rules=[r for r in rules if r.name not in dropped], **options)

        def strategy(self, name, *priorities):
            kept = [Priority(p.where, tuple(r for r in p.rules if r not in dropped)) for p in priorities]
            return super().strategy(name, *(p for p in kept if p.rules))

    zeckproof.rule, zeckproof.Game = rule, MutantGame


def _plays_the_same(game):
    positions = [p for size in (1, 2, 3) for p in product((1, 2, 3, 4, 5, 6, 7, 500, 501, 502), repeat=size)]
    return all({m.next for m in game.moves(p)} == {after for _, _, after in five_moves(p)} for p in positions)


def fate(mutant):
    """What became of it, and why."""
    _install(*mutant[:2])
    try:
        game = load_game("ordered")
        if _plays_the_same(game):
            return SAME, ""
    except ZeckproofError as error:
        return REFUSED, str(error)
    try:
        (game,) = load_specs(["ordered"])
    except ZeckproofError:
        # The proofs are written for five rules on pairs. State the claims that can do without them.
        _seek_only_refutations()
        for section in ("termination", "winners", "decomposition"):
            with suppress(ValueError, KeyError, ZeckproofError):
                import_module(f"zeckproof.specs.ordered.{section}").claims(game)
        return _judged(game, "the proofs do not load")
    return _judged(game, "")


def _judged(game, failure):
    for result in Verification([game]).results():
        if not result.ok and result.verdict == "refuted":
            return CAUGHT, f"{result.claim.id} is refuted"
        if not result.ok and not failure:
            failure = f"{result.claim.id} is {result.verdict}"
            _seek_only_refutations()
    return (UNPROVED, failure) if failure else (SURVIVED, "")


def _seek_only_refutations():
    """Spare the stuck lemmas the searches for another proof."""
    advice.rescue = small_games.counterexample = lambda *_: None


def fates(mutants, processes=None):
    with multiprocessing.get_context("spawn").Pool(processes, maxtasksperchild=1) as pool:
        yield from zip(mutants, pool.imap(fate, mutants), strict=True)


if __name__ == "__main__":
    lines = {outcome: [] for outcome in (CAUGHT, SAME, REFUSED, UNPROVED, SURVIVED)}
    for (_, _, description), (outcome, why) in fates(all_mutants()):
        lines[outcome].append(f"  {description:<60} {why}")
    for outcome, listed in lines.items():
        print(f"{len(listed)} {outcome}", *listed, sep="\n")
    sys.exit(bool(lines[SURVIVED]))
