"""What the upgrade that brought assisted games and new points does to a running site."""

from datetime import timedelta

from django.core.management import call_command

from games.challenges.actions.boards import settle_due
from games.challenges.dailies import todays_dailies
from games.challenges.models import Challenge
from games.standings.actions import add_up_next_daily
from games.standings.models import Placing, Standing
from spider_site.operations.verification import differences
from tests.challenges.test_assisted import play_with_hints, shown
from tests.support import leaderboard
from tests.vectors import WIN_LINE


def catch_up():
    settle_due()
    while add_up_next_daily():
        pass


def test_a_settled_board_keeps_its_order_and_a_live_one_follows_the_rule(
    transactional_db, ada, bob, daily, clock
):
    def play_as_before(challenge):
        Challenge.objects.update(free_hints=None)
        play_with_hints(ada, challenge, WIN_LINE[:6], hints=4)
        play_with_hints(bob, challenge, ["deal", "undo", "d1c"], hints=0)

    play_as_before(daily)
    clock.shift(timedelta(days=1))
    catch_up()
    live = todays_dailies()[0]
    play_as_before(live)
    points = list(Standing.objects.order_by("suits", "period", "points").values_list("points"))
    Standing.objects.filter(suits=0).delete()
    for model in (Placing, Standing):
        model.objects.update(points=100)

    call_command("migrate", "challenges", "0002", verbosity=0)
    call_command("migrate", verbosity=0)
    catch_up()

    assert [row[:4] for row in shown(leaderboard(ada, daily))] == [
        ("ada", 4, 0, False),
        ("bob", 0, 1, False),
    ]
    assert [row[:4] for row in shown(leaderboard(ada, live))] == [
        ("bob", 0, 1, False),
        ("ada", 4, 0, True),
    ]
    assert leaderboard(ada, live)["me"]["rank"] == 2
    assert points == list(
        Standing.objects.order_by("suits", "period", "points").values_list("points")
    )
    assert list(differences()) == []
