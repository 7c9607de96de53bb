"""Staff look after players. Only a superuser can touch staff accounts or hand out powers."""

from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.models import User
from plumbing.addresses import public_url
from plumbing.bidi import isolate

POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")
HISTORY = ("date_joined", "last_login", "invite")
SANCTIONS = ("sanction", "names_taken_away")
NAMES = ("username", "folded_name", "loose_name")


class UserForm(UserChangeForm[User]):
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        others = EmailAddress.objects.filter(email=email, verified=True).exclude(user=self.instance)
        if email != self.instance.email and others.exists():
            raise forms.ValidationError("Another account has this address.", code="unique")
        return email


class UserAdmin(auth_admin.UserAdmin[User]):
    form = UserForm
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "is_active")}),
        ("Verdicts", {"fields": SANCTIONS, "description": "Only the review desk changes these."}),
        ("Powers", {"fields": POWERS}),
        ("History", {"fields": HISTORY}),
    )
    list_display = (
        "username",
        "email",
        "is_active",
        "is_staff",
        "sanction",
        "date_joined",
        "last_login",
    )
    list_filter = ("is_active", "is_staff", "is_superuser", "groups", "barred", "suspended")
    search_fields = (*NAMES, *(f"former_names__{name}" for name in NAMES), "email")
    actions = ("issue_reset_links", "verify_email", "revoke_tokens", "remove_second_factor")

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and (obj.is_staff or obj.is_superuser) and not request.user.is_superuser:
            return False
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting a player would rewrite past leaderboards. Clear "Active" instead."""
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return HISTORY + SANCTIONS + (() if request.user.is_superuser else POWERS)

    def sanction(self, user: User) -> str:
        """In words: Django would draw a bar as a green tick."""
        return "Suspended" if user.suspended else "Barred" if user.barred else "None"

    def names_taken_away(self, user: User) -> str:
        return ", ".join(isolate(name.username) for name in user.former_names.all()) or "None"

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except IntegrityError:
            # Someone took the name after it was checked. A second pass reports that on the form.
            return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # Otherwise the old address could still reset the password.
            EmailAddress.objects.filter(user=obj).delete()
            if obj.email:
                EmailAddress.objects.create(user=obj, email=obj.email, primary=True)

    @admin.action(description="Issue a password reset link", permissions=["change"])
    def issue_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        issued = []
        for user in self._changeable(request, users):
            issued.append((user, _reset_link(request, user)))
            self.log_change(request, user, "Issued a password reset link.")
        if not issued:
            return None
        context = {
            **self.admin_site.each_context(request),
            "title": "Password reset links",
            "links": issued,
        }
        return TemplateResponse(request, "accounts/reset_links.html", context)

    @admin.action(description="Mark the email address as verified", permissions=["change"])
    def verify_email(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._changeable(request, users):
            address = EmailAddress.objects.filter(user=user, primary=True).first()
            if address and address.set_verified():
                self._record(request, user, "Marked the email address as verified.")
            else:
                reason = "there is no address, or another account has verified it."
                self._tell(request, user, reason, messages.ERROR)

    @admin.action(description="Revoke API tokens", permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._changeable(request, users):
            user.tokens.all().delete()
            self._record(request, user, "Revoked all API tokens.")

    @admin.action(description="Remove the second factor", permissions=["change"])
    def remove_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._changeable(request, users):
            Authenticator.objects.filter(user=user).delete()
            self._record(request, user, "Removed the second factor.")

    def _changeable(self, request: HttpRequest, users: QuerySet[User]) -> list[User]:
        """Django checks an action's permission for the model only, not for each row."""
        allowed = []
        for user in users:
            if self.has_change_permission(request, user):
                allowed.append(user)
            else:
                reason = "only a superuser can do this to a staff account."
                self._tell(request, user, reason, messages.ERROR)
        return allowed

    def _record(self, request: HttpRequest, user: User, what: str) -> None:
        self.log_change(request, user, what)
        self._tell(request, user, what, messages.SUCCESS)

    def _tell(self, request: HttpRequest, user: User, what: str, level: int) -> None:
        self.message_user(request, f"{isolate(user.username)}: {what}", level)


class GroupAdmin(auth_admin.GroupAdmin):
    """Whoever can edit their own group can give themselves any permission."""

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_delete_permission = has_change_permission


def _reset_link(request: HttpRequest, user: User) -> str:
    """The same single-use link that a reset mail carries."""
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return public_url(request, reverse("account_reset_password_from_key", kwargs=parts))
