import runpy

import pytest
from django.core.signals import request_finished

from spider_site.settings import accounts, mail
from tests.accounts.steps import send_mail_that_is_due


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def configure(settings, monkeypatch):
    """Applies environment variables, as read by the real settings modules.

    Mail still goes to `mailoutbox`.
    """

    def apply(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        loaded = runpy.run_path(accounts.__file__) | runpy.run_path(mail.__file__)
        for name, value in loaded.items():
            if name.startswith(("SPIDER_", "ACCOUNT_", "ALLAUTH_")):
                setattr(settings, name, value)
        return loaded

    return apply


@pytest.fixture
def mailing(configure):
    """A site with a mail server, whose worker gets a turn after each request."""

    def take_turn(**_):
        send_mail_that_is_due()

    configure(EMAIL_URL="smtp://localhost")
    request_finished.connect(take_turn)
    yield
    request_finished.disconnect(take_turn)
