import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.test import Client

from accounts.models import Invite, User
from games.fairplay.actions.judging import judge, open_case
from tests.accounts.steps import (
    NEW_PASSWORD,
    add_second_factor,
    api_sign_up,
    api_token,
    link_in,
    page_log_in,
    reset_password,
    use_token,
)
from tests.support import PASSWORD

USERS = "/admin/accounts/user/"
ACTIONS = ["issue_reset_links", "verify_email", "revoke_tokens", "remove_second_factor"]


def logged_in(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


@pytest.fixture
def owner(make_user):
    return logged_in(make_user("owner", is_staff=True, is_superuser=True))


@pytest.fixture
def staff(make_user):
    """Holds every permission there is, but is no superuser."""
    user = make_user("helen", is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    return logged_in(user)


@pytest.fixture
def player(make_user):
    return make_user("alice")


def act(client, action, user):
    return client.post(USERS, {"action": action, "_selected_action": user.pk}, follow=True)


def edit(client, user, **changes):
    form = {"username": user.username, "email": user.email, "is_active": "on", **changes}
    return client.post(f"{USERS}{user.pk}/change/", form)


def add(client, username):
    return client.post(
        f"{USERS}add/", {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    )


def test_the_admin_has_no_log_in_of_its_own(owner, staff, player, client):
    form = {"username": "owner", "password": PASSWORD}

    assert client.post("/admin/login/", form).url.startswith("/accounts/login/")
    assert logged_in(player).post("/admin/login/", form).status_code == 403
    assert staff.post("/admin/login/", form).url == "/admin/"
    assert staff.session["_auth_user_id"] == str(staff.user.pk)


def test_users_can_be_searched_and_opened(owner, make_user):
    user = make_user("ÉLISE")

    assert list(owner.get(USERS, {"q": "élise"}).context["cl"].result_list) == [user]
    assert "ÉLISE" in owner.get(f"{USERS}{user.pk}/change/").text


def test_a_reset_link_is_logged_and_works_once(staff, player):
    link = link_in(act(staff, "issue_reset_links", player).text)

    assert reset_password(link).status_code == 302
    assert api_token("alice", NEW_PASSWORD).status_code == 200
    assert reset_password(link).context["token_fail"]
    entry = LogEntry.objects.get()
    assert (entry.user, entry.object_repr) == (staff.user, "alice")
    assert entry.change_message == "Issued a password reset link."


@pytest.mark.parametrize("action", ACTIONS)
def test_only_a_superuser_can_act_on_staff(owner, staff, action):
    page = act(staff, action, owner.user).text

    assert "only a superuser" in page
    assert "/password/reset/key/" not in page
    assert not LogEntry.objects.exists()
    assert "only a superuser" not in act(owner, action, staff.user).text


def test_staff_cannot_take_over_another_staff_account(staff, make_user):
    other = make_user("other", is_staff=True)
    passwords = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}

    assert edit(staff, other, email="helen@example.org").status_code == 403
    assert staff.post(f"{USERS}{other.pk}/password/", passwords).status_code == 403
    assert staff.get("/admin/account/emailaddress/add/").status_code == 404
    assert staff.get("/admin/mfa/authenticator/").status_code == 404


def test_staff_cannot_hand_out_powers(staff, player):
    group = Group.objects.get(name="Reviewers")

    response = edit(staff, player, is_staff="on", is_superuser="on", groups=group.pk)

    assert response.status_code == 302
    player.refresh_from_db()
    assert (player.is_staff, player.is_superuser, player.groups.count()) == (False, False, 0)
    assert staff.post(f"/admin/auth/group/{group.pk}/change/", {"name": "x"}).status_code == 403


def test_users_are_deactivated_not_deleted(owner, player):
    assert owner.post(f"{USERS}{player.pk}/delete/", {"post": "yes"}).status_code == 403

    edit(owner, player, is_active="")

    assert api_token("alice").json()["code"] == "account_inactive"


@pytest.mark.parametrize("name", ["ALICE", "aIice", "al\u200bice", "admin", "a\0", "a" * 41])
def test_adding_and_renaming_keep_the_username_rules(owner, player, make_user, name):
    for response in (add(owner, name), edit(owner, make_user("bob"), username=name)):
        assert list(response.context["adminform"].form.errors) == ["username"]


def test_a_rename_frees_the_old_name_and_guards_the_new(owner, player):
    assert edit(owner, player, username="Alice").status_code == 302
    assert edit(owner, player, username="Olga").status_code == 302

    assert add(owner, "alice").status_code == 302
    assert api_sign_up("0lga").status_code == 400


def test_a_rename_that_loses_a_race_is_reported_on_the_form(owner, player, make_user, monkeypatch):
    bob = make_user("bob")
    # The first check passes, as it would just before the rival is saved.
    monkeypatch.setattr(User, "check_name_is_free", lambda user: monkeypatch.undo())

    assert "is taken" in edit(owner, bob, username="ALICE").text


def test_a_corrected_address_replaces_the_old_and_can_be_vouched_for(owner, configure):
    configure(SPIDER_EMAIL_VERIFICATION="on")
    api_sign_up("ada", email="typo@example.org")
    api_sign_up("bob", email="bob@example.org")
    ada = User.objects.get(username="ada")

    assert "Another account has" not in edit(owner, ada, email="bob@example.org").text
    edit(owner, ada, email="typo@example.org")
    act(owner, "verify_email", User.objects.get(username="bob"))
    assert "Another account has" in edit(owner, ada, email="bob@example.org").text
    edit(owner, ada, email="Ada@example.org")
    assert EmailAddress.objects.get(user=ada).email == "ada@example.org"
    assert api_token("ada").status_code == 403

    act(owner, "verify_email", ada)
    assert api_token("ada").status_code == 200


def test_tokens_are_revoked_by_the_action_and_by_disabling_the_password(owner, player):
    token = api_token("alice").json()["token"]
    act(owner, "revoke_tokens", player)
    assert use_token(token).status_code == 401

    token = api_token("alice").json()["token"]
    owner.post(f"{USERS}{player.pk}/password/", {"usable_password": "false", "unset-password": 1})
    assert use_token(token).status_code == 401


def test_a_lost_second_factor_can_be_removed(owner, player):
    add_second_factor(player)

    act(owner, "remove_second_factor", player)

    assert page_log_in("alice").url == "/"


def test_an_invite_made_in_the_admin_admits_a_player(owner, configure):
    configure(SPIDER_SIGNUP="invite")
    form = {"max_uses": 1, "expires_at_0": "2099-01-01", "expires_at_1": "12:00"}

    link = link_in(owner.post("/admin/accounts/invite/add/", form, follow=True).text)

    assert api_sign_up("newcomer", invite=link.partition("=")[2]).status_code == 201
    assert "newcomer" in owner.get(f"/admin/accounts/invite/{Invite.objects.get().pk}/change/").text


@pytest.mark.parametrize(("day", "why"), [("2020-01-01", "has passed"), ("soon", "valid date")])
def test_an_invite_that_would_admit_nobody_is_refused(owner, day, why):
    form = {"max_uses": 1, "expires_at_0": day, "expires_at_1": "12:00"}

    assert why in owner.post("/admin/accounts/invite/add/", form).text
    assert not Invite.objects.exists()


def test_a_players_page_shows_what_verdicts_did_and_any_name_finds_it(owner, make_user):
    user = make_user("ÉLISE")
    for kind in ("rename", "bar"):
        judge(open_case(user), owner.user, kind, "Rude.")
    user.refresh_from_db()

    page = owner.get(f"{USERS}{user.pk}/change/").text
    assert re.findall('class="readonly">(.*?)<', page)[:2] == ["Barred", "ÉLISE"]
    for query in ({"q": "élise"}, {"q": "ÉLI"}, {"barred__exact": 1}):
        assert list(owner.get(USERS, query).context["cl"].result_list) == [user]
    assert "is taken" in edit(owner, user, username="Élise").text
