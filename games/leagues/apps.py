from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class LeaguesConfig(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        from accounts.credentials import switched_off
        from accounts.signup import VOUCHERS
        from games.challenges.events import entrant_changed
        from games.leagues.access import vouches_for
        from games.leagues.actions.links import renew_links_known_to
        from games.leagues.actions.news import tell_leagues_of
        from games.leagues.actions.running import pass_on_if_inactive

        entrant_changed.connect(tell_leagues_of)
        switched_off.connect(renew_links_known_to)
        post_save.connect(pass_on_if_inactive, sender=settings.AUTH_USER_MODEL)
        VOUCHERS.append(vouches_for)
