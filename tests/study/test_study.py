"""`study` on the games of random recurrences and on others, against brute force. Each argument also has to fail."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest
from variants import RULES, F, fibonacci, i, result

from zeckproof import cli
from zeckproof.prelude import *
from zeckproof.prover.lengths import bounds
from zeckproof.prover.losing import guesses
from zeckproof.study.questions import QUESTIONS

HOLES = {
    3: [((1, 1), (2,)), ((1, 2), ()), ((2, 2), (1,))],
    4: [((1, 1), (2,)), ((1, 2), (3,)), ((2, 2), (1, 3)), ((2, 3), ()), ((3, 3), (1,))],
}
(n, x), (P, A), (G,) = variables("n x", INT), variables("P A", LIST), variables("G", LISTS)


def on_multisets(pairs, **options):
    return Game("g", F, ordered=False, rules=[rule(f"r{k}", a, to=b) for k, (a, b) in enumerate(pairs)], **options)


def found(game, *names):
    """What `study` finds, or the words of what it tried."""
    findings = [game._inquiry.answer(QUESTIONS[name]).finding for name in names]
    return [finding.data.get("found", finding.detail) for finding in findings]


def studied(capsys, name):
    assert cli.run(["study", name, "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["format", "claims", "open"] and all(q["tried"] for q in printed["open"])
    return {claim["id"].partition("/")[2]: claim for claim in printed["claims"]}, printed["open"]


class Recurrent:
    """The game of some coefficients, from its definition: no rule object is read."""

    def __init__(self, c, ordered):
        self.c, self.ordered, self.S = c, ordered, [0, 1]
        while len(self.S) < 20:
            self.S.append(sum(a * t for a, t in zip(c, self.S[:0:-1], strict=False)) + (len(self.S) <= len(c)))
        patterns = [[*c[: p - 1], c[p - 1] + (p < len(c))] for p in range(1, len(c) + 1)]
        self.lefts = [
            tuple(low + k for k, copies in enumerate(reversed(pattern)) for _ in range(copies))
            for pattern in patterns
            for low in range(1, 9)
        ]
        self.moves, self.lengths, self.forces = cache(self.moves), cache(self.lengths), cache(self.forces)

    def greedy(self, value):
        top = max((k for k in range(1, 20) if self.S[k] <= value), default=0)
        return (*self.greedy(value - self.S[top]), top) if top else ()

    def moves(self, p):
        rights = [(left, self.greedy(sum(self.S[k] for k in left))) for left in self.lefts if left[-1] in p]
        if not self.ordered:
            held = Counter(p)
            return {tuple(sorted([*(held - Counter(a)).elements(), *b])) for a, b in rights if Counter(a) <= held}
        rights += [((a, b), (b, a)) for a in set(p) for b in set(p) if a > b]
        return {p[:k] + b + p[k + len(a) :] for a, b in rights for k in range(len(p)) if p[k : k + len(a)] == a}

    def lengths(self, p):
        later = [self.lengths(q) for q in self.moves(p)]
        assert later or p == self.greedy(sum(self.S[k] for k in p))
        return (1 + min(a for a, _ in later), 1 + max(b for _, b in later)) if later else (0, 0)

    def forces(self, p, turns, players):
        later = [self.forces(q, (turns - 1) % players, players) for q in self.moves(p)]
        return (any if turns == 0 else all)(later) if later else turns == players - 1

    def winner(self, size, players):
        return next((seat + 1 for seat in range(players) if self.forces((1,) * size, seat, players)), None)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_theorems_of_a_random_recurrence(tmp_path, capsys, seed):
    rng, ordered, path = Random(seed + 20), seed == 1, str(tmp_path / "random_zeck.py")
    c = sorted((rng.randint(1, 2 + (seed == 1)) for _ in range(2 + (seed == 2))), reverse=True)
    assert cli.run(["new", path, "--recurrence", ",".join(map(str, c)), *["--unordered"] * (not ordered)]) == 0
    capsys.readouterr()
    (claims, _), plain, game = studied(capsys, path), Recurrent(c, ordered), load_game(path)
    sizes = range(1, 14 if ordered else 50)
    assert all(claim["verdict"] == "proved" for claim in claims.values())
    assert claims["final-position"]["found"] == {"greedy": True}
    assert [game.lengths(size) for size in sizes[:13]] == [plain.lengths((1,) * size) for size in sizes[:13]]
    low, high = (claims[name]["found"]["values"] for name in ("shortest-at-least", "longest-at-most"))
    for size in sizes:
        shortest, longest = plain.lengths((1,) * size)
        assert low[size - 1] <= shortest and longest <= high[size - 1] <= size * (size - 1) // 2
        assert ordered or low[size - 1] == shortest
    for name, players in (("eventual-winner", 2), ("no-winner-among-3", 3), ("no-winner-among-4", 4)):
        if name in claims:
            theorem = claims[name]["found"]
            others = [size for size in sizes if plain.winner(size, players) != theorem.get("player")]
            assert max(others) == theorem["from"] - 1 or theorem["from"] > sizes[-1]
    assert "no-winner-among-4" in claims


@pytest.mark.slow
def test_the_classical_game_gets_the_published_theorems(capsys):
    claims, questions = studied(capsys, "classical")
    sharp = [sum(F(k + 2) - k - 2 for k in F.greedy(size)) for size in range(1, 101)]
    assert claims["longest-at-most"]["found"] == {"values": sharp}
    assert claims["shortest-at-least"]["found"] == {"values": [size - len(F.greedy(size)) for size in range(1, 101)]}
    assert claims["eventual-winner"]["found"] == {"player": 2, "from": 3}
    assert claims["no-winner-among-3"]["found"] == claims["no-winner-among-4"]["found"] == {"from": 5}
    assert {tuple(claim["trusts"]) for claim in claims.values()} == {("kernel",)}
    assert [question["id"] for question in questions] == ["classical/losing-positions"]


@pytest.mark.slow
def test_the_black_hole_tables_are_found():
    three, four = on_multisets(HOLES[3]), on_multisets(HOLES[4])
    periodic, eventual = found(three, "periodic-winner", "eventual-winner")
    assert periodic == {"period": 3, "from": 1, "second_player": [0, 1]} and "there is none" in eventual
    assert found(four, "losing-positions")[0]["within"] == "count(2, P) ≤ 1"
    lost = four._inquiry.answer(QUESTIONS["losing-positions"]).theorem.certificate.lost
    for counts in ((a, b, c) for a in range(14) for b in range(2) for c in range(10)):
        position = tuple(index for index, copies in enumerate(counts, 1) for _ in range(copies))
        assert evaluate(lost, {P: position}) == (four.winner(position, engine="reference") == 2)
    for game in (three, four):
        low, high = (f["values"] for f in found(game, "shortest-at-least", "longest-at-most"))
        assert all(low[k - 1] <= game.shortest(k) and game.longest(k) <= high[k - 1] for k in range(1, 30))
        assert result(game, "final-position").to_json()["found"] == {"greedy": False}


@pytest.mark.slow
def test_a_game_with_several_endings_still_gets_its_bounds():
    game = on_multisets([((1, 1, 1), ()), ((1,) * 5, ()), ((1, 1), (2,))])
    low, high = (f["values"] for f in found(game, "shortest-at-least", "longest-at-most"))
    assert all(low[k - 1] <= game.shortest(k) and game.longest(k) <= high[k - 1] for k in range(1, 40))
    assert (low[99], high[99], result(game, "final-position").verdict) == (20, 50, "refuted")


def test_a_game_that_cycles_has_no_theorems(tmp_path, capsys):
    text = 'from zeckproof import *\nrules = [rule("a", (1, 1), to=(2,)), rule("b", (2,), to=(1, 1))]\n'
    (path := tmp_path / "c.py").write_text(
        text + 'game = Game("c", Recurrence("B", [1], [2]), rules=rules, ordered=False)'
    )
    claims, questions = studied(capsys, str(path))
    assert [claim["verdict"] for claim in claims.values()] == ["proved", "refuted", "unknown"] and len(questions) == 8


@pytest.mark.slow
def test_a_rule_that_fails_far_out_spoils_the_guesses():
    """Small games cannot tell these from the classical game."""
    gap = fibonacci(rule("merge", (i, i + 1), to=(i + 2,), when=i != 25), ordered=False)
    assert result(gap, "final-position").verdict == "checked"
    slow = fibonacci(rule("double", (i, i, i + 1, i + 1), to=(i + 2, i + 2), when=i == 150), ordered=False)
    assert "no proof" in found(slow, "shortest-at-least")[0]


@pytest.mark.slow
def test_an_ending_that_is_not_greedy_is_proved_by_rejoining_moves():
    B = Recurrence("B", [1], [2])
    rules = [rule("carry", (i, i, i), to=(i, i + 1)), rule("twice", (i,) * 5, to=(i, i + 1, i + 1), when=i > 1)]
    found = result(Game("digits", B, ordered=False, rules=rules), "final-position")
    assert (found.verdict, found.to_json()["found"]) == ("proved", {"greedy": False}) and "together" in found.detail
    for far in (20, 200):  # one that the search for overlaps meets, and one that only the kernel does
        other = Game("digits", B, ordered=False, rules=[*rules, rule("far", (i,) * 4, to=(i + 2,), when=i == far)])
        assert result(other, "final-position").verdict == "checked"


@pytest.mark.slow
def test_the_kernel_does_not_trust_a_weight(monkeypatch):
    best = bounds.best_weight
    monkeypatch.setattr(bounds, "best_weight", lambda *a, **k: (w := best(*a, **k))._replace(scale=2 * w.scale))
    game = fibonacci(ordered=False)
    values = found(game, "longest-at-most")[0]["values"]  # the next bound, by a recursion
    assert values[9] == 15 and all(game.longest(size) <= values[size - 1] for size in range(1, 25))


def test_the_kernel_does_not_trust_a_table(monkeypatch):
    monkeypatch.setattr(guesses, "fitted", lambda counts, sample, numbers: [(counts[0] + counts[1]) % 3 == 0])
    monkeypatch.setattr(guesses, "fitted_on_a_slice", lambda counts, sample, limits: None)
    assert "no table" in found(on_multisets(HOLES[3]), "losing-positions")[0]


@pytest.mark.slow
def test_tables_of_ones_own():
    game = on_multisets(HOLES[3])

    def right(P):
        return count(1, P) % 3 + count(2, P) % 3 <= 1

    game.losing("slice", "", lambda P: length(P) % 3 != 2, within=lambda P: count(2, P) == 0)
    game.losing("false", "", lambda P: count(1, P) % 3 == 0)
    game.losing("false-far-out", "", lambda P: right(P) & (count(1, P) != 3000))
    assert [result(game, name).verdict for name in ("slice", "false", "false-far-out")] == [
        "proved",
        "refuted",
        "unknown",
    ]
    assert "count(1, P) = 3000" in result(game, "false-far-out").detail


@pytest.mark.slow
def test_a_claim_of_ones_own_takes_the_place_of_one_found():
    game = on_multisets([((1, 1), ())])
    game.study()
    game.state("longest-at-most", "Mine.", by=exhaustive(lambda size: game.longest(size) <= size, size=range(1, 5)))
    verdicts = {r.claim.id: r.verdict for r in verify(game)}
    assert (verdicts["g/longest-at-most"], verdicts["g/periodic-winner"]) == ("checked", "proved")


@pytest.mark.slow
def test_the_manuals_examples():
    docs = Path(__file__).parents[2] / "docs"
    pages = "".join((docs / page).read_text("utf-8") for page in ("how-to/study.md", "explanation/how-study-proves.md"))
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", pages, re.S)), names)
    names["game"]._studied = frozenset()  # the test of the classical game covers that
    assert all(r.ok for r in verify(names["game"], names["hole"]))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("1", "lone"),
        ("a", "whole numbers"),
        ("1.5", "whole"),
        ("70", "limit"),
    ],
)
def test_a_recurrence_with_no_rules_is_refused(tmp_path, capsys, given, words):
    assert cli.run(["new", str(tmp_path / "x.py"), "--recurrence", given]) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "x.py").exists()


@pytest.mark.parametrize("given", ["1,1", "1 1", "[1, 1]", " 1;1,"])
def test_the_rules_of_fibonacci_are_the_papers(tmp_path, given):
    assert cli.run(["new", path := str(tmp_path / "x.py"), "--recurrence", given]) == 0
    assert sorted(map(str, load_game(path).rules)) == sorted(map(str, RULES.values()))


@pytest.mark.parametrize(
    "S", [F, Recurrence("S", [1, 4, 15], [3, 2, 1]), Recurrence("N", [1, 2, 3], [1, 0, 1])], ids=repr
)
def test_the_library_of_greedy_decompositions(S):
    logic = Game("g", S, rules=[rule("r", (1, 1), to=())]).logic
    assert all(made.theorem() for made in (logic.greedy.exists, logic.greedy.unique, logic.greedy.extremes))
    for size in range(1, 60):
        terms, values = S.greedy(size), [evaluate(f(size)) for f in (logic.Z, logic.IZ, logic.least, logic.largest)]
        assert evaluate(S.greedy(n), {n: size}) == terms and values == [len(terms), sum(terms), terms[0], terms[-1]]


def test_a_sequence_that_does_not_rise_from_1_has_no_greedy_formula():
    with pytest.raises(ZeckproofError, match="rise from 1"):
        Recurrence("L", [2, 3], [1, 1]).greedy(n)
