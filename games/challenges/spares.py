"""The stock of sealed deals that challenges draw from."""

import secrets

from django.db import transaction
from django.db.models import QuerySet

from games.challenges.errors import NotReady
from games.challenges.models import SpareDeal
from games.engine import SUIT_COUNTS, Rules
from games.play.actions import create_deal
from games.play.models import Deal

SPARES_PER_SUIT_COUNT = 7


def _spares(rules: Rules, suits: int) -> QuerySet[SpareDeal]:
    return SpareDeal.objects.filter(deal__rules=rules.value, deal__suits=suits)


def restock() -> None:
    for suits in SUIT_COUNTS:
        for _ in range(SPARES_PER_SUIT_COUNT - _spares(Rules.CLASSIC, suits).count()):
            add_spare(Rules.CLASSIC, suits, secrets.token_hex(32))


@transaction.atomic
def add_spare(rules: Rules, suits: int, seed: str) -> None:
    SpareDeal.objects.create(deal=create_deal(rules, suits, seed, sealed=True))


def draw(rules: Rules, suits: int) -> Deal:
    """Take the oldest spare. Rolling back the caller's transaction puts it back."""
    spare = _spares(rules, suits).select_for_update(of=["self"]).order_by("pk").first()
    if spare is None:
        raise NotReady
    deal = spare.deal
    spare.delete()
    return deal
