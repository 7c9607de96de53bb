from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "spider_site"

    def ready(self) -> None:
        from spider_site.operations.upgrading import before_migrating

        # A signal, so that `spider migrate` is as safe as `spider serve`.
        pre_migrate.connect(before_migrating, sender=self)
