from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "games.ladder"

    def ready(self) -> None:
        from games.ladder.actions.rating import queue_house, rate
        from games.results.events import house_played, result_ended

        result_ended.connect(queue_house)
        house_played.connect(rate)
