import secrets

from django.contrib.auth.models import User
from django.core.management import call_command
from rest_framework.authtoken.models import Token

from benchmarks.service.baseline.models import Game
from tests.harness.players import Seat


def prepare() -> None:
    call_command("migrate", run_syncdb=True, verbosity=0)


def seat(count: int) -> list[Seat]:
    users = [User.objects.create(username=secrets.token_hex(6)) for _ in range(count)]
    return [
        Seat(Token.objects.create(user=user).key, str(Game.objects.create(player_id=user.pk).pk), 0)
        for user in users
    ]
