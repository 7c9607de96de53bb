"""The ladder's page, and the way into its games. Only a POST deals one."""

from math import inf
from typing import NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.authentication import account_or_none
from accounts.models import User
from frontend.views import guards
from frontend.views.glance import rows_to_show
from frontend.views.terms import start_on_terms
from frontend.views.viewed_challenges import DIFFICULTIES, own_board
from games.api.base import validated
from games.api.ladder import LadderQuerySerializer
from games.api.limits import NEW_GAMES
from games.challenges.divisions import BoardName
from games.challenges.groups import EVERYONE, followed_by
from games.challenges.rankings import Row
from games.coach.levels import Level
from games.engine import Status
from games.ladder.actions.starting import start_ladder_game
from games.ladder.models import LadderGame, Rating
from games.ladder.rankings import Ladder
from games.ladder.scale import FIRST_RATING, HOUSE_RATINGS
from games.play.models import Game
from plumbing.addresses import address_of

TERMS = "frontend/ladder/start.html"
# The next game may be started from a page that was open before the last one expired.
EXPIRY_TOLD_FOR_GAMES = 3


class LadderStatus(NamedTuple):
    """One suit count of the ladder, as one visitor finds it."""

    suits: int
    rating: Rating | None
    game: Game | None  # under way
    expired: LadderGame | None


def _statuses_for(user: User | None) -> list[LadderStatus]:
    ratings = {rating.suits: rating for rating in user.ratings.all()} if user else {}
    games, expired = _ladder_games_under_way(user), expired_ladder_games(user)
    return [
        LadderStatus(suits, ratings.get(suits), games.get(suits), expired.get(suits))
        for suits in DIFFICULTIES
    ]


@guards.page
def ladder(request: HttpRequest) -> HttpResponse:
    """Takes the API's query. A bad one is ignored, with the reason."""
    asked = LadderQuerySerializer(data=request.GET)
    given = request.GET if asked.is_valid() else QueryDict()
    query, user = validated(LadderQuerySerializer, given), account_or_none(request)
    if query["following"] and not user:
        return redirect_to_login(request.get_full_path())
    among = followed_by(user) if user and query["following"] else EVERYONE
    board = query["board"] if given.get("board") else own_board(user)
    ranking = Ladder(query["suits"], board == BoardName.BOTS, among)
    shown, statuses = rows_to_show(request, ranking), _statuses_for(user)
    levels = HOUSE_RATINGS[ranking.suits]
    if "page" not in request.GET:
        mine = next(status.rating for status in statuses if status.suits == ranking.suits)
        unbeaten = [level for level in levels if not mine or levels[level] >= mine.value]
        levels = {level: levels[level] for level in unbeaten[:1]}
    elif shown["page"].number > 1:
        levels = {}
    context = {
        **shown,
        "rows": _with_house(shown["rows"], levels),
        "statuses": statuses,
        "has_played": any(status.rating or status.game or status.expired for status in statuses),
        "table": ranking,
        "following": query["following"],
        "query": given,
        "errors": asked.errors,
        "boards": [BoardName.BOTS] if ranking.bots or Ladder(ranking.suits, True).is_tried else [],
        "first_rating": FIRST_RATING,
    }
    return render(
        request, "frontend/ladder/page.html", context, status=400 if asked.errors else 200
    )


@guards.form_page
def play(request: HttpRequest, suits: int) -> HttpResponse:
    if suits not in DIFFICULTIES:
        raise Http404
    if game := _ladder_games_under_way(account_or_none(request)).get(suits):
        if request.method == "POST":
            return redirect("table", game.public_id)
        # The browser's Back button comes here from the table.
        return redirect(reverse("ladder", query={"suits": suits}))
    context = {"suits": suits, "difficulty": DIFFICULTIES[suits], "first_rating": FIRST_RATING}
    return start_on_terms(request, TERMS, context, lambda user: _start(request, user, suits))


def _start(request: HttpRequest, user: User, suits: int) -> HttpResponse:
    NEW_GAMES.spend(request)
    game, _ = start_ladder_game(user, suits, address_of(request))
    return redirect("table", game.public_id)


def _ladder_games_under_way(user: User | None) -> dict[int, Game]:
    if user is None:
        return {}
    unfinished = LadderGame.objects.of(user).unfinished().select_related("result__game__deal")
    return {
        each.deal.suits: each.result.game for each in unfinished if not each.result.game.is_over
    }


def expired_ladder_games(user: User | None) -> dict[int, LadderGame]:
    """In each suit count, the latest of their last few games that they did not end themselves."""
    expired = {}
    for suits in DIFFICULTIES if user else ():
        games = LadderGame.objects.of(user, suits).select_related("result__game__deal")
        for each in reversed(games.order_by("-pk")[:EXPIRY_TOLD_FOR_GAMES]):
            if each.result.game.status is Status.EXPIRED:
                expired[suits] = each
    return expired


def _with_house(rows: list[Row], levels: dict[Level, int]) -> list[Row]:
    """Each level goes above the first player that it outranks. A tie goes to the person."""
    merged = list(rows)
    for level, rating in levels.items():
        weaker = (n for n, row in enumerate(merged) if row.get("rating", inf) < rating)
        merged.insert(next(weaker, len(merged)), {"level": level, "rating": rating})
    return merged
