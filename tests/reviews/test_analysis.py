import pytest

from games.engine import GameState, Rules, Status, parse_action, shuffle
from games.reviews.analysis import Analysis
from games.solver import Prospect, SolverResult
from tests.vectors import WIN_LINE, WIN_SEED

OPENING = GameState.start(Rules.CLASSIC, shuffle(WIN_SEED, 1))


def analyse(actions, prospect_at):
    """Runs with a scripted search. Returns the analysis and the seqs that it searched."""
    searched = []

    def search(state):
        searched.append(state.seq)
        prospect = prospect_at(state.seq)
        line = WIN_LINE[state.seq :] if prospect is Prospect.WINNABLE else []
        return SolverResult(prospect, tuple(map(parse_action, line)))

    analysis = Analysis(OPENING, map(parse_action, actions))
    list(analysis.run(search))
    return analysis, searched


def stretches(analysis):
    return [tuple(stretch.values()) for stretch in analysis.stretches()]


def finishes(state, line):
    for action in line:
        state = state.apply(action)
    return state.status is Status.WON


@pytest.mark.parametrize("slip", [0, 37, 99])
def test_a_few_searches_find_where_the_game_slipped(slip):
    analysis, searched = analyse(
        WIN_LINE[:100], lambda seq: Prospect.WINNABLE if seq <= slip else Prospect.LOST
    )

    seq, state, line = analysis.last_winnable()
    assert stretches(analysis) == [(0, slip, "winnable"), (slip + 1, 100, "lost")]
    assert (seq, finishes(state, line)) == (slip, True)
    assert len(searched) <= 8


def test_a_search_that_gives_up_is_never_read_as_lost():
    analysis, _ = analyse(
        WIN_LINE[:20], lambda seq: Prospect.WINNABLE if seq == 17 else Prospect.UNKNOWN
    )

    assert stretches(analysis) == [(0, 17, "winnable"), (18, 20, "unknown")]


def test_undoing_a_losing_move_makes_the_game_winnable_again():
    analysis, searched = analyse(
        [*WIN_LINE[:5], "deal", "undo", *WIN_LINE[5:]], lambda _: Prospect.LOST
    )

    seq, state, line = analysis.last_winnable()
    assert stretches(analysis) == [(0, 5, "winnable"), (6, 6, "lost"), (7, 109, "winnable")]
    assert (seq, len(line), finishes(state, line)) == (108, 1, True)
    assert searched == [6]


def test_a_game_with_no_win_found_has_no_line():
    analysis, _ = analyse(["deal"], lambda _: Prospect.UNKNOWN)

    assert (stretches(analysis), analysis.last_winnable()) == ([(0, 1, "unknown")], None)
