import pytest
from allauth.account.models import EmailAddress

from accounts.models import Invite
from tests.accounts.steps import (
    NEW_PASSWORD,
    api_sign_up,
    api_token,
    page_log_in,
    page_sign_up,
    reset_link,
    reset_password,
)
from tests.support import error_of


def allow_sign_ups(settings, count):
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "signup": f"{count}/300s/ip"}


def sign_up_from(name, forwarded_for):
    return api_sign_up(name, headers={"X-Forwarded-For": forwarded_for}).status_code


def test_the_page_and_the_api_share_a_lock_out_that_ends(make_user, clock):
    make_user("José")
    make_user("bob")
    for spelling in ("José", "JOSÉ", "josé"):
        page_log_in(spelling, "wrong")
    for host in ("localhost:1", "localhost:2"):
        assert api_token("José", "wrong", headers={"Host": host}).status_code == 401

    locked = api_token("José")

    assert error_of(locked) == (429, "throttled")
    assert "Too many failed" in page_log_in("José").text
    assert api_token("bob").status_code == 200
    clock.shift(int(locked["Retry-After"]))
    assert api_token("José").status_code == 200


def test_retrying_a_locked_name_does_not_lock_the_address(make_user):
    make_user("bob")
    for _ in range(110):
        api_token("ada", "wrong")

    assert api_token("bob").status_code == 200


@pytest.mark.slow
def test_a_club_behind_one_address_can_all_join_mistype_and_log_in():
    for name in (f"member{number}" for number in range(60)):
        assert api_sign_up(name).status_code == 201
        assert api_token(name, "typo").status_code == 401
        assert api_token(name).status_code == 200


def test_the_page_and_the_api_share_the_sign_up_limit(settings):
    allow_sign_ups(settings, 2)
    assert page_sign_up("ada").status_code == 302
    assert api_sign_up("bob").status_code == 201

    response = api_sign_up("cy")

    assert error_of(response) == (429, "throttled")
    assert response["Retry-After"] == "300"
    assert page_sign_up("cy").status_code == 429


def test_limits_can_be_lifted(configure):
    configure(SPIDER_RATE_LIMITS="off")

    assert {api_sign_up("").status_code for _ in range(201)} == {400}
    assert {api_token("ada").status_code for _ in range(6)} == {401}


def test_x_forwarded_for_is_ignored_by_default(settings):
    allow_sign_ups(settings, 1)

    assert sign_up_from("ada", "192.0.2.1") == 201
    assert sign_up_from("bob", "192.0.2.2") == 429


def test_behind_a_proxy_only_its_own_entry_counts(settings, configure):
    configure(SPIDER_TRUSTED_PROXIES="1")
    allow_sign_ups(settings, 1)

    assert sign_up_from("ada", "198.51.100.1, 192.0.2.1") == 201
    assert sign_up_from("bob", "198.51.100.2, 192.0.2.1") == 429
    assert sign_up_from("bob", "192.0.2.2") == 201


@pytest.mark.parametrize("header", [None, "", "192.0.2.1", "what, ever", ",", "\xff,\xff"])
def test_a_missing_or_garbled_header_does_not_break_log_in(configure, make_user, header):
    configure(SPIDER_TRUSTED_PROXIES="2")
    make_user("ada")
    headers = None if header is None else {"X-Forwarded-For": header}

    assert api_token("ada", headers=headers).status_code == 200


def test_a_reset_frees_its_own_addresses_and_not_one_that_it_only_claims(make_user):
    owner, claimant = make_user("cat"), make_user("dog")
    EmailAddress.objects.create(user=owner, email="cat@example.org", verified=True)
    EmailAddress.objects.create(user=claimant, email="cat@example.org")
    for _ in range(5):
        api_token("cat@example.org", "wrong")

    reset_password(reset_link(claimant))
    assert api_token("cat@example.org").status_code == 429
    reset_password(reset_link(owner))
    assert api_token("cat@example.org", NEW_PASSWORD).status_code == 200


@pytest.mark.parametrize(("signup", "allowed"), [("open", 100), ("invite", 101)])
def test_one_address_can_make_only_so_many_accounts_in_a_day(settings, clock, signup, allowed):
    settings.SPIDER_SIGNUP = signup
    invite = Invite.objects.create(max_uses=200).code

    answers = [api_sign_up(f"member{number}", invite=invite) for number in range(101)]

    assert sum(answer.status_code == 201 for answer in answers) == allowed
    if signup == "open":
        assert error_of(answers[-1]) == (429, "throttled")
        page = page_sign_up("latecomer")
        assert (page.status_code, 'value="latecomer"' in page.text) == (429, True)
        assert "from your network today" in page.text
        clock.shift(int(answers[-1]["Retry-After"]))
        assert api_sign_up("latecomer").status_code == 201
