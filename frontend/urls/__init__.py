from django.urls import include, path

from frontend.views import challenges, guide, manifest, practice, replay, statistics, table
from frontend.views.decisions import appeal, decisions
from frontend.views.signed_in import unless_suspended

urlpatterns = [
    path("", challenges.home, name="home"),
    path("challenges/<challenge_id>/", challenges.challenge, name="challenge"),
    path("challenges/<challenge_id>/play/", unless_suspended(challenges.play), name="play"),
    path("games/<game_id>/", unless_suspended(table.table), name="table"),
    path("games/<game_id>/replay/", replay.replay, name="replay"),
    path("games/<game_id>/finish/", unless_suspended(practice.finish), name="finish"),
    path("practice/", unless_suspended(practice.practice), name="practice"),
    path("statistics/", statistics.statistics, name="statistics"),
    path("how-to-play/", guide.how_to_play, name="how-to-play"),
    path("decisions/", decisions, name="decisions"),
    path("decisions/<decision_id>/appeal/", appeal, name="appeal"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("", include("frontend.urls.archive")),
    path("", include("frontend.urls.competing")),
    path("", include("frontend.urls.people")),
]
