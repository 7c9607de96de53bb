"""The weeks and months of which a player is champion, and whether a verdict would change that."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from django.db.models import Exists, OuterRef, Q

from games.challenges.divisions import BoardName, Division
from games.challenges.models import Challenge, Entry
from games.standings.champions import first_open_day
from games.standings.models import ALL_SUITS, POINT_BOARDS, Standing
from games.standings.periods import Period
from games.standings.placings import placings_of


def titles_of(theirs: Q) -> list[Standing]:
    """`theirs` picks out a player's standings. The widest tables and latest come first."""
    table = {name: OuterRef(name) for name in ("suits", "board", "period", "starts")}
    level = Q(points=OuterRef("points"))
    better = Q(points__gt=OuterRef("points")) | level & Q(wins__gt=OuterRef("wins"))
    better |= level & Q(wins=OuterRef("wins"), players_ahead__lt=OuterRef("players_ahead"))
    tops = Standing.objects.filter(theirs, points__gt=0).exclude(period=Period.ALL.value)
    tops = tops.exclude(Exists(Standing.objects.filter(better, **table)))
    open_from = first_open_day()
    in_order = tops.order_by("suits", "board", "-starts")
    return [top for top in in_order if Period(top.period).around(top.starts)[1] < open_from]


def titles_kept(titles: list[Standing], theirs: Q, forfeiting: Collection[int]) -> list[Standing]:
    """If these results of theirs were forfeited."""
    placings = cache(lambda daily: placings_of(daily, forfeiting))

    def is_kept(title: Standing) -> bool:
        dailies = Challenge.objects.filter(date__range=Period(title.period).around(title.starts))
        dailies = dailies if title.suits == ALL_SUITS else dailies.filter(suits=title.suits)
        entries = Entry.objects.on_board(BoardName(title.board)).filter(challenge__in=dailies)
        played = entries.filter(theirs).values_list("result", flat=True)
        # Most are plain, and need no sums.
        if len(gone := {result in forfeiting for result in played}) < 2:
            return True not in gone
        placed = {entry: each for daily in dailies for entry, each in placings(daily).items()}
        totals: dict[object, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
        rows = entries.values_list("pk", "won", "division", "player", "deleted_player")
        for entry, won, division, *owner in rows:
            if placing := placed.get(entry):
                points, wins, ahead = totals[tuple(owner)]
                totals[tuple(owner)] = (
                    points + getattr(placing, POINT_BOARDS[BoardName(title.board)]),
                    wins + (won and division == Division.PEOPLE),
                    ahead - (placing.rank - 1 if placing.points else 0),
                )
        own = totals[title.player_id, title.deleted_player_id]
        return own[0] > 0 and own == max(totals.values())

    return list(filter(is_kept, titles))
