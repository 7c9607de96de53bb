"""A player's dailies beside their ladder games, and the chart of their form."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from frontend.figures.trend import Trend, form_trend
from games.engine import SUIT_COUNTS
from games.fairplay.careers import LADDER_SPAN, FormOfDaily, form_before, ladder_duels
from games.fairplay.readings import thresholds
from games.fairplay.signals.form import DailyEvidence, form_of
from games.ladder.models import Rating

DAILIES_CHARTED = 200
FEWEST_CHARTED = 5


class MasterBeaten(NamedTuple):
    beaten: int
    games: int


class FormRow(NamedTuple):
    suits: int
    shares: tuple[MasterBeaten | None, MasterBeaten | None]  # in dailies, and on the ladder
    rating: Rating | None


@dataclass(frozen=True)
class FormSheet:
    rows: list[FormRow]
    trend: Trend | None
    charted: list[FormOfDaily]
    days: int = LADDER_SPAN.days


def form_sheet(player: User, case_pk: int) -> FormSheet:
    """Of settled dailies and ended ladder games, so it tells nothing of a sealed deal."""
    now, dailies = timezone.now(), form_before(player, case_pk)
    since = now.date() - LADDER_SPAN
    ratings = {rating.suits: rating for rating in player.ratings.all()}
    rows = []
    for suits in SUIT_COUNTS:
        daily = [d.evidence > 0 for d in dailies if d.suits == suits and d.day >= since]
        ladder = [duel.beat_master for duel in ladder_duels(player.pk, suits, now)]
        if daily or ladder:
            rows.append(FormRow(suits, (_share(daily), _share(ladder)), ratings.get(suits)))
    charted = dailies[-DAILIES_CHARTED:]
    by_game = form_of([DailyEvidence(d.suits, d.evidence) for d in dailies]).by_game[
        -len(charted) - 1 :
    ]
    trend = form_trend(by_game, thresholds()) if len(charted) >= FEWEST_CHARTED else None
    return FormSheet(rows, trend, charted)


def _share(beat_master: list[bool]) -> MasterBeaten | None:
    return MasterBeaten(sum(beat_master), len(beat_master)) if beat_master else None
