import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command


def test_a_reviewer_gets_the_desk_and_nothing_else(ada):
    call_command("reviewer", "ADA")
    pages = ["fairplay/case", "fairplay/verdict", "accounts/user", "play/game"]
    statuses = [ada.get(f"/admin/{page}/").status_code for page in pages]
    call_command("reviewer", "ada", "--remove")

    assert statuses == [200, 200, 403, 403]
    assert ada.get("/admin/").status_code == 302


def test_on_https_staff_need_a_second_factor_and_a_lost_one_can_be_reset(make_api, settings):
    boss = make_api("boss", is_staff=True, is_superuser=True)
    assert boss.get("/admin/").status_code == 200

    settings.SPIDER_PUBLIC_URL = "https://spider.example.org"
    assert boss.get("/admin/").url == "/accounts/2fa/"
    Authenticator.objects.create(user=boss.user, type=Authenticator.Type.TOTP, data={})
    assert boss.get("/admin/").status_code == 200
    call_command("reset_second_factor", "boss")
    assert boss.get("/admin/play/game/").url == "/accounts/2fa/"


@pytest.mark.parametrize("command", ["reviewer", "reset_second_factor"])
def test_an_unknown_name_is_named(db, command):
    with pytest.raises(CommandError, match="no player named 'nobody'"):
        call_command(command, "nobody")
