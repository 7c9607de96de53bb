"""EMAIL_URL, against real SMTP servers on loopback."""

import logging
import socket
import sqlite3
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from email import message_from_bytes, policy
from select import select
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.db import connection
from django.test import Client

from accounts import outbox
from accounts.models import UnsentMail, User
from games.profiles.actions import delete_account
from tests.accounts.steps import (
    NEW_PASSWORD,
    api_sign_up,
    api_token,
    ask_for_reset,
    change_addresses,
    confirm,
    link_in,
    page_log_in,
    page_sign_up,
    reset_password,
    send_mail_that_is_due,
)
from tests.harness.processes import eventually
from tests.harness.site import Site
from tests.services import HOST, free_port

# aiosmtpd warns about its own use of a name that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")

ADDRESS = "ada@example.org"
USER, SECRET = "club@example.org", "hunter2 /?#@:+%"
LOG_IN = f"{quote(USER, safe='')}:{quote(SECRET, safe='')}"


class Mailbox:
    """Takes mail only over TLS, from a client that has logged in."""

    def __init__(self):
        self.mail = []
        self.answer = "250 OK"
        self.refusals = {}

    def check(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (USER.encode(), SECRET.encode()), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.greeted_by = session.host_name
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not (session.authenticated and server.transport.get_extra_info("ssl_object")):
            return "530 Log in over TLS"
        if self.answer == "250 OK":
            self.mail.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


def errors_in(caplog):
    ours = ("accounts.outbox", logging.ERROR)
    return [message for name, level, message in caplog.record_tuples if (name, level) == ours]


@pytest.fixture
def use(configure, settings):
    def apply(url, **variables):
        for name, value in configure(EMAIL_URL=url, **variables).items():
            if name.startswith("EMAIL_") or name == "DEFAULT_FROM_EMAIL":
                setattr(settings, name, value)

    return apply


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts a server with a certificate that this process trusts. Returns its mailbox and port."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def start(tls="tls_context", name=HOST):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name).configure_cert(context)
        box = Mailbox()
        options = {"authenticator": box.check, "auth_require_tls": False}
        options |= {tls: context} if tls else {}
        server = Controller(box, HOST, free_port(), ready_timeout=60, **options)
        server.start()
        servers.callback(server.stop)
        return box, server.port

    with ExitStack() as servers:
        yield start


@pytest.mark.parametrize(
    ("scheme", "tls"), [("smtp+tls", "tls_context"), ("smtp+ssl", "ssl_context")]
)
def test_a_player_confirms_and_resets_by_real_mail(serve, use, settings, scheme, tls):
    box, port = serve(tls)
    use(f"{scheme}://{LOG_IN}@{HOST}:{port}", SPIDER_EMAIL_FROM="The Club <club@example.org>")
    settings.EMAIL_TIMEOUT = 60

    page_sign_up("Zoë", email=ADDRESS)
    send_mail_that_is_due()
    confirm(link_in(box.mail[0].get_content()))
    ask_for_reset(ADDRESS)
    send_mail_that_is_due()
    reset_password(link_in(box.mail[1].get_content()))

    assert api_token(ADDRESS, NEW_PASSWORD).status_code == 200
    for mail in box.mail:
        assert (mail["From"], mail["To"]) == ("The Club <club@example.org>", ADDRESS)
        assert "Zoë" in mail.get_content()
    assert not UnsentMail.objects.exists()


@pytest.fixture
def broken(request, serve, use, settings):
    """Points the site at a server with this fault."""
    fault = request.param
    with socket.socket() as idle:
        # The port is this test's own. It refuses connections until it listens, and never answers.
        idle.bind((HOST, 0))
        if fault in ("down", "hangs"):
            port = idle.getsockname()[1]
        else:
            box, port = serve(
                tls=None if fault == "offers no TLS" else "tls_context",
                name="other.example.org" if fault == "has another's certificate" else HOST,
            )
            box.answer = "451 Try later" if fault == "puts the mail off" else box.answer
        log_in = f"{LOG_IN}x" if fault == "refuses the log-in" else LOG_IN
        use(f"smtp+tls://{log_in}@{HOST}:{port}", SPIDER_EMAIL_VERIFICATION="on")
        assert settings.EMAIL_TIMEOUT == 20
        settings.EMAIL_TIMEOUT = 0.1 if fault == "hangs" else 60
        if fault == "hangs":
            idle.listen()
        yield


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("down", "ConnectionRefusedError"),
        ("hangs", "timed out"),
        ("puts the mail off", "Try later"),
        ("refuses the log-in", "SMTPAuthenticationError"),
        ("offers no TLS", "STARTTLS extension not supported"),
        ("has another's certificate", "certificate verify failed"),
    ],
    indirect=["broken"],
)
def test_a_broken_server_is_logged_and_no_page_claims_a_mail(
    broken, cause, make_user, client, caplog
):
    bob = make_user("bob")
    EmailAddress.objects.create(user=bob, email="bob@example.org", verified=True)
    client.force_login(bob)
    newcomer = Client()

    assert api_sign_up("cy", email="cy@example.org").status_code == 201
    pages = [
        newcomer.get(page_sign_up("ada", newcomer, email=ADDRESS).url),
        change_addresses(client, "add", "robert@example.org"),
        known := ask_for_reset("bob@example.org"),
    ]

    for page in pages:
        assert " sent" not in page.text
        assert "an admin" in page.text
    assert known.text == ask_for_reset("nobody@example.org").text
    assert not errors_in(caplog)

    send_mail_that_is_due()

    errors = errors_in(caplog)
    assert ["check EMAIL_URL" in error and cause in error for error in errors] == [True] * 4
    assert "hunter2" not in "".join(errors)
    assert UnsentMail.objects.count() == 4


@pytest.fixture
def box(serve, use, settings):
    """The mailbox of a sound server, on a site that demands an address."""
    box, port = serve()
    use(f"smtp+tls://{LOG_IN}@{HOST}:{port}", SPIDER_EMAIL_VERIFICATION="on")
    settings.EMAIL_TIMEOUT = 60
    return box


def test_tries_grow_rarer_and_the_link_arrives_after_the_outage(box, clock, caplog):
    box.answer = "451 Try later"
    api_sign_up("ada", email=ADDRESS)

    for tries, minutes in enumerate([1, 2, 4, 8, 16, 30, 30], start=1):
        send_mail_that_is_due()
        clock.shift(timedelta(minutes=minutes / 2))
        assert not outbox.send_next()
        assert len(errors_in(caplog)) == tries
        clock.shift(timedelta(minutes=minutes / 2))
    box.answer = "250 OK"
    send_mail_that_is_due()

    [mail] = box.mail
    confirm(link_in(mail.get_content()))
    assert api_token("ada").status_code == 200


def test_a_mail_is_given_up_after_a_day_and_logging_in_gets_another(box, clock, caplog):
    api_sign_up("ada", email=ADDRESS)
    clock.shift(timedelta(hours=23))
    outbox.drop_stale()
    assert UnsentMail.objects.exists()

    clock.shift(timedelta(hours=1))
    send_mail_that_is_due()
    assert not box.mail
    outbox.drop_stale()
    assert not UnsentMail.objects.exists()
    assert errors_in(caplog) == ["Gave up on mail that had waited 24 hours: 1 in all"]

    page_log_in("ada")
    send_mail_that_is_due()
    confirm(link_in(box.mail[0].get_content()))
    assert api_token("ada").status_code == 200


@pytest.mark.parametrize(
    ("answer", "is_kept"),
    [
        ("550 5.1.1 No such user", False),
        ("450 4.2.2 Full", True),
        # Postfix reports each of these at RCPT.
        ("553 5.7.1 Sender address rejected: not owned by user", True),
        ("554 5.7.1 Relay access denied", True),
        ("504 5.5.2 Helo command rejected: need fully-qualified hostname", True),
        ("550 5.1.0 Sender address rejected: User unknown", True),
    ],
)
def test_a_refused_address_does_not_hold_up_the_rest(box, caplog, answer, is_kept):
    box.refusals["bob@example.org"] = answer
    api_sign_up("bob", email="bob@example.org")
    api_sign_up("ada", email=ADDRESS)

    send_mail_that_is_due()

    assert [mail["To"] for mail in box.mail] == [ADDRESS]
    assert UnsentMail.objects.exists() == is_kept
    [error] = errors_in(caplog)
    assert answer[4:] in error


def test_a_message_that_is_refused_waits_for_the_operator_to_mend_the_sender(box, clock):
    box.answer = "554 Message rejected: the sender is not verified"
    api_sign_up("ada", email=ADDRESS)
    send_mail_that_is_due()

    box.answer = "250 OK"
    clock.shift(timedelta(minutes=1))
    send_mail_that_is_due()

    assert [mail["To"] for mail in box.mail] == [ADDRESS]


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({"SPIDER_PUBLIC_URL": "https://cards.example.org:8443"}, "cards.example.org"),
        (
            {"SPIDER_PUBLIC_URL": "http://192.0.2.1", "SPIDER_EMAIL_FROM": "Us <us@example.org>"},
            "example.org",
        ),
    ],
)
def test_the_server_is_greeted_with_the_sites_name(serve, tmp_path, variables, name):
    box, port = serve()
    url = f"smtp+tls://{LOG_IN}@{HOST}:{port}"

    Site(tmp_path, EMAIL_URL=url, **variables).spider("sendtestemail", ADDRESS)

    assert box.greeted_by == name
    assert box.mail[0]["Message-ID"].endswith(f"@{name}>")


def test_new_mail_goes_before_mail_that_has_failed(box, clock):
    box.refusals["bob@example.org"] = "450 Full"
    api_sign_up("bob", email="bob@example.org")
    send_mail_that_is_due()
    clock.shift(timedelta(hours=1))
    api_sign_up("ada", email=ADDRESS)

    outbox.send_next()

    assert [mail["To"] for mail in box.mail] == [ADDRESS]


def test_a_full_outbox_drops_new_mail_and_keeps_the_account(box, monkeypatch, caplog):
    monkeypatch.setattr(outbox, "MAX_WAITING", 1)
    api_sign_up("ada", email=ADDRESS)

    assert api_sign_up("bob", email="bob@example.org").status_code == 201

    assert UnsentMail.objects.get().address == ADDRESS
    assert "Dropped a mail" in errors_in(caplog)[0]


def test_unsent_mail_goes_with_its_account(box):
    api_sign_up("ada", email=ADDRESS)
    api_sign_up("bob", email="bob@example.org")

    delete_account(User.objects.get(username="ada"))
    send_mail_that_is_due()

    assert [mail["To"] for mail in box.mail] == ["bob@example.org"]


def test_a_worker_with_no_server_keeps_the_mail(box, use, capsys, caplog):
    api_sign_up("ada", email=ADDRESS)
    use("")

    send_mail_that_is_due()

    assert "The worker has no mail server" in errors_in(caplog)[0]
    assert UnsentMail.objects.exists()
    assert "confirm-email" not in capsys.readouterr().out


def test_workers_share_the_mail_and_send_each_once(transactional_db, box, make_user):
    addresses = [f"ada{number}@example.org" for number in range(10)]
    ada = make_user("ada")
    for address in addresses:
        outbox.add(ada, address, "Hello", "A link")

    def work():
        with closing(connection):
            send_mail_that_is_due()

    with ThreadPoolExecutor() as pool:
        for worker in [pool.submit(work) for _ in range(4)]:
            worker.result()

    assert sorted(mail["To"] for mail in box.mail) == addresses


ADD_MAIL = """
from accounts import outbox
from accounts.models import User
outbox.add(User.objects.create_user("ada"), "ada@example.org", "Hello", "A link")
"""
LATER = """
from django.db.models import F
from plumbing.jobs.models import Job
Job.objects.update(due_at=F("queued_at"))
"""


@contextmanager
def chores_worker(site, url):
    site.environment["EMAIL_URL"] = url
    with closing(site):
        yield site.work("--only=chores")


@pytest.mark.slow
def test_a_silent_server_stops_no_chore_and_a_killed_worker_loses_no_mail(
    serve, migrated_site, tmp_path
):
    site = migrated_site(tmp_path)
    site.shell(ADD_MAIL)
    sign_of_life = tmp_path / "worker-alive"

    with socket.create_server((HOST, 0)) as silent:
        silent.settimeout(90)
        with (
            chores_worker(site, f"smtp://{HOST}:{silent.getsockname()[1]}") as worker,
            silent.accept()[0] as call,
        ):
            with closing(sqlite3.connect(tmp_path / "spider.sqlite3")) as database:
                database.execute("BEGIN IMMEDIATE")
            eventually(sign_of_life.exists)
            sign_of_life.unlink()
            eventually(sign_of_life.exists)
            assert not select([call], [], [], 0)[0], "the worker had hung up by then"
            worker.kill()
            worker.wait()

    site.shell(LATER)
    box, port = serve()
    with chores_worker(site, f"smtp+tls://{LOG_IN}@{HOST}:{port}"):
        assert eventually(lambda: box.mail)[0]["To"] == ADDRESS


def test_a_site_with_no_server_says_so_and_prints_the_link(use, client, make_user, capsys):
    use("", SPIDER_EMAIL_VERIFICATION="on")
    pages = [client.get(page_sign_up("ada", client, email=ADDRESS).url)]
    pages += [client.get("/accounts/password/reset/"), ask_for_reset(ADDRESS)]
    client.force_login(make_user("bob", email="bob@example.org"))
    pages += [client.get("/accounts/email/")]

    for page in pages:
        assert "This site sends no mail" in page.text
        assert "admin" in page.text
        assert "for a link at" not in page.text
        assert "Ask for a link" not in page.text
    assert "Until you confirm" not in client.get("/privacy/").text
    confirm(link_in(capsys.readouterr().out))
    assert api_token("ada").status_code == 200
