import pytest

from games.engine import Command
from games.fairplay.signals.summaries import Summaries
from games.fairplay.signals.summary import summarise
from games.fairplay.signals.thresholds import Thresholds
from games.fairplay.signals.too_good import too_good
from tests.fairplay.lines import line, log_of


def game(length, won=True, undos=0, hinted=0):
    own = list(range(length - hinted))
    result = {"won": won, "actions": length, "length": length, "exploring_undos": undos}
    return {**result, "tables": own, "seqs": own, "times": own}


LOSERS = [game(60, won=False)] * 10


def read(suspect, others=LOSERS, par=80):
    games = dict(enumerate([suspect, *others]))
    return too_good(0, Summaries(games, dict.fromkeys(games, 0)).indexed(), par, Thresholds())


def test_a_win_near_par_fires():
    reading = read(game(91))
    assert (reading.fired, reading.value) == (True, 91)
    assert "needed 80" in reading.sentence
    assert not read(game(93)).fired


def test_a_win_far_ahead_of_the_other_winners_fires_without_par():
    assert "typical winner needed 200" in read(game(130), [game(200)] * 10, par=None).sentence
    assert not read(game(150), [game(200)] * 10, par=None).fired
    assert not read(game(130), [game(200)] * 3 + LOSERS, par=None).fired


@pytest.mark.parametrize(
    "suspect",
    [game(80, won=False), game(80, undos=10), game(80, hinted=50)],
    ids=["lost", "explored", "followed hints"],
)
def test_a_short_game_can_have_an_innocent_reason(suspect):
    assert not read(suspect).fired


def test_it_needs_a_field():
    assert not read(game(80), LOSERS[:9]).fired


def test_a_par_that_half_the_field_matches_is_no_measure():
    assert not read(game(110), [game(108)] * 6 + LOSERS[:4], par=105).fired


def test_peeking_at_the_stock_is_not_exploring_and_does_not_lengthen_the_line():
    summary = summarise(log_of([*[Command.DEAL] * 5, *[Command.UNDO] * 5, *line(0)]))
    assert (summary["exploring_undos"], summary["length"]) == (0, len(line(0)))


def test_taking_back_a_move_explores_only_while_it_shows_something_new():
    seq = next(played.seq for played in log_of(line(0)).replay() if played.showed)
    tried_thrice = [*line(0)[:seq], *[line(0)[seq], Command.UNDO] * 3]
    assert summarise(log_of(tried_thrice))["exploring_undos"] == 1
