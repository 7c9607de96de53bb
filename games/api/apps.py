from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "games.api"

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in, user_signed_up

        from games.api.callers import adopt_guest

        user_signed_up.connect(adopt_guest)
        user_logged_in.connect(adopt_guest)
