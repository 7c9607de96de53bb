"""Making reviewers, and their claims on cases."""

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.fairplay.access import free_for
from games.fairplay.models import Case

GROUP = "Reviewers"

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
    user.is_staff &= user.is_superuser or user.groups.exists() or user.user_permissions.exists()
    user.save(update_fields=["is_staff"])


def claim(case: Case, reviewer: User) -> bool:
    """False if someone else has it in hand."""
    free = Case.objects.filter(free_for(reviewer), pk=case.pk)
    return bool(free.update(claimed_by=reviewer, claimed_at=timezone.now()))


def release(case: Case, reviewer: User) -> None:
    Case.objects.filter(pk=case.pk, claimed_by=reviewer).update(claimed_by=None, claimed_at=None)
