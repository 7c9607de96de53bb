import pytest

from tests.ladder.support import deal_known_cards


@pytest.fixture
def known_cards(monkeypatch):
    deal_known_cards(monkeypatch)
