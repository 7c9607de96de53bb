from datetime import UTC, datetime

import pytest
from django.test import Client

from tests.accounts.steps import (
    SECRET,
    add_second_factor,
    api_token,
    code_of,
    is_logged_in,
    page_log_in,
    reauthenticate,
    reset_link,
    reset_password,
)

STEP_BEGINS = datetime(2030, 6, 15, 13, tzinfo=UTC)


@pytest.fixture
def player(make_user, clock):
    clock.move_to(STEP_BEGINS, tick=False)
    user = make_user("ada")
    add_second_factor(user)
    return user


def gets_in(code):
    client = Client()
    page_log_in("ada", client=client)
    client.post("/accounts/2fa/authenticate/", {"code": code})
    return is_logged_in(client)


def test_a_reset_under_the_counters_name_leaves_the_lock_out(player, make_user):
    namesake = make_user(f"mfa-auth-user-{player.pk}")
    for _ in range(5):
        gets_in("wrong")

    assert reset_password(reset_link(namesake)).status_code == 302

    assert not gets_in(code_of(SECRET))


def test_wrong_passwords_under_the_counters_name_lock_nobody_else_out(player):
    for _ in range(5):
        api_token(f"mfa-auth-user-{player.pk}", "wrong")

    assert gets_in(code_of(SECRET))


@pytest.mark.parametrize("own_success", ["code", "reset"])
def test_ones_own_account_buys_no_more_guesses_at_others(player, own_success):
    for number in range(99):
        api_token(f"rival{number}", "wrong")

    if own_success == "code":
        assert gets_in(code_of(SECRET))
    else:
        assert reset_password(reset_link(player)).status_code == 302

    assert [api_token(name, "wrong").status_code for name in ("bob", "cy")] == [401, 429]


@pytest.mark.parametrize(("seconds", "works"), [(-31, False), (-30, True), (59, True), (60, False)])
def test_a_code_works_one_step_either_side_of_its_own(player, clock, seconds, works):
    code = code_of(SECRET)
    clock.shift(seconds)

    assert gets_in(code) == works


def test_a_code_works_once_in_all_three_steps(player, clock):
    code = code_of(SECRET)
    clock.shift(-30)
    assert gets_in(code)

    for seconds in (0, 45, 44):
        clock.shift(seconds)
        assert not gets_in(code)
    assert not gets_in(f"{code[:3]} {code[3:]}")


def test_the_code_that_set_up_the_app_is_spent(
    make_user, client, clock, django_capture_on_commit_callbacks
):
    client.force_login(make_user("ada"))
    reauthenticate(client)
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    code = code_of(secret)
    with django_capture_on_commit_callbacks(execute=True):
        assert client.post("/accounts/2fa/totp/activate/", {"code": code}).status_code == 302

    assert not gets_in(code)
    clock.shift(30)
    assert gets_in(code_of(secret))
