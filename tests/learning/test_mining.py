"""Mined puzzles, against a search that knows only the engine."""

from itertools import count

import pytest

from games.engine import GameState, Rules, parse_action, shuffle
from games.engine.visible import VisibleTable
from games.learning.actions import mining
from games.learning.actions.mining import mine_deal, mine_first_puzzles, mine_more_puzzles
from games.learning.models import Puzzle
from games.learning.puzzles.goals import Goal, state_of
from games.learning.puzzles.mining import mine
from games.learning.puzzles.proof import prove
from spider_site.operations.verification import differences
from tests.learning.support import make_puzzle


def has_reached(goal, start, table):
    def gaps(each):
        return sum(not len(column) for column in each.columns)

    return {
        "turn": table.face_down < start.face_down,
        "empty": gaps(table) > gaps(start),
        "complete": len(table.runs) > len(start.runs),
    }[goal]


def fewest_moves(start, goal, most):
    layer, seen = [start], set()
    for moves in range(1, most + 1):
        following = []
        for table in (each.move(move)[0] for each in layer for move in each.legal_moves()):
            if has_reached(goal, start, table):
                return moves
            key = tuple(sorted((len(each.face_down), each.face_up) for each in table.columns))
            if table.face_down == start.face_down and key not in seen:
                seen.add(key)
                following.append(table)
        layer = following
    return None


@pytest.mark.parametrize("wanted", [16, pytest.param(200, marks=pytest.mark.slow)])
def test_each_length_is_the_shortest_and_each_has_a_wrong_start(db, wanted):
    for number in count():
        if Puzzle.objects.count() >= wanted:
            break
        mine_deal((1, 2, 4)[number % 3], f"checked-{number}")

    for puzzle in Puzzle.objects.order_by("pk")[:wanted]:
        start = state_of(puzzle.position)
        end = start.apply_all(map(parse_action, puzzle.solution.split()))
        assert has_reached(puzzle.goal, start.table, end.table)
        assert fewest_moves(start.table, puzzle.goal, puzzle.moves) == puzzle.moves
        assert 0 < puzzle.tags["tempting_starts"] < puzzle.tags["starts"]


def test_the_right_starts_are_just_those_from_which_the_goal_is_near_enough():
    game = GameState.start(Rules.CLASSIC, shuffle("checked-1", 2))
    found = next(each for each in mine(game, list(Goal)) if each and each.proof.moves == 3)
    start = state_of(found.position).table

    def goes_on(move):
        table = start.move(move)[0]
        ends = (after.move(m)[0] for after in steps(table) for m in after.legal_moves())
        return table.face_down == start.face_down and any(
            has_reached(found.goal, start, end) for end in ends
        )

    def steps(table):
        tables = (table.move(move)[0] for move in table.legal_moves())
        return [each for each in tables if each.face_down == start.face_down]

    assert found.proof.right_starts == set(filter(goes_on, start.legal_moves()))


def test_a_search_that_runs_out_of_room_proves_nothing(db, monkeypatch):
    piles = VisibleTable.of(make_puzzle().position).piles
    assert prove(piles, Goal.COMPLETE, 8).moves == 3

    monkeypatch.setattr("games.learning.puzzles.proof.MOST_TABLES", 5)
    assert prove(piles, Goal.COMPLETE, 8) is None


def test_a_new_site_gets_each_goal_and_then_fills_its_pool_slowly_up_to_a_bound(db, monkeypatch):
    seeds = count()
    monkeypatch.setattr(mining.secrets, "token_hex", lambda _: f"first-{next(seeds)}")
    monkeypatch.setattr(mining, "MOST_OF_A_KIND", 1)
    monkeypatch.setattr(mining, "_rested_at", 0)
    while mine_first_puzzles():
        pass
    kinds = list(Puzzle.objects.values_list("suits", "goal"))
    assert ({goal for _, goal in kinds}, len(set(kinds))) == (set(Goal), len(kinds))
    assert (mine_more_puzzles(), mine_more_puzzles()) == (True, False)

    for suits in (1, 2, 4):
        for goal in Goal:
            make_puzzle(suits=suits, goal=goal.value)
    monkeypatch.setattr(mining, "_rested_at", 0)
    assert not mine_more_puzzles()


@pytest.mark.parametrize("solution", ["d1e f4d", "d1e f4d d6h h6d d8b"])
def test_verify_finds_a_solution_that_is_wrong_or_too_long(db, solution):
    make_puzzle()
    assert list(differences()) == []

    make_puzzle(solution=solution)
    assert len(list(differences())) == 1
