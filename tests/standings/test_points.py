"""The sentences that points must keep, for any two boards."""

from hypothesis import given, settings
from hypothesis import strategies as st

from games.challenges.divisions import Division
from games.standings.points import BoardFinish, points_for

PEOPLE = Division.PEOPLE
DIVISIONS, KEPT = st.sampled_from(Division), st.just(False)
losses = st.builds(BoardFinish, DIVISIONS, st.integers(0, 7), st.integers(0, 44), KEPT)
results = losses | st.builds(BoardFinish, DIVISIONS, st.just(8), st.just(0), KEPT)
boards = st.lists(results, min_size=1, max_size=40).map(
    lambda board: sorted(board, key=lambda r: (r.division, -r.runs, r.hidden))
)
seeded = settings(derandomize=True, deadline=None, max_examples=300)

WIN, IDLE = BoardFinish(PEOPLE, 8, 0), BoardFinish(PEOPLE, 0, 44)


def earned(board):
    return list(zip(board, points_for(board), strict=True))


@seeded
@given(boards, boards)
def test_any_unassisted_win_earns_more_than_any_loss_whatever_the_fields(one, other):
    wins = [points for result, points in earned([WIN, *one]) if result == WIN]
    lost = [points for result, points in earned(other) if result.runs < 8]

    assert min(wins) > max(lost, default=0)


def test_the_last_of_many_wins_beats_the_best_loss_played_alone():
    assert (points_for([WIN] * 1000)[-1], points_for([BoardFinish(PEOPLE, 7, 0)])) == (50, [48])


@seeded
@given(boards)
def test_a_better_rank_never_earns_less(board):
    assert points_for(board) == sorted(points_for(board), reverse=True)


def test_one_run_earns_more_than_every_card_turned_without_one():
    assert points_for([BoardFinish(PEOPLE, 1, 43), BoardFinish(PEOPLE, 0, 0)]) == [24, 10]


@seeded
@given(boards)
def test_just_assisted_games_bots_and_those_that_turned_no_card_earn_nothing(board):
    for result, points in earned(board):
        assert (points == 0) == (result.division != PEOPLE or result == IDLE)
        assert 0 <= points <= 100


@seeded
@given(boards, st.integers(1, 20))
def test_padding_a_board_with_idle_games_lifts_nobody(board, padding):
    board = [result for result in board if result.division == PEOPLE]

    assert points_for(board + [IDLE] * padding) == points_for(board) + [0] * padding


@seeded
@given(boards, st.randoms())
def test_a_forfeit_costs_nobody_else_a_point(board, random):
    for place in random.sample(range(len(board)), min(3, len(board))):
        before = points_for(board)
        board[place] = board[place]._replace(forfeited=True)
        after = points_for(board)
        assert after[place] == 0
        assert all(after[n] >= before[n] for n in range(len(board)) if n != place)


def test_a_forfeited_winner_leaves_the_board_as_if_they_had_not_played():
    forfeited = WIN._replace(forfeited=True)
    assert points_for([forfeited, WIN, WIN]) == [0, 100, 50]
    assert points_for([WIN, WIN, forfeited]) == [100, 75, 0]
