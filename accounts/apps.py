from django.apps import AppConfig
from django.db.models.signals import pre_save


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        from accounts import lock_out  # noqa: F401  # connects its receivers
        from accounts.credentials import end_ways_back

        pre_save.connect(end_ways_back, sender=self.get_model("User"))
