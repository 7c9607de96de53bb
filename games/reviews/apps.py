from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "games.reviews"

    def ready(self) -> None:
        from games.play.events import game_ended
        from games.reviews.actions.requesting import ask_for_grade

        game_ended.connect(ask_for_grade)
