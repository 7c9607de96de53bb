"""A league's Atom feed, for a chat tool. Its secret address stands in for a log-in."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.views import guards
from games.challenges.access import opened_challenges
from games.challenges.dailies import today
from games.challenges.groups import PlayerGroup
from games.challenges.models import Entry
from games.leagues import sharing
from games.leagues.access import league_feeding
from games.leagues.models import League
from games.leagues.table import SeasonTable, latest_championships
from plumbing.addresses import public_url
from plumbing.bidi import isolate
from plumbing.lanes import LaneName, in_lane

DAYS = 7
CHAMPIONS = 2


class FeedItem(NamedTuple):
    at: datetime
    key: str
    day: date
    title: str
    lines: list[str]


@in_lane(LaneName.HEAVY)
@login_not_required
@guards.page
def feed(request: HttpRequest, feed_key: str) -> HttpResponse:
    league = league_feeding(feed_key)
    link = public_url(request, reverse("league", args=[league.public_id]))
    own = public_url(request, request.path)
    atom = Atom1Feed(league.name, link, "", author_name=settings.SPIDER_SITE_NAME, feed_url=own)
    for news in sorted([*_days(league), *_champions(league)], reverse=True):
        atom.add_item(
            news.title,
            f"{link}?date={news.day}",
            linebreaks("\n".join(news.lines), autoescape=True),
            # Nothing of the secret or the wording, so that a change to either repeats nothing.
            unique_id=f"urn:spider:league:{league.public_id}:{news.key}:{news.day}",
            pubdate=news.at,
            updateddate=news.at,
        )
    return HttpResponse(atom.writeString("utf-8"), atom.content_type)


def _days(league: League) -> Iterator[FeedItem]:
    """Those that are final, and on which a member played."""
    since = max(league.started_on, today() - timedelta(days=DAYS))
    recent = opened_challenges().filter(date__gte=since, suits__in=league.suits)
    for day, of_day in groupby(recent.order_by("date", "suits"), key=attrgetter("date")):
        dailies = list(of_day)
        members = PlayerGroup(league.memberships.at_close_of(day).values("player"))
        if all(daily.is_settled for daily in dailies):
            at, lines = dailies[0].settles_at, sharing.day_lines(members, dailies)
            judged = members.narrow(Entry.objects.filter(challenge__in=dailies, judged_at__gt=at))
            corrected_at = judged.aggregate(last=Max("judged_at"))["last"]
            if lines or corrected_at:
                lines = lines or [_("No result of this day counts.")]
                item = FeedItem(at, "day", day, sharing.day_title(league, day), lines)
                yield _corrected(item, corrected_at)


def _champions(league: League) -> Iterator[FeedItem]:
    for won in latest_championships(league, CHAMPIONS):
        table = SeasonTable(league, won.starts)
        at = opened_challenges().filter(date__lte=won.ends).latest("date").settles_at
        title = ngettext("%(names)s is champion", "%(names)s are champions", len(won.usernames))
        names = get_text_list(list(map(isolate, won.usernames)), _("and"))
        headline = f"{title % {'names': names}} · {sharing.season_title(table)}"
        # A second later, so that a reader shows it after the last day's result.
        at += timedelta(seconds=1)
        item = FeedItem(
            at, f"champion-{won.stays[0]}", won.starts, headline, sharing.season_lines(table)
        )
        yield _corrected(item, won.corrected_at)


def _corrected(item: FeedItem, at: datetime | None) -> FeedItem:
    """A chat tool shows only what has both a new id and a later date."""
    if at is None:
        return item
    key = f"{item.key}-{at.timestamp():.0f}"
    return item._replace(at=at, key=key, title=_("%(title)s (corrected)") % {"title": item.title})
