"""What the coach says of two tables is what the engine finds there."""

from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Command, parse_action, position
from games.engine.visible import VisibleTable
from games.reviews.reasons import compare, up_to_a_new_card
from tests.engine.helpers import seeded, walks
from tests.solver.helpers import drawn


def draw_line(data, state):
    """Random actions up to a new card, and the engine's table before any deal."""
    line = []
    while len(line) < 5 and (legal := state.legal_actions()):
        line.append(action := data.draw(st.sampled_from(legal)))
        if action is Command.DEAL:
            break
        before, state = state, state.apply(action)
        if state.shows_more_than(before):
            break
    return line, state.table


def pairs(table):
    return [pair for column in table.columns for pair in pairwise(column.face_up)]


@seeded
@given(walks(), st.data())
def test_each_sentence_is_true_of_the_two_tables(walk, data):
    state = next((state for state in reversed(walk[1]) if not state.is_over), walk[1][0])
    (better, ours), (played, theirs) = draw_line(data, state), draw_line(data, state)
    start, hidden = VisibleTable.of(position(state)), state.table.face_down
    assert up_to_a_new_card(start, played) == played

    _, text, columns = compare(start, better, played)

    def count(of):
        return [of(table) for table in (ours, theirs)]

    def left_under(table):
        both = zip(table.columns, state.table.columns, strict=True)
        return min((len(a.face_down) for a, b in both if a.face_down != b.face_down), default=0)

    def known(table):
        both = zip(table.columns, state.table.columns, strict=True)
        return [now for now, before in both if now and now.face_down == before.face_down]

    turns = ours.face_down < hidden == theirs.face_down
    gaps = count(lambda table: sum(not column for column in table.columns))
    joins = count(lambda table: sum(card.follows(under) for under, card in pairs(table)))
    breaks = count(lambda table: sum(not card.fits_on(under) for under, card in pairs(table)))
    moves = count(
        lambda table: sum(
            column.face_up[-column.movable].fits_on(other.face_up[-1])
            for column, other in product(known(table), repeat=2)
        )
    )
    truths = {
        "It leaves more moves to choose from": moves[0] > moves[1],
        "It wins the game": len(ours.runs) == 8 > len(theirs.runs),
        "It completes a suit": len(ours.runs) > len(theirs.runs),
        "It turns up a card": turns,
        "It turns up a card before the deal": turns and Command.DEAL in played,
        "It leaves more empty columns": gaps[0] > gaps[1],
        "It puts more cards together in runs": joins[0] > joins[1],
        "It leaves fewer cards out of order": breaks[0] < breaks[1],
        "It turns up a card in a column with fewer face-down cards": (
            ours.face_down < hidden and left_under(ours) < left_under(theirs)
        ),
    }
    truths["It has no simple gain that the coach can point to"] = not any(
        # A completed suit takes its joins with it.
        truth and ("runs" not in sentence or ours.runs == theirs.runs)
        for sentence, truth in truths.items()
    )
    assert all(truths[sentence] for sentence in text.removesuffix(".").split(". "))
    differing = {n for n, column in enumerate(ours.columns) if column != theirs.columns[n]}
    assert set(columns) <= differing
    assert columns or not differing
    if text.startswith("It leaves more empty"):
        assert columns == [n for n in sorted(differing) if not ours.columns[n]]
    if text.startswith(("It turns up a card.", "It turns up a card before")):
        hid = [len(each.face_down) for each in ours.columns]
        assert columns == [n for n in range(10) if hid[n] < len(theirs.columns[n].face_down)]


@pytest.mark.parametrize(
    ("better", "played", "theme", "first"),
    [
        ("a1b", "a1j", "spent_column", "It leaves more empty columns."),
        ("a1c", "a1b", "broken_suit", "It puts more cards together in runs."),
        ("a1b", "e1j deal", "missed_card", "It turns up a card before the deal."),
        ("a1b", "b1d", "missed_card", "It turns up a card."),
        ("g1i", "a1b", "wrong_column", "It turns up a card in a column with fewer"),
        ("h1j deal", "e1j deal", "disorder", "It leaves fewer cards out of order."),
        ("a1j", "f1j", "other", "It has no simple gain"),
    ],
)
def test_the_theme_is_the_weightiest_difference(better, played, theme, first):
    columns = ("2S 2S|5S", "6H", "KS 6S", "7S", "3S 2H", "AS|KH", "AS|9H", "4S JS", "TS")
    start = VisibleTable.of(position(drawn(*columns, stock="AS")))

    reason = compare(start, *(list(map(parse_action, line.split())) for line in (better, played)))

    assert (reason.theme, reason.text.startswith(first)) == (theme, True)
