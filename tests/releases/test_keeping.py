"""scripts/keep-release takes minutes, so only its guards and its reach inside are tested here."""

import pytest

from tests.releases import internals, keep
from tests.stock import win


def test_a_kept_release_is_never_overwritten():
    assert "never changes" in keep.main(["0.1.0"])


def test_a_version_names_one_folder():
    assert keep.main(["../0.2.0"]).startswith("usage")


@pytest.mark.slow
def test_a_site_can_be_stocked(ada):
    deal = {"rules": "classic", "suits": 1, "seed": win(1)["seed"], "line": win(1)["actions"]}

    internals.stock([deal | {"for_dailies": False}])

    assert ada.post("/api/v1/challenges/", {"suits": 1}).status_code == 201
