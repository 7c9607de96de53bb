"""Who leads several challenges, and where one player stands in each."""

from dataclasses import dataclass

from django.db.models import Count, Q, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from games.challenges.boards import DELETED_PLAYER
from games.challenges.models import ON_THE_BOARD, RANKING, Challenge, Entry


@dataclass
class Lead:
    leader: str
    field: int
    my_rank: int | None = None


def leads_in(challenges: list[Challenge], user: User) -> dict[int, Lead]:
    """By challenge id, in one query. An empty board has none."""
    rows = (
        Entry.objects.filter(ON_THE_BOARD, challenge__in=challenges)
        .annotate(
            rank=Window(RowNumber(), partition_by="challenge", order_by=RANKING),
            field=Window(Count("pk"), partition_by="challenge"),
        )
        .filter(Q(rank=1) | Q(player=user))
        .order_by("rank")
        .values_list("challenge", "player", "player__username", "rank", "field")
    )
    leads: dict[int, Lead] = {}
    for challenge, player, username, rank, field in rows:
        lead = leads.setdefault(challenge, Lead(username or DELETED_PLAYER, field))
        if player == user.pk:
            lead.my_rank = rank
    return leads
