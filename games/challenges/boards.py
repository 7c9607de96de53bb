"""A challenge's leaderboards."""

from dataclasses import dataclass
from typing import cast

from django.db.models import Count, Q, QuerySet, Sum, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from games.challenges.buckets import buckets_above, entries_alike
from games.challenges.divisions import BoardName, Division
from games.challenges.groups import EVERYONE, PlayerGroup
from games.challenges.models import RANKING, Challenge, Entry
from games.challenges.rankings import Ranking, Row, better_than
from games.engine import Rules
from games.results.outcomes import Outcome, merit

# No username can hold brackets.
DELETED_PLAYER = "[deleted]"

_RESULT = ("won", "runs", "hidden", "score", "moves", "seconds", "hints", "undos_used", "division")
MEDALS = 3


@dataclass(frozen=True)
class Board(Ranking):
    challenge: Challenge
    name: BoardName = BoardName.OVERALL
    among: PlayerGroup = EVERYONE

    @property
    def edition(self) -> dict[str, object]:
        """It was read with the challenge, so the rows are never older than it."""
        rematch = self.challenge.rematch
        return {
            "version": self.challenge.version + self.among.version,
            "settled": self.challenge.is_settled,
            "rematch": rematch.public_id if rematch else None,
            "house": self.challenge.house,
        }

    def rows(self, first_rank: int, count: int) -> list[Row]:
        # Skipping is done on the index alone, and only the rows that are kept get their names.
        chosen = self.entries().order_by(*RANKING)[first_rank - 1 :][:count].values("pk")
        found = Entry.objects.filter(pk__in=chosen).order_by(*RANKING)
        named = found.values_list("player__username", "result__game__public_id", *_RESULT)
        return [self._row(rank, *values) for rank, values in enumerate(named, first_rank)]

    def row_of(self, user: User) -> Row | None:
        entry = self.entries().filter(player=user).select_related("result__game").first()
        if entry is None:
            return None
        result = [getattr(entry, field) for field in _RESULT]
        return self._row(self.rank_of(entry), user.username, entry.result.game.public_id, *result)

    def rank_of(self, entry: Entry) -> int:
        ahead = self.entries().filter(better_than(entry, RANKING))
        if not self.among.is_everyone:
            return ahead.count() + 1
        return self._counted(buckets_above(entry)) + ahead.filter(entries_alike(entry)).count() + 1

    def count(self) -> int:
        return self._counted(Q()) if self.among.is_everyone else self.entries().count()

    def entries(self) -> QuerySet[Entry]:
        return self.among.narrow(Entry.objects.on_board(self.name).filter(challenge=self.challenge))

    def progressed(self, runs: int, hidden: int) -> bool:
        return runs > 0 or hidden < Rules(self.challenge.deal.rules).face_down

    def _row(self, rank: int, username: str | None, game: str, *values: int) -> Row:
        result = dict(zip(_RESULT, values, strict=True))
        result["assisted"] = Division(result.pop("division")).assisted
        result["merit"] = merit(cast(Outcome, result))
        progressed = self.progressed(result["runs"], result["hidden"])
        medal = rank <= MEDALS and progressed and not result["assisted"]
        name = username or DELETED_PLAYER
        return {"rank": rank, "username": name, "game": game, **result, "medal": medal}

    def _counted(self, which: Q) -> int:
        buckets = self.challenge.buckets.filter(self.name.holds, which)
        return int(buckets.aggregate(total=Sum("count", default=0))["total"])


@dataclass
class BoardLeader:
    leader: str
    field: int
    my_rank: int | None = None


def leads_in(challenges: list[Challenge], user: User) -> dict[int, BoardLeader]:
    """The top of several small boards in one query, by challenge. An empty board has none."""
    rows = (
        Entry.objects.on_board()
        .filter(challenge__in=challenges)
        .annotate(
            rank=Window(RowNumber(), partition_by="challenge", order_by=RANKING),
            field=Window(Count("pk"), partition_by="challenge"),
        )
        .filter(Q(rank=1) | Q(player=user))
        .order_by("rank")
        .values_list("challenge", "player", "player__username", "rank", "field")
    )
    leads: dict[int, BoardLeader] = {}
    for challenge, player, username, rank, field in rows:
        lead = leads.setdefault(challenge, BoardLeader(username or DELETED_PLAYER, field))
        if player == user.pk:
            lead.my_rank = rank
    return leads
