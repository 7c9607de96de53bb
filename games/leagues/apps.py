from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        from accounts.signup import VOUCHERS
        from games.challenges.events import entrant_changed
        from games.leagues.access import vouches_for
        from games.leagues.actions.news import tell_leagues_of

        entrant_changed.connect(tell_leagues_of)
        VOUCHERS.append(vouches_for)
