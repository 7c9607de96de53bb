"""Which members have yet to play a daily, and which are playing it."""

from typing import NamedTuple

from games.challenges.models import Challenge, Entry
from games.leagues.models import League
from games.leagues.totals import Member


class Attendance(NamedTuple):
    """Usernames, in the order they joined."""

    playing: list[str | None]
    awaited: list[str | None]


def attendance_at(
    dailies: list[Challenge], league: League, members: list[Member]
) -> list[Attendance]:
    entries = league.members.narrow(Entry.objects.filter(challenge__in=dailies))
    started = set(entries.values_list("challenge", "player"))
    playing = set(entries.filter(ended_at=None).values_list("challenge", "player"))
    return [
        Attendance(
            [member.username for member in members if (daily.pk, member.player) in playing],
            [member.username for member in members if (daily.pk, member.player) not in started],
        )
        for daily in dailies
    ]
