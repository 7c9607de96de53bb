from django.apps import AppConfig


class ResultsConfig(AppConfig):
    name = "games.results"

    def ready(self) -> None:
        from games.play.events import game_ended
        from games.results.actions.recording import end_result

        game_ended.connect(end_result)
