"""The commands and environment variables."""

from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from accounts.models import Invite, User
from tests.accounts.steps import page_log_in, page_sign_up
from tests.support import PASSWORD


def create_superuser(name, *options):
    call_command("createsuperuser", "--noinput", f"--username={name}", *options)


@pytest.mark.parametrize("options", [[], ["--email=admin@example.org"]])
def test_a_new_superuser_gets_in_while_verification_is_on(configure, client, monkeypatch, options):
    configure(SPIDER_EMAIL_VERIFICATION="on")
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)

    create_superuser("admin", *options)
    page_log_in("admin", client=client)

    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize(
    ("name", "reason"), [("ALICE", "taken"), ("aIice", "taken"), ("b\u200bob", "zero width")]
)
def test_createsuperuser_keeps_the_username_rules(make_user, name, reason):
    make_user("alice")

    with pytest.raises(CommandError, match=reason):
        create_superuser(name)
    assert User.objects.count() == 1


def test_the_invite_command_prints_a_working_link(configure, settings, client, capsys):
    configure(SPIDER_SIGNUP="invite")
    settings.SPIDER_PUBLIC_URL = "https://spider.example.org"

    call_command("invite", "--uses=3", "--days=2")

    link = capsys.readouterr().out.strip()
    assert link.startswith("https://spider.example.org/")
    client.get(link)
    assert page_sign_up("ada", client).status_code == 302
    invite = Invite.objects.get()
    assert (invite.uses, invite.max_uses) == (1, 3)
    assert timedelta(hours=47) < invite.expires_at - invite.created_at <= timedelta(days=2)


@pytest.mark.parametrize(
    ("option", "value"), [("--uses", 0), ("--days", 10**12), ("--note", "a" * 201)], ids=range(3)
)
def test_the_invite_command_names_a_bad_option(option, value):
    with pytest.raises(CommandError, match=option):
        call_command("invite", option, value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SPIDER_SIGNUP", "maybe"),
        ("SPIDER_EMAIL_VERIFICATION", "maybe"),
        ("SPIDER_TRUSTED_PROXIES", "-1"),
    ],
)
def test_a_bad_variable_is_named(configure, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        configure(**{name: value})
