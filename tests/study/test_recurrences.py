"""The games of recurrences with zero or rising coefficients: their rules, and the theorems about them."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import pytest

from zeckproof import cli
from zeckproof.errors import InputError
from zeckproof.notation.prose import as_text
from zeckproof.prelude import *
from zeckproof.prover.lengths import bounds, last_resort
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.termination import highest_index
from zeckproof.semantics.highest_index import HighestIndex
from zeckproof.semantics.lists import n
from zeckproof.study.questions import QUESTIONS
from zeckproof.study.shortest_game import SHORTEST_EXACTLY

i, j = indices("i j")
ASKED = QUESTIONS | {"shortest-exactly": SHORTEST_EXACTLY}
SEVEN = [([0, 1, 1], [1, 2, 3, 4])] + [
    (c, None) for c in ([1, 0, 1], [2, 0, 1], [3, 0, 1], [1, 1, 0, 1], [1, 2, 1], [2, 1, 2])
]


@cache
def cows(ordered=False):
    return recurrence_game([1, 0, 1], ordered=ordered)


def finding(game, name):
    return game._inquiry.answer(ASKED[name]).finding


def words_of(argument):
    return " ".join(as_text(block) for block in [argument.statement, *argument.proof] if isinstance(block, str))


class ByDefinition:
    """The game on multisets of values, played by code that knows no rule."""

    def __init__(self, coefficients, first):
        self.terms = list(first)
        while len(self.terms) < 40:
            self.terms.append(sum(c * term for c, term in zip(coefficients, self.terms[::-1], strict=False)))
        self.lengths, self.is_least = cache(self.lengths), cache(self.is_least)

    def greedy(self, value):
        if not value:
            return ()
        term = max(term for term in self.terms if term <= value)
        return (*self.greedy(value - term), term)

    def is_least(self, part):
        smaller = [part[:k] + part[k + 1 :] for k in range(len(part))]
        return part != self.greedy(sum(part)) and all(less == self.greedy(sum(less)) for less in smaller)

    def moves(self, position):
        greedy_parts, found = [()], set()
        for part in greedy_parts:
            for term in sorted(set(position)):
                if term >= max(part, default=0) and part.count(term) < position.count(term):
                    larger = (*part, term)
                    if larger == self.greedy(sum(larger)):
                        greedy_parts.append(larger)
                    elif self.is_least(larger):
                        rest = Counter(position) - Counter(larger)
                        found.add(tuple(sorted([*rest.elements(), *self.greedy(sum(larger))])))
        return found

    def lengths(self, position):
        later = [self.lengths(after) for after in self.moves(position)]
        return (1 + min(a for a, _ in later), 1 + max(b for _, b in later)) if later else (0, 0)


@pytest.mark.parametrize(("coefficients", "first"), [*SEVEN, ([0, 3], [1, 2]), ([1, 1], [1, 3]), ([1, 2], None)])
def test_the_rules_send_each_least_multiset_that_is_not_greedy_to_its_decomposition(coefficients, first):
    game = recurrence_game(coefficients, first=first, ordered=False).rewriting
    plain, rng = ByDefinition(coefficients, game.sequence.first), Random(0)
    positions = list(combinations_with_replacement(range(1, 13), 2))
    positions += [tuple(sorted(rng.choices(range(low, low + 5), k=6))) for low in [*range(1, 25)] * 4]
    for position in positions:
        options = {tuple(game.values(after)) for after in game.successors(position)}
        assert options == plain.moves(tuple(game.values(position)))


def test_coefficients_that_never_rise_have_a_rule_each():
    for first in (None, [1, 2, 4], [1, 2, 4, 7]):
        rules = recurrence_game([1, 1, 1], first=first, ordered=False).rules
        assert [r.name for r in rules if r.variables] == ["merge", "split across 2", "split"]


@pytest.mark.parametrize(
    ("options", "coefficients", "first"),
    [
        (["--recurrence", "0,1,1", "--first", "1,2,3,4"], [0, 1, 1], [1, 2, 3, 4]),
        (["--recurrence", "0 1 1", "--first", "[1, 2, 3, 4], ..."], [0, 1, 1], [1, 2, 3, 4]),
        (["--recurrence", "0,2", "--first", "1,2,3"], [0, 2], [1, 2, 3]),
        (["--first", "1,3"], [1, 1], [1, 3]),
    ],
)
def test_the_file_that_new_writes_has_the_same_rules(tmp_path, options, coefficients, first):
    path = str(tmp_path / "x.py")
    assert cli.run(["new", path, *options]) == 0
    written, derived = load_game(path), recurrence_game(coefficients, first=first)
    assert written.rewriting.fingerprint == derived.rewriting.fingerprint


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--recurrence", "1,3"], "keep growing"),
        (["--recurrence", "1,0,0,1"], "right sides keep growing"),
        (["--recurrence", "0,1,1"], "--first"),
        (["--recurrence", "0,1,1", "--first", "1,2"], "at least 3"),
        (["--recurrence", "0,1,1", "--first", "1,2,3"], "1, 2, 3, 3, …"),
        (["--first", "2,3"], "start at 1"),
        (["--first", "1,0"], "rise from 1"),
        (["--first", "1,5000"], "at most 100 times"),
        (["--first", "one"], "whole numbers"),
        (["--first", ""], "whole numbers"),
        (["--recurrence", "0,0"], "other than 0"),
        (["--recurrence", "3,-1"], "0 or more"),
    ],
)
def test_what_gives_no_rules_is_refused_in_one_line(tmp_path, capsys, options, words):
    assert cli.run(["new", str(tmp_path / "x.py"), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line and not (tmp_path / "x.py").exists()


def random_recurrences(count):
    rng, found = Random(27), []
    while len(found) < count:
        coefficients = [rng.randint(0, 2) for _ in range(rng.randint(2, 3))]
        first = rng.choice([None, [1, *sorted(rng.sample(range(2, 7), len(coefficients) - 1))]])
        if min(coefficients) > 0 and coefficients == sorted(coefficients, reverse=True):
            continue
        try:
            if len(recurrence_game(coefficients, first=first).rules) <= 16:
                found.append((coefficients, first))
        except InputError:
            pass
    return found


@pytest.mark.slow
def test_the_theorems_agree_with_brute_force_on_random_recurrences():
    for coefficients, first in random_recurrences(2):
        game = recurrence_game(coefficients, first=first, ordered=False)
        plain = ByDefinition(coefficients, game.sequence.first)
        for name in ("conserves-value", "terminates", "final-position"):
            assert finding(game, name).verdict == "proved", (coefficients, first, name)
        fewest, most = (
            finding(game, name).data["found"]["values"] for name in ("shortest-at-least", "longest-at-most")
        )
        is_exact = finding(game, "shortest-exactly").verdict == "proved"
        for size in range(1, 21):
            shortest, longest = plain.lengths((1,) * size)
            assert fewest[size - 1] <= shortest and longest <= most[size - 1]
            assert shortest == fewest[size - 1] or not is_exact


@pytest.mark.slow
@pytest.mark.parametrize(("ordered", "at_60"), [(False, 218), (True, 4890)])
def test_narayanas_game(ordered, at_60):
    game = cows(ordered)
    for name in ("terminates", "final-position", "longest-at-most", "shortest-at-least", "shortest-exactly"):
        assert finding(game, name).verdict == "proved" and not finding(game, name).argument.by_machine
    assert "higher than any that the rule takes" in words_of(finding(game, "terminates").argument)
    longest = finding(game, "longest-at-most")
    assert longest.data["found"]["values"][59] == at_60 and "g(1), g(2), … begin 0, " in longest.words
    assert all(game.longest(size) <= longest.data["found"]["values"][size - 1] for size in range(1, 13))
    assert "the truth is" in longest.data["sharpness"]
    assert "attained for every n ≤" in finding(game, "shortest-at-least").data["sharpness"]
    assert "exactly n − Z(n) moves" in finding(game, "shortest-exactly").words


@pytest.mark.slow
def test_a_game_with_two_endings_has_a_bound_too():
    rules = [r for r in cows().rules if r.name != "carry at 3"]
    game = Game("two-ends", cows().sequence, ordered=False, rules=rules)
    assert finding(game, "final-position").verdict == "refuted"
    longest = finding(game, "longest-at-most")
    values = longest.data["found"]["values"]
    assert all(game.longest(size) <= values[size - 1] < 4 * size**2 for size in range(1, 21))
    assert not longest.argument.by_machine
    assert finding(game, "shortest-exactly").verdict == "unknown"


B = Recurrence("B", [1], [2])
CARRY = rule("carry", (i, i), to=(i + 1,))
ENDLESS = {
    "the value grows": Game("g", B, ordered=False, rules=[rule("up", (i,), to=(i + 1,))]),
    "a far rule falls": Game("g", B, ordered=False, rules=[CARRY, rule("down", (90,), to=(89, 89))]),
    "switches undo each other": Game("g", B, rules=[CARRY, rule("switch", (i, j), to=(j, i), when=i != j)]),
}


@pytest.mark.slow
@pytest.mark.parametrize("why", ENDLESS)
def test_the_highest_index_does_not_end_an_endless_game(monkeypatch, why):
    """Even when the prover takes every rule to be of the right kind."""
    game, question = ENDLESS[why], QUESTIONS["terminates"]
    monkeypatch.setattr(highest_index, "seems_to_raise", lambda rule: rule.name != "switch")
    monkeypatch.setattr(highest_index, "rules_that_move_f", lambda game, direction: set(game.rules))
    proposals = list(highest_index.propose_highest_index(game.logic))
    monkeypatch.setattr(question, "proposals", lambda _: proposals)
    assert proposals and finding(game, "terminates").verdict != "proved"


def with_moves(certificate, change):
    return certificate._replace(moves=certificate.moves + change)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ordered", "lie"),
    [
        ("terminates", True, lambda c: HighestIndex(0)),
        ("longest-at-most", False, lambda c: with_moves(c, -1)),
        ("longest-at-most", True, lambda c: c._replace(moves=n * (n - 1) // 2 - 1)),
        ("shortest-exactly", False, lambda c: c._replace(bound=with_moves(c.bound, -1))),
        ("shortest-exactly", False, lambda c: c._replace(bound=with_moves(c.bound, 1))),
    ],
)
def test_a_false_certificate_proves_nothing(monkeypatch, name, ordered, lie):
    question, inquiry = ASKED[name], cows(ordered)._inquiry
    honest = inquiry.answer(question).theorem
    false = Proposal(lie(honest.certificate), honest.proof.lemma())
    monkeypatch.setattr(question, "proposals", lambda _: [false])
    assert type(inquiry.answer(question))(inquiry, question).finding.verdict != "proved"


@pytest.mark.slow
def test_a_bound_that_is_not_attained_is_not_said_to_be():
    """Five ones make two twos and a one in a single move, so the merges waste weight."""
    game = Game("g", B, ordered=False, rules=[CARRY, rule("leap", (1,) * 5, to=(1, 2, 2))])
    bound = finding(game, "shortest-at-least")
    assert any(game.shortest(size) > bound.data["found"]["values"][size - 1] for size in range(1, 21))
    assert "the truth is" in bound.data["sharpness"]
    assert finding(game, "shortest-exactly").verdict == "unknown"


@pytest.mark.slow
def test_a_last_resort_is_rare_in_the_quilt_game(monkeypatch):
    game, question = load_game("quilt"), QUESTIONS["longest-at-most"]
    longest = finding(game, "longest-at-most")
    values = longest.data["found"]["values"]
    assert "⌊(23·n + " in longest.words and "/10⌋" in longest.words
    assert all(value <= 2.3 * size + 2.95 for size, value in enumerate(values, 1))
    assert all(game.longest(size) <= values[size - 1] for size in range(1, 21))
    assert "two weights" in words_of(longest.argument)

    inquiry = game._inquiry
    honest = inquiry.answer(question).theorem
    false = Proposal(honest.certificate._replace(moves=n), honest.proof.lemma())
    monkeypatch.setattr(question, "proposals", lambda _: [false])
    assert type(inquiry.answer(question))(inquiry, question).finding.verdict != "proved"


@pytest.mark.slow
def test_a_last_resort_that_is_not_rare_gets_no_such_bound(monkeypatch):
    """Here the last resort makes nearly all the moves, and the prover is told that it cannot."""
    rules = [rule("twos", (2, 2), to=(3,)), rule("ones", (1, 1), to=(2,), last_resort=True)]
    game = Game("g", B, ordered=False, rules=rules)
    monkeypatch.setattr(last_resort, "_scarce_groups", lambda _: {(1,): 1, (2,): 1})
    proposal = bounds._with_a_rare_last_resort(game.logic, ones(n), None)
    assert evaluate(proposal.certificate.moves, {n: 40}) < game.longest(40)
    monkeypatch.setattr(QUESTIONS["longest-at-most"], "proposals", lambda _: [proposal])
    assert finding(game, "longest-at-most").verdict != "proved"
