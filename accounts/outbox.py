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
from plumbing.jobs.queues import Queue, RetryJob

MAX_WAITING = 1000
# A link works for three days, so one that arrives at the last try still has two.
HOURS_KEPT = 24
MAIL = Queue("mail", longest_delay=timedelta(minutes=30))
# RFC 3463's codes for a mailbox or its domain that is unknown, malformed, moved or disabled.
_NO_SUCH_MAILBOX = re.compile(rb"5\.(1\.(1|2|3|6|10)|2\.1)\b")

logger = logging.getLogger(__name__)


def add(user: User, address: str, subject: str, body: str) -> None:
    if UnsentMail.objects.count() >= MAX_WAITING:
        logger.error("Dropped a mail for account %s: %s are waiting already", user.pk, MAX_WAITING)
        return
    with suppress(User.DoesNotExist), transaction.atomic():
        unsent = user.lock_and_reread().unsent_mail
        MAIL.add(unsent.create(address=address, subject=subject, body=body).pk)


def send_next() -> bool:
    return MAIL.run_next(_try)


def drop_stale() -> None:
    stale = UnsentMail.objects.filter(created_at__lte=timezone.now() - timedelta(hours=HOURS_KEPT))
    # Looking first spares SQLite's write lock.
    if stale.exists() and (count := stale.delete()[0]):
        logger.error("Gave up on mail that had waited %s hours: %s in all", HOURS_KEPT, count)


def _try(mail_pk: int) -> None:
    since = timezone.now() - timedelta(hours=HOURS_KEPT)
    row = UnsentMail.objects.filter(pk=mail_pk, created_at__gt=since)
    if not (mail := row.first()):
        return
    try:
        _send(mail)
    except (OSError, ValueError, ImproperlyConfigured) as error:
        if not _is_final(error):
            logger.error(
                "Could not send %s; check EMAIL_URL and SPIDER_EMAIL_FROM: %r", mail, error
            )
            raise RetryJob from None
        logger.error("Gave up on %s, which the server refused: %r", mail, error)
    else:
        logger.info("Sent %s", mail)
    row.delete()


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
