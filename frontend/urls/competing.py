from django.urls import path

from frontend.views import friends, standings
from frontend.views.signed_in import unless_suspended

urlpatterns = [
    path("standings/", standings.standings, name="standings"),
    path("friends/", unless_suspended(friends.friends), name="friends"),
    path(
        "challenges/<challenge_id>/rematch/", unless_suspended(friends.call_rematch), name="rematch"
    ),
]
