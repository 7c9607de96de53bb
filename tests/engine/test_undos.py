from games.engine import parse_action
from games.engine.undos import unwind_undos


def test_each_undo_takes_back_the_latest_action_that_still_stands():
    actions = map(parse_action, ["a1b", "deal", "c1d", "undo", "undo", "e1f", "undo", "deal"])

    kept, undone = unwind_undos(actions)

    assert kept == [0, 7]
    assert undone == {3: 2, 4: 1, 6: 5}
