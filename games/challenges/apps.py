from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "games.challenges"

    def ready(self) -> None:
        from games.challenges.actions.results import record_result
        from games.play.events import game_ended

        game_ended.connect(record_result)
