from django.urls import include, path

from frontend.views import challenges, guide, manifest, practice, replay, statistics, table

urlpatterns = [
    path("", challenges.home, name="home"),
    path("challenges/<challenge_id>/", challenges.challenge, name="challenge"),
    path("challenges/<challenge_id>/play/", challenges.play, name="play"),
    path("games/<game_id>/", table.table, name="table"),
    path("games/<game_id>/replay/", replay.replay, name="replay"),
    path("practice/", practice.practice, name="practice"),
    path("statistics/", statistics.statistics, name="statistics"),
    path("how-to-play/", guide.how_to_play, name="how-to-play"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("", include("frontend.urls.archive")),
    path("", include("frontend.urls.competing")),
    path("", include("frontend.urls.people")),
]
