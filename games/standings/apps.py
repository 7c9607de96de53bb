from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "games.standings"
