"""EMAIL_URL, against real SMTP servers on loopback."""

import socket
import ssl
import traceback
from contextlib import ExitStack
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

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
)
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

    def check(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (USER.encode(), SECRET.encode()), handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not (session.authenticated and server.transport.get_extra_info("ssl_object")):
            return "530 Log in over TLS"
        if self.answer == "250 OK":
            self.mail.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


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
    confirm(link_in(box.mail[0].get_content()))
    ask_for_reset(ADDRESS)
    reset_password(link_in(box.mail[1].get_content()))

    assert api_token(ADDRESS, NEW_PASSWORD).status_code == 200
    for mail in box.mail:
        assert (mail["From"], mail["To"]) == ("The Club <club@example.org>", ADDRESS)
        assert "Zoë" in mail.get_content()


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
            box.answer = "554 No, thank you" if fault == "refuses the mail" else box.answer
        log_in = f"{LOG_IN}x" if fault == "refuses the log-in" else LOG_IN
        use(f"smtp+tls://{log_in}@{HOST}:{port}", SPIDER_EMAIL_VERIFICATION="on")
        assert settings.EMAIL_TIMEOUT == 5
        settings.EMAIL_TIMEOUT = 0.1 if fault == "hangs" else 60
        if fault == "hangs":
            idle.listen()
        yield


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("down", "ConnectionRefusedError"),
        ("hangs", "timed out"),
        ("refuses the mail", "No, thank you"),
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
    errors = [record.getMessage() for record in caplog.records if record.name == "accounts.adapter"]
    assert ["check EMAIL_URL" in error and cause in error for error in errors] == [True] * 4
    assert "hunter2" not in "".join(errors)


def test_logging_in_gets_the_link_that_an_outage_lost(serve, use, settings, clock):
    box, port = serve()
    use(f"smtp+tls://{LOG_IN}@{HOST}:{port}", SPIDER_EMAIL_VERIFICATION="on")
    settings.EMAIL_TIMEOUT = 60
    box.answer = "451 Try later"
    api_sign_up("ada", email=ADDRESS)
    box.answer = "250 OK"
    clock.shift(180)

    page_log_in("ada")
    confirm(link_in(box.mail[0].get_content()))

    assert api_token("ada").status_code == 200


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


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("mail.example.org", "must start with smtp"),
        ("smtps://me:hunter2@localhost:465", "smtp+ssl:// (port 465)"),
        ("filemail:///var/mail", "must start with smtp"),
        ("smtp://me:hunter2@localhost:587?tls=True", "Only the scheme"),
        ("smtp://me:hunter2@localhost/?EMAIL_USE_TLS=False", "Only the scheme"),
        ("smtp+tls://me:hunter2@localhost:465", "smtp+ssl:// for port 465"),
        ("smtp://me:hunter2@localhost:465", "smtp+ssl:// for port 465"),
        ("smtp+tls://me:hunter2/x@localhost", "URL-encoded"),
        ("smtp+tls://me:25/hunter2@localhost", "URL-encoded"),
        ("smtp+tls://me:25?hunter2@localhost", "URL-encoded"),
        ("smtp+tls://me:#hunter2@localhost", "URL-encoded"),
        ("smtp+tls://me:[hunter2@localhost", "URL-encoded"),
        ("smtp+tls://me:hunter2", "URL-encoded"),
        ("smtp+tls://me:hunter2@:587", "must look like"),
        ("smtp+tls://me:hunter2@localhost:0", "must look like"),
        ("smtp+tls://me:hunter2@localhost:65536", "must look like"),
        ("smtp+tls://hunter2@localhost", "both a user and a password"),
        ("smtp+tls://:hunter2@localhost", "both a user and a password"),
        ("smtp+tls://me:hunter2%C3%A9@localhost", "ASCII"),
    ],
)
def test_a_url_that_would_not_mean_what_it_says_is_refused(configure, url, advice):
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL ") as refusal:
        configure(EMAIL_URL=url)

    assert advice in str(refusal.value)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    ("url", "meaning"),
    [
        ("smtp://localhost", ("localhost", None, None, None)),
        ("smtp://smtp", ("smtp", None, None, None)),
        ("smtp://[::1]:25/", ("::1", 25, None, None)),
        ("smtp+tls://user:password@mail.example.org:587", ("mail.example.org", 587, True, None)),
        ("smtp+ssl://a@b.org:password@mail.example.org:465", ("mail.example.org", 465, None, True)),
    ],
)
def test_a_sound_url_means_what_it_says(configure, url, meaning):
    loaded = configure(EMAIL_URL=url)

    parts = ("HOST", "PORT", "USE_TLS", "USE_SSL")
    assert tuple(loaded.get(f"EMAIL_{part}") for part in parts) == meaning
    assert loaded["SPIDER_SENDS_MAIL"]
