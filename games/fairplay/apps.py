from django.apps import AppConfig
from django.db.models.signals import post_migrate


class FairPlayConfig(AppConfig):
    name = "games.fairplay"
    verbose_name = "Fair play"

    def ready(self) -> None:
        from games.fairplay.actions.assessing import queue_assessment
        from games.fairplay.actions.reviewers import create_group
        from games.play.events import game_ended

        game_ended.connect(queue_assessment)
        post_migrate.connect(create_group, sender=self)
