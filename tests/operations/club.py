"""A small site with some of everything in it, made by the site's own actions."""

import json
from datetime import timedelta
from unittest.mock import patch

import time_machine
from django.apps import apps
from django.utils import timezone

from accounts.models import Token, User
from games.challenges.actions.entering import enter
from games.challenges.dailies import todays_dailies
from games.engine import Rules, parse_action
from games.fairplay.actions import judging
from games.fairplay.actions.reviewers import appoint
from games.fairplay.models import Verdict
from games.ladder.actions.starting import start_ladder_game
from games.play.actions import playing, starting
from games.play.actions.starting import play_on
from games.play.players import Player
from games.profiles.actions import delete_account
from games.results.actions import house
from games.results.outcomes import outcome_of
from games.reviews.models import Review
from tests.fairplay.support import catch_up
from tests.ladder.support import rate_all
from tests.stock import stock, win

LINE = win(1)["actions"].split()
# Everything that COPY's text format, or a careless quote, would trip on.
NOTE = 'It\'s "odd":\ttab\nline \\N \\. 蜘蛛 🕷'


def fill():
    """Prints ada's token, for a test in another process."""
    stock(count=4)
    ada, bob, cy, dee, rita, gone = (
        User.objects.create_user(name) for name in ("ada", "bob", "cy", "dee", "rita", "gone")
    )
    with time_machine.travel(timezone.now() - timedelta(days=2)):
        daily = todays_dailies()[0]
        _play(ada, daily, LINE)
        resigned = _play(bob, daily, [LINE[0], "undo", LINE[0]])
        playing.take_hint(Player(bob), resigned.public_id)
        playing.resign(Player(bob), resigned.public_id)
        for user in (cy, dee, gone):
            _play(user, daily, ["deal"])
    for user in (ada, gone):
        playing.resign(Player(user), start_ladder_game(user, 1)[0].public_id)
    start_ladder_game(ada, 2)
    with patch.object(house, "play_levels", _house_games):
        rate_all()
    catch_up()

    appoint(rita)
    judging.judge(judging.open_case(cy), rita, Verdict.Kind.BAR, NOTE)
    case, games = judging.open_case(dee), dee.results.values_list("pk", flat=True)
    judging.reverse(judging.judge(case, rita, Verdict.Kind.DISQUALIFY, NOTE, games), rita, NOTE)
    delete_account(gone)
    catch_up()

    now = timezone.now()
    times = {"asked_at": now, "finished_at": now}
    Review.objects.create(game=resigned, last_winnable=3, line=" ".join(LINE[1:]), **times)
    _play(ada, todays_dailies()[0], LINE[:2])
    play_on(Player(guest="a-guest"), ada.games.get(stored_status="won"), 5)
    starting.start_practice(Player(bob), Rules.BICYCLE, 4)

    print(json.dumps(Token.objects.issue(ada)))


def rows_of(site):
    return json.loads(site.shell(f"from {__name__} import print_rows; print_rows()"))


def print_rows():
    """Every row as the site reads it, to the microsecond."""
    models = apps.get_models(include_auto_created=True)
    rows = {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in models}
    print(json.dumps(rows, default=repr))


def _house_games(deal):
    """One level that makes no move, so that no process waits for the coach."""
    return [{"level": "club", "secret_line": "", **outcome_of(deal.secret_record.start())}]


def _play(user, challenge, line):
    game, _ = enter(challenge, user)
    for seq, action in enumerate(line):
        playing.act(Player(user), game.public_id, seq, parse_action(action))
    return game
