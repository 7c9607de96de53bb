import runpy

import pytest

from spider_site.settings import accounts, mail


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
    configure(EMAIL_URL="smtp://localhost")
