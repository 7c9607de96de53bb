import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from games.fairplay.access import queue_for
from games.fairplay.actions.judging import judge, open_case, reverse
from games.fairplay.actions.reviewers import claim, dismiss
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Verdict
from tests.fairplay.support import finish, flag, make_reviewer
from tests.support import at_once

DESK = "/admin/fairplay/case/"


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


def test_the_command_claims_only_what_it_did(make_api, bob, capsys):
    boss = make_api("boss", is_staff=True, is_superuser=True)
    with pytest.raises(CommandError, match="boss can judge as a superuser"):
        call_command("reviewer", "boss", "--remove")
    assert boss.get(DESK).status_code == 200

    make_reviewer(make_api).user.user_permissions.add(Permission.objects.get(codename="judge_case"))
    with pytest.raises(CommandError, match="by another group or permission"):
        call_command("reviewer", "rita", "--remove")

    call_command("reviewer", "bob", "--remove")
    assert capsys.readouterr().out == "bob was not a reviewer.\n"
    judge(open_case(bob.user), boss.user, "suspend", "Abuse.")
    with pytest.raises(CommandError, match="bob is suspended"):
        call_command("reviewer", "bob")


def test_a_suspension_shuts_the_whole_admin_until_it_is_reversed(make_api, bob):
    boss, other = (make_api(name, is_staff=True, is_superuser=True) for name in ("boss", "other"))
    case = open_case(bob.user)
    verdict = judge(open_case(boss.user), other.user, "suspend", "Abuse.")

    pages = ["", "accounts/user/", "accounts/invite/add/", "auth/group/", "play/game/"]
    answers = [boss.get(f"/admin/{page}") for page in pages]
    answers.append(boss.post(f"{DESK}{case.pk}/", {"verdict": "bar", "note": "No."}, "multipart"))
    assert {answer.get("Location") for answer in answers} == {"/decisions/"}
    assert not bob.user.verdicts.exists()

    reverse(verdict, other.user, "Served.")
    assert boss.get("/admin/accounts/user/").status_code == 200


@pytest.mark.parametrize("how", ["suspended", "deactivated", "dismissed"])
def test_a_reviewer_who_is_stopped_keeps_no_power_and_no_claim(make_api, ada, daily, how):
    rita, rex = make_reviewer(make_api), make_reviewer(make_api, "rex")
    earlier = judge(open_case(ada.user), rita.user, "rename", "Rude.")
    case = flag(finish(ada, daily), foresight=9)
    claim(case, rita.user)
    # Her own copy of her account stays as a request under way would have read it.
    fresh = User.objects.get(pk=rita.user.pk)
    {
        "suspended": lambda: judge(open_case(fresh), rex.user, "suspend", "Abuse."),
        "deactivated": lambda: User.objects.filter(pk=fresh.pk).update(is_active=False),
        "dismissed": lambda: dismiss(fresh),
    }[how]()

    with pytest.raises(CannotJudge, match="Another reviewer"):
        judge(case, rita.user, "bar", "A bot.")
    with pytest.raises(CannotJudge, match="Another reviewer"):
        reverse(earlier, rita.user, "Fine.")
    assert rita.get(DESK).status_code == 302
    assert "case waiting" not in rita.get("/privacy/").text
    assert list(queue_for(rex.user)) == [case]
    assert "<bdi>rita" not in rex.get(DESK).text


def test_a_suspension_wins_its_reviewer_nothing(make_api):
    rita, rex = make_reviewer(make_api).user, make_reviewer(make_api, "rex").user
    judge(open_case(rex), rita, "suspend", "In my way.")
    with pytest.raises(CannotJudge, match="Another reviewer"):
        judge(open_case(rita), rita, "clear", "Me.")

    boss = make_api("boss", is_staff=True, is_superuser=True).user
    with pytest.raises(CannotJudge, match="takes a superuser"):
        judge(open_case(boss), rita, "suspend", "In my way too.")


def test_the_only_reviewer_cannot_lock_themselves_out(make_api):
    rita = make_reviewer(make_api).user
    with pytest.raises(CannotJudge, match="themselves"):
        judge(open_case(rita), rita, "suspend", "To try it.")


def test_of_two_who_suspend_each_other_one_is_too_late(transactional_db, make_api):
    rita, rex = make_reviewer(make_api), make_reviewer(make_api, "rex")

    def suspend(attempt):
        api, case = attempt
        try:
            api.post(f"{DESK}{case.pk}/", {"verdict": "suspend", "note": "You."}, "multipart")
        finally:
            connection.close()

    at_once(suspend, [(rita, open_case(rex.user)), (rex, open_case(rita.user))])

    assert Verdict.objects.count() == User.objects.filter(suspended=True).count() == 1
