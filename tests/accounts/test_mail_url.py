"""What EMAIL_URL may say."""

import traceback

import pytest
from django.core.exceptions import ImproperlyConfigured


@pytest.mark.parametrize(
    "url",
    [
        "mail.example.org",
        "smtps://me:hunter2@localhost:465",
        "filemail:///var/mail",
        "smtp://me:hunter2@localhost:587?tls=True",
        "smtp://me:hunter2@localhost/?EMAIL_USE_TLS=False",
        "smtp+tls://me:hunter2@localhost:465",
        "smtp://me:hunter2@localhost:465",
        "smtp+tls://me:hunter2/x@localhost",
        "smtp+tls://me:25/hunter2@localhost",
        "smtp+tls://me:25?hunter2@localhost",
        "smtp+tls://me:#hunter2@localhost",
        "smtp+tls://me:[hunter2@localhost",
        "smtp+tls://me:hunter2",
        "smtp+tls://me:hunter2@:587",
        "smtp+tls://me:hunter2@localhost:0",
        "smtp+tls://me:hunter2@localhost:65536",
        "smtp+tls://hunter2@localhost",
        "smtp+tls://:hunter2@localhost",
        "smtp+tls://me:hunter2%C3%A9@localhost",
    ],
)
def test_a_url_that_would_not_mean_what_it_says_is_refused(configure, url):
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL must look like") as refusal:
        configure(EMAIL_URL=url)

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
