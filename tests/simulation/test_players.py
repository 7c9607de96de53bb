from dataclasses import replace
from random import Random

import pytest

from games.engine import Command, GameState, Rules, parse_action, shuffle
from games.simulation import cheats, honest
from games.simulation.honest import useful_moves
from games.simulation.scripts import kept_actions
from tests.stock import win

OPENING = GameState.start(Rules.CLASSIC, shuffle(win(1)["seed"], 1))
SOLUTION = [parse_action(text) for text in win(1)["actions"].split()]


def actions(script):
    return [step.action for step in script]


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("habits", [honest.CASUAL, honest.EXPLORER, honest.PEEKER])
def test_honest_players_play_legally_through_the_whole_stock(habits, suits):
    for n in range(3):
        opening = GameState.start(Rules.CLASSIC, shuffle(f"honest-{n}", suits))
        script = honest.play_honestly(opening, habits, Random(n))
        table = opening.apply_all(actions(script)).table
        assert not table.stock
        assert opening.apply_all(kept_actions(script)).table == table


def test_the_honest_eye_sees_no_hidden_card():
    for seq in range(0, 60, 5):
        table = OPENING.apply_all(SOLUTION[:seq]).table
        columns = tuple(replace(c, face_down=(None,) * len(c.face_down)) for c in table.columns)
        blanked = replace(table, columns=columns, stock=(None,) * len(table.stock))
        assert useful_moves(blanked, 2, Random(seq)) == useful_moves(table, 2, Random(seq))


@pytest.mark.parametrize(
    "cheat", [cheats.instantly, cheats.like_a_person, cheats.after_peeking, cheats.with_padding]
)
def test_a_disguised_solution_still_wins(cheat):
    assert OPENING.apply_all(actions(cheat(OPENING, SOLUTION, Random(0)))).is_over


def test_the_stock_peeker_sees_every_deal_first():
    played = actions(cheats.after_peeking(OPENING, SOLUTION, Random(0)))
    assert played == [*[Command.DEAL] * 5, *[Command.UNDO] * 5, *SOLUTION]
