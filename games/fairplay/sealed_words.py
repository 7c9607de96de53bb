"""A report or an appeal may name cards, whatever it is about. Reviewers play too, so they wait."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Q, QuerySet

from games.fairplay.models import Report
from games.results.models import Result


def sealed_games(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.filter(game__deal__sealed=True).select_related("game")


def words_sealed_until(sealed: Iterable[Result], written_at: datetime) -> datetime | None:
    """When the last of these games that had begun by then must end. None if there is none."""
    games = (result.game for result in sealed if result.game.started_at <= written_at)
    return max(filter(None, (game.ends_at for game in games)), default=None)


def reports_sealed_until(reports: Sequence[Report]) -> list[datetime | None]:
    """Each waits for its writer's games, and for the one that it is about."""
    writers, about = (
        {getattr(each, key) for each in reports} for key in ("reporter_id", "result_id")
    )
    sealed = list(sealed_games(Result.objects.filter(Q(player__in=writers) | Q(pk__in=about))))
    return [
        words_sealed_until(
            (r for r in sealed if r.player_id == report.reporter_id or r.pk == report.result_id),
            report.at,
        )
        for report in reports
    ]
