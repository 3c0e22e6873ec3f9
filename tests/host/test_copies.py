"""One spec never stands in for another."""

import pytest

from zeckproof import load_game, verify
from zeckproof.cli import run

COMMON = """
from zeckproof.prelude import *

B = Recurrence("B", first=[1], coefficients=[2])


def make(start=None, extra=0, most=3, sizes=range(3), to=(2,), source=""):
    game = Game("mine", B, ordered=False, rules=[rule("ones", (1, 1), to=to)], start=start)
    game.invariant("worth", "Words.", lambda P, n: game.logic.value(P) == n + extra, source=source)
    game.state("small", "Words.", by=exhaustive(lambda n: game.longest(n + 1) < most, n=sizes))
    return game
"""


@pytest.fixture
def both(tmp_path, capsys):
    def call(first, second):
        (tmp_path / "common.py").write_text(COMMON)
        for name, text in (("a", first), ("b", second)):
            (tmp_path / f"{name}.py").write_text(f"from common import *\n{text}")
        return run(["verify", str(tmp_path / "a.py"), str(tmp_path / "b.py")]), *capsys.readouterr()

    return call


@pytest.mark.parametrize(
    "second",
    [
        "game = make(start=lambda n: (1,) * n + (3,))",
        "game = make(extra=1)",
        "game = make(most=0)",
        "game = make(sizes=range(30))",
        "game = make(to=(3,))",
        "game = make(source='Lemma 2')",
        "game = make(); game.expect('terminates', 'refuted')",
        "game = make(); game.state('terminates', 'Words.', by=exhaustive(lambda: False))",
    ],
)
def test_two_different_claims_with_one_id_are_an_error(both, second):
    code, out, err = both("game = make()", second)
    assert (code, out) == (2, "") and "two different claims have the id mine/" in err


@pytest.mark.slow
def test_copies_of_one_game_are_verified_once_with_what_each_file_adds(both):
    code, out, _ = both("game = make()", "game = make(); game.state('more', 'Words.', by=exhaustive(lambda: False))")
    assert code == 1 and "6 claims" in out and "Not as expected: mine/more." in out


def test_one_game_given_twice_is_verified_once():
    assert len(verify(load_game("classical"), load_game("classical"))) == 3
