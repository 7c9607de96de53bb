from django.apps import AppConfig
from django.db.models.signals import post_migrate


class FairPlayConfig(AppConfig):
    name = "games.fairplay"
    verbose_name = "Fair play"

    def ready(self) -> None:
        from games.challenges.events import challenge_settled
        from games.fairplay.actions.assessing import queue_checks, queue_field_checks
        from games.fairplay.actions.reviewers import create_group
        from games.results.events import result_ended

        result_ended.connect(queue_checks)
        challenge_settled.connect(queue_field_checks)
        post_migrate.connect(create_group, sender=self)
