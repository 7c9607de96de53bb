from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in, user_signed_up

        from games.play.actions.keeping import adopt_games

        user_signed_up.connect(adopt_games)
        user_logged_in.connect(adopt_games)
