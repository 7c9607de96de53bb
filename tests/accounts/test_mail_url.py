"""What EMAIL_URL may say."""

import traceback

import pytest
from django.core.exceptions import ImproperlyConfigured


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
