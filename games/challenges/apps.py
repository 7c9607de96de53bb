from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "games.challenges"

    def ready(self) -> None:
        from games.challenges.actions.boards import post_house, post_result
        from games.results.events import house_played, result_ended

        result_ended.connect(post_result)
        house_played.connect(post_house)
