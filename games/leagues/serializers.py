"""Leagues as the API writes them."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from rest_framework import serializers

from accounts import signup
from games.challenges.serializers import BoardPageQuerySerializer, HouseSerializer, RowSerializer
from games.engine import SUIT_COUNTS
from games.leagues.access import signup_deadline
from games.leagues.models import SEASONS, League
from games.standings.serializers import DateQuerySerializer, StandingRowSerializer
from plumbing.addresses import public_url
from plumbing.api import TextField
from plumbing.paging import ListingSerializer, PageQuerySerializer
from plumbing.titles import TitleField

_OWNERS = "Null for all but the owner."


class LeagueNameSerializer(serializers.Serializer[Any]):
    name = TitleField()


class NewLeagueSerializer(LeagueNameSerializer):
    suits = serializers.ListField(
        child=serializers.ChoiceField(SUIT_COUNTS),
        allow_empty=False,
        max_length=len(SUIT_COUNTS),
        default=list(SUIT_COUNTS),
        help_text="The suit counts whose dailies count.",
    )
    season = serializers.ChoiceField(SEASONS, default=SEASONS[0])


class JoinSerializer(serializers.Serializer[Any]):
    invite = TextField(help_text="The code that ends the league's link.")


class MemberSerializer(serializers.Serializer[Any]):
    username = TextField(max_length=200)


class LeagueSerializer(serializers.Serializer[League]):
    """Needs the `request` in its context."""

    id = serializers.CharField(source="public_id")
    name = serializers.CharField()
    suits = serializers.ListField(child=serializers.ChoiceField(SUIT_COUNTS))
    season = serializers.ChoiceField(SEASONS)
    started_on = serializers.DateField()
    owner = serializers.CharField(source="owner.username")
    invite = serializers.SerializerMethodField(help_text=f"For `leagues/join/`. {_OWNERS}")
    link = serializers.SerializerMethodField(help_text=f"The page that joins it. {_OWNERS}")
    feed = serializers.SerializerMethodField(help_text=f"Its secret Atom feed. {_OWNERS}")
    signup_until = serializers.SerializerMethodField(
        help_text=f"Where sign-up is by invite, until when the link is one, if it is. {_OWNERS}"
    )

    def get_signup_until(self, league: League) -> datetime | None:
        return signup_deadline(league) if self._is_owner(league) and signup.needs_invite() else None

    def get_invite(self, league: League) -> str | None:
        return league.invite if self._is_owner(league) else None

    def get_link(self, league: League) -> str | None:
        return self._address(league, "join-league", league.invite)

    def get_feed(self, league: League) -> str | None:
        return self._address(league, "league-feed", league.feed_key)

    def _address(self, league: League, route: str, secret: str) -> str | None:
        path = reverse(route, args=[secret])
        return public_url(self.context["request"], path) if self._is_owner(league) else None

    def _is_owner(self, league: League) -> bool:
        return bool(league.owner == self.context["request"].user)


class LeagueListSerializer(ListingSerializer):
    results = LeagueSerializer(many=True)


class TableQuerySerializer(DateQuerySerializer, PageQuerySerializer):
    pass


class LeagueTableSerializer(ListingSerializer):
    starts = serializers.DateField()
    ends = serializers.DateField()
    finished = serializers.BooleanField(help_text="Its last daily has settled.")
    champion = serializers.CharField(allow_null=True, help_text="Of a finished season.")
    total = serializers.IntegerField()
    entries = StandingRowSerializer(many=True)
    me = StandingRowSerializer(allow_null=True, help_text="Null for a season before I joined.")


class CircleQuerySerializer(BoardPageQuerySerializer):
    league = serializers.CharField(required=False, help_text="Rank only this league's members.")

    def validate(self, query: dict[str, Any]) -> dict[str, Any]:
        if query["following"] and "league" in query:
            raise serializers.ValidationError({"league": "Give this or `following`, not both."})
        return query


class LeaguePlaceSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="league.public_id")
    name = serializers.CharField(source="league.name")
    rank = serializers.IntegerField()
    total = serializers.IntegerField(help_text="Members with a result.")


class PlaceSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    total = serializers.IntegerField(help_text="With this game.")
    final = serializers.BooleanField(help_text="The challenge has settled.")
    assisted = serializers.BooleanField()
    progressed = serializers.BooleanField(help_text="It turned a card or completed a run.")
    ahead = RowSerializer(allow_null=True, help_text="The row just above.")
    house = HouseSerializer(many=True)
    leagues = LeaguePlaceSerializer(many=True, help_text="For my own game in a daily.")
