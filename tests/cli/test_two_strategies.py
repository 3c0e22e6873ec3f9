"""`play --strategy a,b` gives each player a strategy."""

import json

import pytest

from zeckproof import Game, Recurrence, anywhere, cli, load_game, rule
from zeckproof.solve.reference import Cycle


def played(capsys, *arguments):
    assert cli.run(["play", *arguments, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_each_player_follows_their_own():
    game = load_game("classical")
    moves = game.play(14, "long,short")
    for turn, move in enumerate(moves):
        measure = game.shortest if turn % 2 else game.longest
        assert measure(move.next) == measure(move.position) - 1
    assert game.shortest(14) < len(moves) == game.count_moves(14, "long,short") < game.longest(14)


@pytest.mark.parametrize("seed", range(5))
def test_the_winner_beats_random_play(seed):
    assert len(load_game("classical").play(12, "random,best", seed=seed)) % 2 == 0


def test_names_as_people_type_them(capsys):
    assert played(capsys, "8", "--strategy", " Long , SHORT") == played(capsys, "8", "--strategy", "long,short")
    assert played(capsys, "8", "--strategy", "random,random") == played(capsys, "8", "--strategy", "random")
    assert played(capsys, "8", "--strategy", "long,short") != played(capsys, "8", "--strategy", "short,long")


@pytest.mark.parametrize(
    ("given", "words"), [("long,shrot", "no strategy 'shrot'"), ("long,", "no strategy ''"), ("a,b,c", "two players")]
)
def test_other_lists_are_refused(capsys, given, words):
    assert cli.run(["play", "8", "--strategy", given]) == 2
    assert words in capsys.readouterr().err


def test_a_position_may_come_back_with_the_other_player_to_move():
    rules = [rule("on", (1,), to=(2,)), rule("on again", (2,), to=(3,)), rule("back", (3,), to=(1,))]
    game = Game("loop", Recurrence("B", [1], [2]), rules=[*rules, rule("out", (1,), to=())])
    game.strategy("round, and round", anywhere("on", "on again", "back"))
    game.strategy("stay", anywhere("on", "on again", "back"))
    game.strategy("leave", anywhere("out"), anywhere("on again"))
    assert [move.name for move in game.play(1, "stay,leave")] == ["on", "on again", "back", "out"]
    with pytest.raises(Cycle, match="B1"):
        game.play(1, "round, and round")
