"""What a site must still know after a restart, with no Redis, and beside another site."""

import re

import httpx
import pytest

from tests.harness.site import REAL_SETTINGS
from tests.harness.visitor import Visitor, one_time_code
from tests.releases.kept import RELEASES
from tests.support import PASSWORD

pytestmark = pytest.mark.slow


def test_a_lock_out_and_a_used_code_outlive_a_restart_and_emptied_files_are_made_again(
    upgraded_site, tmp_path
):
    release = RELEASES[-1]
    site, notes = upgraded_site(tmp_path, settings=REAL_SETTINGS), release.notes
    code = one_time_code(notes["second_factor"], site.now)

    def token_for_bob(password):
        account = {"username": "bob", "password": password}
        return site.http.post("/api/v1/auth/token/", json=account).status_code

    def code_works():
        ada = Visitor(site)
        challenge = ada.log_in("ada", notes["password"])
        return ada.request("POST", challenge, data={"code": code}).is_redirect

    with site.serving():
        assert code_works()
        assert [token_for_bob("wrong") for _ in range(6)] == [401] * 5 + [429]
        stylesheet = re.search(r'"/(static/[^"]+\.css)"', site.http.get("/").text)[1]
    # As a power cut may leave them.
    for name in (stylesheet, f"{stylesheet}.gz", "static/staticfiles.json"):
        (tmp_path / name).write_text("")

    with site.serving():
        assert (token_for_bob(notes["password"]), code_works()) == (429, False)
        assert site.http.get(f"/{stylesheet}").text
        site.wait(minutes=5)
        assert token_for_bob(notes["password"]) == 200


def test_two_sites_on_one_host_do_not_log_each_other_out(migrated_site, tmp_path):
    first, second = (migrated_site(tmp_path / name) for name in ("first", "second"))

    def sign_up_form(site, name):
        page = browser.get(f"{site.address}/accounts/signup/")
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return {"username": name, "csrfmiddlewaretoken": token, **passwords}

    with first.serving(), second.serving(), httpx.Client(trust_env=False, timeout=60) as browser:
        forms = {first: sign_up_form(first, "ada"), second: sign_up_form(second, "bob")}
        for site, form in forms.items():
            browser.post(f"{site.address}/accounts/signup/", data=form)
        names = [browser.get(f"{site.address}/api/v1/me/").json().get("username") for site in forms]

    assert names == ["ada", "bob"]
