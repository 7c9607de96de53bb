"""allauth's forms, in the site's words and with its rules. Sign-up's is in signup.py."""

from typing import Any

from allauth.account import app_settings, forms
from allauth.account.utils import passthrough_next_redirect_url
from django.forms import CharField, Form, TextInput
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import verification

PASSWORD_HELP = _("At least 8 characters.")


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = CharField(
            label=_("Username or email"),
            max_length=app_settings.EMAIL_MAX_LENGTH,
            widget=TextInput(
                {"autocomplete": "username", "autocapitalize": "none", "autocorrect": "off"}
            ),
        )
        if self.request:
            reset = passthrough_next_redirect_url(
                self.request, reverse("account_reset_password"), "next"
            )
            self.fields["password"].help_text = format_html(
                '<a class="more" href="{}">{}</a>', reset, _("Forgot your password?")
            )


class ResetPasswordForm(forms.ResetPasswordForm):
    def clean_email(self) -> str:
        # allauth falls back on unconfirmed addresses, which may be anyone's.
        email: str = self.cleaned_data["email"]
        self.users = list(verification.owner_of(email).filter(is_active=True))
        return email


class NewPassword(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("New password")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("New password (again)")


class ResetPasswordKeyForm(NewPassword, forms.ResetPasswordKeyForm):
    pass


class ChangePasswordForm(NewPassword, forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].label = _("Current password")
