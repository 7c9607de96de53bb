"""Mail waits here for the worker, so that no request waits for a mail server."""

import logging
import re
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone

from accounts.models import UnsentMail, User

MAX_WAITING = 1000
# A link works for three days, so one that arrives at the last try still has two.
HOURS_KEPT = 24
MAX_PAUSE_MINUTES = 30
# Outlasts a try whose every step nearly times out. If the worker dies, the mail waits this long.
CLAIM = timedelta(minutes=5)
# RFC 3463's codes for a mailbox or its domain that is unknown, malformed, moved or disabled.
_NO_SUCH_MAILBOX = re.compile(rb"5\.(1\.(1|2|3|6|10)|2\.1)\b")

logger = logging.getLogger(__name__)


def add(user: User, address: str, subject: str, body: str) -> None:
    if UnsentMail.objects.count() >= MAX_WAITING:
        logger.error("Dropped a mail for account %s: %s are waiting already", user.pk, MAX_WAITING)
        return
    with suppress(User.DoesNotExist), transaction.atomic():
        user.lock_and_reread().unsent_mail.create(address=address, subject=subject, body=body)


def send_next() -> bool:
    """Try the mail that is due and has failed least. False if there is none."""
    now = timezone.now()
    due = UnsentMail.objects.filter(
        due_at__lte=now, created_at__gt=now - timedelta(hours=HOURS_KEPT)
    )
    mail = due.order_by("failures", "pk").first()
    if mail is None:
        return False
    # One statement, so that only one worker gets it, and no lock is held while the server talks.
    if due.filter(pk=mail.pk).update(due_at=now + CLAIM):
        _try(mail)
    return True


def drop_stale() -> None:
    stale = UnsentMail.objects.filter(created_at__lte=timezone.now() - timedelta(hours=HOURS_KEPT))
    # Looking first spares SQLite's write lock.
    if stale.exists() and (count := stale.delete()[0]):
        logger.error("Gave up on mail that had waited %s hours: %s in all", HOURS_KEPT, count)


def _try(mail: UnsentMail) -> None:
    row = UnsentMail.objects.filter(pk=mail.pk)
    try:
        _send(mail)
    except (OSError, ValueError, ImproperlyConfigured) as error:
        if _is_final(error):
            logger.error("Gave up on %s, which the server refused: %r", mail, error)
            row.delete()
        else:
            minutes = min(2**mail.failures, MAX_PAUSE_MINUTES)
            logger.error(
                "Could not send %s; check EMAIL_URL and SPIDER_EMAIL_FROM. Next try in %s min: %r",
                mail,
                minutes,
                error,
            )
            due_at = timezone.now() + timedelta(minutes=minutes)
            row.update(failures=mail.failures + 1, due_at=due_at)
    else:
        row.delete()
        logger.info("Sent %s", mail)


def _send(mail: UnsentMail) -> None:
    if not settings.SPIDER_SENDS_MAIL:
        # Django would print it or drop it, and call that sent.
        raise ImproperlyConfigured("The worker has no mail server.")
    send_mail(mail.subject, mail.body, None, [mail.address])


def _is_final(error: Exception) -> bool:
    """Only if it blames the address.

    A server may refuse the sender or relaying at the same step, which the operator can mend.
    """
    return isinstance(error, SMTPRecipientsRefused) and all(
        _NO_SUCH_MAILBOX.match(words) for _, words in error.recipients.values()
    )
