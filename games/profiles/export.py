"""What a player gave the site and did on it, as plain data."""

from collections import defaultdict
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.table_settings import with_defaults
from games.challenges.models import Challenge
from games.fairplay.access import decisions_about
from games.fairplay.models import Appeal
from games.fairplay.serializers import DecisionSerializer
from games.play import vault
from games.play.models import Game
from games.play.players import Player
from games.play.serializers import describe
from plumbing.limits import Limit

FORMAT = 1
EXPORTS = Limit("exports", per_account=20, per_address=0, seconds=60 * 60)
EXPORT_NAME = "spider-export.json"


def export_of(user: User) -> dict[str, Any]:
    player = Player(user)
    all_moves, all_hints = vault.own_logs(player)
    moves = _by_game(all_moves, "seq", "action", "at", "think_ms", "input")
    hints = _by_game(all_hints, "seq", "action")
    games = user.games.select_related("deal", "entry__challenge").order_by("started_at")
    hosted = Challenge.objects.filter(host=user).order_by("opens_at")
    addresses = EmailAddress.objects.filter(user=user)
    return {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": {
            "username": user.username,
            "email": user.email,
            "email_addresses": list(addresses.values("email", "verified")),
            "has_second_factor": is_mfa_enabled(user),
            "joined_at": user.date_joined,
            "last_login_at": user.last_login,
            "bot": user.bot,
        },
        "settings": with_defaults(user.settings),
        "following": list(user.follows.values_list("followed__username", flat=True)),
        "tokens": list(user.tokens.values("name", "created_at")),
        "challenges_made": list(hosted.values_list("public_id", flat=True)),
        # The signals about a player are left out: they would teach a cheat what to hide.
        "decisions": [DecisionSerializer(verdict).data for verdict in decisions_about(user)],
        "appeals": list(Appeal.objects.filter(verdict__player=user).values("text", "at")),
        "reports_made": list(user.reports.values("reason", "comment", "at")),
        "games": [_game(game, player, moves[game.pk], hints[game.pk]) for game in games],
    }


def _game(game: Game, player: Player, moves: list[Any], hints: list[Any]) -> dict[str, Any]:
    entry = getattr(game, "entry", None)
    return {
        **describe(game, player),
        "cards": vault.public_cards(game.deal),
        "challenge": entry and entry.challenge.public_id,
        "actions": " ".join(move["action"] for move in moves),
        "moves": moves,
        "hints_taken": hints,
    }


def _by_game(rows: QuerySet[Any], *fields: str) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows.order_by("game", "seq").values("game", *fields).iterator():
        grouped[row.pop("game")].append(row)
    return grouped
