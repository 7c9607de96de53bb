"""Anyone can give any address. Until it is confirmed it opens nothing, and blocks nobody."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from tests.accounts.steps import (
    NEW_PASSWORD,
    add_second_factor,
    api_sign_up,
    api_token,
    ask_for_reset,
    change_addresses,
    confirm,
    is_logged_in,
    link_in,
    page_log_in,
    page_sign_up,
    reset_password,
)
from tests.support import PASSWORD

pytestmark = pytest.mark.usefixtures("mailing")

ADDRESS = "ada@example.org"
PROMPT = f"Until you confirm {ADDRESS}"


@pytest.fixture(params=["off", "on"])
def _either_verification(request, configure):
    configure(SPIDER_EMAIL_VERIFICATION=request.param)


@pytest.fixture(params=["page", "api", "settings"])
def give(request, make_user, _either_verification):
    """Gives an address to a new account, and returns what the giver can see of the outcome."""

    def by(name, address):
        if request.param == "api":
            response = api_sign_up(name, email=address)
            seen = response.json()["token"] is None
        elif request.param == "page":
            response = page_sign_up(name, email=address)
            seen = response.url
        else:
            response = change_addresses(logged_in(make_user(name)), "add", address)
            seen = [str(message).replace(address, "") for message in response.context["messages"]]
        return response.status_code, seen, Client().get(f"/players/{name}/").status_code

    return by


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def holder(make_user):
    def make(name, *, verified):
        user = make_user(name, email=ADDRESS)
        EmailAddress.objects.create(user=user, email=ADDRESS, primary=True, verified=verified)
        return user

    return make


def test_every_address_given_gets_a_link_and_resets_only_once_confirmed(give, mailoutbox):
    give("ada", ADDRESS)
    ask_for_reset(ADDRESS)
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == ([ADDRESS], "[Spider] Confirm your address")

    confirm(link_in(mail.body))
    ask_for_reset(ADDRESS.upper())
    reset_password(link_in(mailoutbox[1].body))

    assert api_token("ada", NEW_PASSWORD).status_code == 200


def test_a_strangers_claims_do_not_block_the_owner(give, mailoutbox):
    page_sign_up("mallory", email=ADDRESS)

    give("ada", ADDRESS)
    confirm(link_in(mailoutbox[1].body))
    ask_for_reset(ADDRESS)

    assert EmailAddress.objects.get(verified=True).user.username == "ada"
    assert ["password of ada," in mail.body for mail in mailoutbox[2:]] == [True]
    assert "address is in use" in Client().get(link_in(mailoutbox[0].body)).text


def test_only_its_owner_learns_that_an_address_is_in_use(give, holder, mailoutbox):
    holder("ada", verified=True)

    assert give("mallory", ADDRESS) == give("bob", "bob@example.org")

    assert mailoutbox[0].subject == "[Spider] You already have an account"
    assert "confirm-email" not in mailoutbox[0].body


def test_links_are_limited_for_an_account_and_a_network_but_not_for_the_owner(mailoutbox):
    client = Client()
    page_sign_up("mallory", client, email=ADDRESS)
    change_addresses(client, "send", ADDRESS)
    assert len(mailoutbox) == 1
    for number in range(6):
        api_sign_up(f"mallory{number}", email=ADDRESS)
    assert len(mailoutbox) == 5

    page_sign_up("ada", Client(REMOTE_ADDR="192.0.2.1"), email=ADDRESS)

    assert "player ada " in mailoutbox[5].body


@pytest.mark.usefixtures("_either_verification")
def test_whoever_holds_a_mistyped_address_cannot_confirm_it(make_user, mailoutbox):
    api_sign_up("typist", email=ADDRESS)
    link = link_in(mailoutbox.pop().body)
    owner = logged_in(make_user("ada"))

    assert "Enter that account\u2019s password" in owner.get(link).text
    assert "is required" in owner.post(link).text
    guesses = [owner.post(link, {"password": "a guess"}).text for _ in range(6)]
    ask_for_reset(ADDRESS)

    assert "Incorrect password" in guesses[4]
    assert "Too many failed" in guesses[5]
    assert not mailoutbox
    assert is_logged_in(owner)


@pytest.mark.usefixtures("_either_verification")
def test_the_browser_that_signed_up_needs_no_password_and_a_used_link_says_so(client, mailoutbox):
    page_sign_up("ada", client, email=ADDRESS)
    link = link_in(mailoutbox[0].body)

    assert f"You have confirmed {ADDRESS}" in client.post(link, follow=True).text
    assert is_logged_in(client)
    assert "This link no longer works" in client.post(link).text


@pytest.mark.parametrize(
    ("has_factor", "then"), [(False, "/"), (True, "/accounts/2fa/authenticate/")]
)
def test_the_password_on_another_device_starts_a_log_in(client, mailoutbox, has_factor, then):
    api_sign_up("ada", email=ADDRESS)
    if has_factor:
        add_second_factor(User.objects.get())

    assert client.post(link_in(mailoutbox[0].body), {"password": PASSWORD}).url == then
    assert is_logged_in(client) != has_factor


def test_adding_an_address_takes_the_password(make_user, mailoutbox):
    client = logged_in(make_user("ada"))

    asking = client.post("/accounts/email/", {"action_add": "", "email": ADDRESS}).url
    assert not EmailAddress.objects.exists()
    client.post(asking, {"password": PASSWORD})

    assert [mail.to for mail in mailoutbox] == [[ADDRESS]]


@pytest.mark.parametrize("made_by", ["an earlier release", "createsuperuser"])
def test_a_stored_address_is_prompted_for_until_it_is_confirmed(
    made_by, holder, make_user, mailoutbox
):
    stored = made_by == "an earlier release"
    user = holder("ada", verified=False) if stored else make_user("ada", email="Ada@example.org")
    client = logged_in(user)
    assert "never confirmed the address, an admin" in ask_for_reset(ADDRESS).text
    assert not mailoutbox
    assert PROMPT in client.get("/privacy/").text

    change_addresses(client, "send", ADDRESS)
    client.post(link_in(mailoutbox[0].body))

    assert "Until you confirm" not in client.get("/privacy/").text


def test_removing_the_address_ends_the_prompt(holder):
    client = logged_in(holder("ada", verified=False))
    assert "Until you confirm" in client.get("/privacy/").text

    change_addresses(client, "remove", ADDRESS)

    assert "Until you confirm" not in client.get("/privacy/").text


def test_only_a_confirmed_address_logs_in(holder, client):
    holder("mallory", verified=False)
    assert "only once you have confirmed it" in page_log_in(ADDRESS).text
    ada = holder("ada", verified=True)

    page_log_in(ADDRESS.upper(), client=client)

    assert client.session["_auth_user_id"] == str(ada.pk)


@pytest.mark.parametrize(("locked", "other"), [("ada", ADDRESS), (ADDRESS, "ada")])
def test_a_lock_out_does_not_tell_whose_an_address_is(holder, mailoutbox, locked, other):
    holder("ada", verified=True)
    assert [api_token(locked, "wrong").status_code for _ in range(6)] == [401] * 5 + [429]

    assert api_token(other, "wrong").status_code == 401

    ask_for_reset(ADDRESS)
    reset_password(link_in(mailoutbox[0].body))
    assert api_token(locked, NEW_PASSWORD).status_code == 200


def test_the_password_asked_for_again_counts_against_the_name(holder):
    client = logged_in(holder("ada", verified=True))
    for _ in range(5):
        client.post("/accounts/reauthenticate/", {"password": "wrong"})

    assert api_token("ada").status_code == 429
