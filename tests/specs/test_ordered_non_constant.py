"""The ordered game on 1, 2, 5, 17, 73, …: its tables, and proofs that fail on what is false."""

import pytest
from zeckproof.specs.knacci.notation import G, P, i, n
from zeckproof.specs.knacci.termination import lists_terminate, longest_game_bound
from zeckproof.specs.ordered_non_constant.proofs import prove_bounds, prove_long_game
from zeckproof.specs.ordered_non_constant.spec import build, can_last_in

from zeckproof import cli
from zeckproof.prelude import *

GAME = build()
PROOFS = {claim.id.partition("/")[2]: claim.by[0] for claim in GAME.claims}


def test_values_from_an_independent_brute_force():
    game, sizes = load_game("ordered-non-constant"), range(1, 17)
    assert [size for size in sizes if game.winner(size) == 2] == [1, 9]
    assert [game.shortest(size) for size in sizes] == [0, 1, 1, 2, 3, 3, 4, 4, 5, 6, 6, 7, 7, 8, 9, 9]
    assert [game.longest(size) for size in sizes] == [0, 1, 2, 4, 7, 10, 14, 18, 23, 29, 35, 42, 49, 57, 66, 75]


def test_it_plays_the_rule_objects_of_the_unordered_game():
    assert GAME.rules[:-1] == load_game("non-constant").rules and GAME.rules[-1].name == "switch"


def test_it_takes_no_parameters(capsys):
    assert cli.run(["verify", "ordered-non-constant:k=3"]) == 2
    assert "takes no parameters" in capsys.readouterr().err


can_last, logic = PROOFS["long-game"].lemma.statement.args[1].label, GAME.logic
FALSE_VARIANTS = {
    "terminates": implies(valid(P) & logic.plays(P, G), length(G) < logic.sequence.prefix_sums(P, 0) - logic.value(P)),
    "longest-game-bound": implies((n >= 1) & logic.plays(ones(n), G), 2 * length(G) < n * (n - 1)),
    "long-game": implies(n >= 1, can_last(ones(n), n * n // 4 + 1)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_is_not_proved(name):
    assert PROOFS[name].lemma.theorem()
    with pytest.raises(NotProved, match=r"a variant.*does not follow"):
        PROOFS[name].lemma.variant(FALSE_VARIANTS[name]).theorem()


@pytest.mark.slow
def test_the_long_game_needs_the_switch_of_a_two():
    (j,) = indices("j")
    game = Game("slip", GAME.sequence, rules=[*GAME.rules[:-1], rule("switch", (i, j), to=(j, i), when=i > j + 1)])
    prove_bounds(lists_terminate(game), longest_game_bound(game), game)
    long_game = lemma("long game", implies(n >= 1, (lasts := can_last_in(game))(ones(n), n * n // 4)))
    prove_long_game(long_game, game, lasts)
    with pytest.raises(NotProved, match="a 2 passes a 1"):
        long_game.theorem()
