from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "games.learning"

    def ready(self) -> None:
        from games.learning.actions.exercises import queue_exercises
        from games.reviews.events import mistakes_found

        mistakes_found.connect(queue_exercises)
