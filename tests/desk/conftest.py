import pytest

from tests.fairplay.support import make_reviewer


@pytest.fixture
def rita(make_api):
    return make_reviewer(make_api)


@pytest.fixture
def rex(make_api):
    """A second reviewer."""
    return make_reviewer(make_api, "rex")
