from django.urls import path

from frontend.views import challenges, table

urlpatterns = [
    path("", challenges.home, name="home"),
    path("challenges/<challenge_id>/", challenges.challenge, name="challenge"),
    path("challenges/<challenge_id>/play/", challenges.play, name="play"),
    path("games/<game_id>/", table.table, name="table"),
]
