from django.urls import path

from frontend.views import friends, standings

urlpatterns = [
    path("standings/", standings.standings, name="standings"),
    path("friends/", friends.friends, name="friends"),
    path("challenges/<challenge_id>/rematch/", friends.call_rematch, name="rematch"),
]
