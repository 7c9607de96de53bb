"""Who may judge, and which case is theirs to take."""

from datetime import timedelta

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.fairplay.cases import open_cases
from games.fairplay.models import Case

GROUP = "Reviewers"
JUDGE = "fairplay.judge_case"
# A claim that is left this long no longer keeps others away.
CLAIM_LIFE = timedelta(minutes=30)

_PERMISSIONS = ("view_case", "judge_case", "view_verdict")


def create_group(app_config: AppConfig, using: str, **kwargs: object) -> None:
    """Receives `post_migrate`."""
    create_permissions(app_config, verbosity=0, using=using)
    group, _ = Group.objects.get_or_create(name=GROUP)
    ours = Permission.objects.filter(content_type__app_label=app_config.label)
    group.permissions.add(*ours.filter(codename__in=_PERMISSIONS))


@transaction.atomic
def appoint(user: User) -> None:
    user.groups.add(Group.objects.get(name=GROUP))
    user.is_staff = True
    user.save(update_fields=["is_staff"])


@transaction.atomic
def dismiss(user: User) -> None:
    user.groups.remove(Group.objects.get(name=GROUP))
    user.is_staff = user.is_superuser or user.groups.exists() or user.user_permissions.exists()
    user.save(update_fields=["is_staff"])


def is_only_reviewer(user: User) -> bool:
    reviewers = User.objects.with_perm(
        JUDGE, backend="allauth.account.auth_backends.AuthenticationBackend"
    )
    return not reviewers.filter(is_staff=True).exclude(pk=user.pk).exists()


def cases_for(reviewer: User) -> QuerySet[Case]:
    """Every case that this reviewer may read or judge: not their own, if anyone else could."""
    cases = Case.objects.all()
    return cases if is_only_reviewer(reviewer) else cases.exclude(player=reviewer)


def queue_for(reviewer: User) -> QuerySet[Case]:
    """The waiting cases that nobody else has in hand, in order."""
    return (open_cases() & cases_for(reviewer)).filter(_free_for(reviewer), waiting=True)


def claim(case: Case, reviewer: User) -> bool:
    """False if someone else has it in hand."""
    free = Case.objects.filter(_free_for(reviewer), pk=case.pk)
    return bool(free.update(claimed_by=reviewer, claimed_at=timezone.now()))


def release(case: Case, reviewer: User) -> None:
    Case.objects.filter(pk=case.pk, claimed_by=reviewer).update(claimed_by=None, claimed_at=None)


def _free_for(reviewer: User) -> Q:
    lapsed = Q(claimed_at__lt=timezone.now() - CLAIM_LIFE)
    return Q(claimed_by=None) | Q(claimed_by=reviewer) | lapsed
