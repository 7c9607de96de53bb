"""No game starts, and none is left unfinished, around the moment that a challenge shuts."""

from datetime import timedelta

import pytest

from games.challenges.actions import boards
from games.challenges.actions.entering import enter
from games.challenges.errors import Closed
from games.challenges.models import Challenge
from games.play.models import Game


def test_a_request_that_read_the_challenge_before_it_settled_starts_no_game(ada, daily, clock):
    opened = daily.opens_at + timedelta(hours=12)
    clock.move_to(daily.settles_at)
    boards.settle_due()
    # A web machine whose clock is behind, holding the row as it was.
    clock.move_to(opened)

    with pytest.raises(Closed):
        enter(daily, ada.user)
    assert not Game.objects.exists()


def test_an_entry_stored_while_settling_runs_keeps_the_deal_sealed(
    ada, bob, daily, clock, monkeypatch
):
    enter(daily, ada.user)
    expire = boards.expire

    def expire_as_bob_arrives(game_pk):
        expire(game_pk)
        clock.move_to(daily.opens_at)
        enter(daily, bob.user)
        clock.move_to(daily.settles_at)

    clock.move_to(daily.settles_at)
    with monkeypatch.context() as patch:
        patch.setattr(boards, "expire", expire_as_bob_arrives)
        boards.settle_due()
    assert Challenge.objects.get(pk=daily.pk).deal.sealed

    boards.settle_due()
    assert Challenge.objects.get(pk=daily.pk).is_settled
    assert not daily.entries.filter(ended_at=None).exists()
