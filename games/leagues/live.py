"""A league's board on the socket of its challenge."""

from dataclasses import dataclass
from typing import Self

from django.http import QueryDict

from games.challenges.boards import Board
from games.challenges.live.consumer import BoardConsumer
from games.challenges.live.subjects import Frame, LiveBoard
from games.challenges.models import Challenge
from games.leagues.access import find_league
from games.leagues.models import League


def topic_of(league_pk: int) -> str:
    return f"league {league_pk}"


@dataclass(frozen=True)
class LiveLeagueBoard(LiveBoard):
    """It follows its league and not its challenge, so a stranger's result costs it nothing."""

    league: int

    @property
    def topic(self) -> str:
        return topic_of(self.league)

    @classmethod
    def versions(cls, boards: list[Self]) -> dict[Self, int]:
        leagues = League.objects.filter(pk__in={board.league for board in boards})
        challenges = Challenge.objects.filter(pk__in={board.challenge for board in boards})
        versions = dict(leagues.values_list("pk", "version"))
        stages = {each.pk: _stage(each) for each in challenges.only("settled_at", "house")}
        return {
            board: versions[board.league] + stages[board.challenge]
            for board in boards
            if board.league in versions and board.challenge in stages
        }

    def read(self) -> Frame | None:
        league, challenge = League.objects.filter(pk=self.league).first(), self.read_challenge()
        if not (league and challenge):
            return None
        members = frozenset(league.memberships.current().values_list("player", flat=True))
        board = Board(challenge, self.name, league.circle)
        return Frame.of(board, league.version + _stage(challenge), members)


def _stage(challenge: Challenge) -> int:
    """Counts what changes a league's board without touching the league."""
    return challenge.is_settled + bool(challenge.house)


class LeagueBoardConsumer(BoardConsumer):
    """Takes `?league` too."""

    def find(self, challenge_id: str, query: QueryDict) -> LiveBoard:
        board = super().find(challenge_id, query)
        if "league" not in query:
            return board
        league = find_league(self.account(), query.get("league", ""))
        return LiveLeagueBoard(board.challenge, board.name, league.pk)
