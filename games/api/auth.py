"""`auth/signup/` and `auth/token/`. They share their rules and limits with the pages."""

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError as FormError
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from rest_framework import serializers
from rest_framework.exceptions import (
    AuthenticationFailed,
    PermissionDenied,
    Throttled,
    ValidationError,
)
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts import signup, verification
from accounts.adapter import MAX_EMAIL_LENGTH, MAX_PASSWORD_LENGTH
from accounts.models import Token, User
from games.api.base import TextField, validated
from games.api.routes import route
from plumbing.lanes import LaneName


class CredentialsSerializer(Serializer[None]):
    # Looser than the username rule, which counts an accent and its letter as one.
    username = TextField(max_length=200)
    password = TextField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)


class SignupSerializer(CredentialsSerializer):
    email = TextField(
        max_length=MAX_EMAIL_LENGTH,
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="Required when the site verifies email addresses.",
    )
    invite = TextField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="The code that ends an invite link. Required when sign-up is by invite.",
    )


class TokenSerializer(Serializer[None]):
    token = serializers.CharField()


class SignupTokenSerializer(Serializer[None]):
    token = serializers.CharField(
        allow_null=True, help_text="Null while the email address awaits verification."
    )


@method_decorator([login_not_required, never_cache], name="dispatch")
class AuthView(APIView):
    """Trusts no session and no token, so there is no log-in for a forged request to borrow."""

    authentication_classes = ()
    permission_classes = ()
    limit: str

    def check_throttles(self, request: Request) -> None:
        super().check_throttles(request)
        if request.method == "POST" and not ratelimit.consume(request._request, action=self.limit):
            raise _throttled("Too many requests from your address.")

    def get_authenticate_header(self, request: Request) -> str:
        return "Token"


class NewAccountView(AuthView):
    limit = "signup"

    @route(
        "Sign up",
        {201: SignupTokenSerializer},
        body=SignupSerializer,
        lane=LaneName.PASSWORDS,
        operation_id="sign_up",
        description="Refusals (403): `signup_closed`, `invite_required`, `invite_invalid`.",
    )
    def post(self, request: Request) -> Response:
        data = validated(SignupSerializer, request.data)
        invite = data.get("invite") or ""
        if not signup.is_open(invite):
            raise _closed(invite)
        passwords = dict.fromkeys(("password1", "password2"), data["password"])
        form = signup.SignupForm({**data, **passwords}, invite=invite)
        if not form.is_valid():
            raise _invalid(FormError(form.errors.as_data()))
        try:
            token = signup.sign_up_for_token(request._request, form)
        except signup.InviteSpent as error:
            raise _closed(invite) from error
        except FormError as error:
            raise _invalid(error) from error
        return Response({"token": token}, 201)


class LogInView(AuthView):
    limit = "login"

    @route(
        "Get a token",
        TokenSerializer,
        body=CredentialsSerializer,
        lane=LaneName.PASSWORDS,
        operation_id="get_token",
        description="Refusals: `invalid_credentials` (401); `account_inactive`, "
        "`email_unverified` and `second_factor` (403). Five wrong passwords lock the name (429).",
    )
    def post(self, request: Request) -> Response:
        credentials = validated(CredentialsSerializer, request.data)
        try:
            user = get_adapter().authenticate(request._request, **credentials)
        except FormError as error:
            raise _throttled("Too many failed log-ins.") from error
        if not isinstance(user, User):
            raise _wrong_credentials()
        _check_may_have_token(user)
        try:
            return Response({"token": Token.objects.issue(user)})
        except User.DoesNotExist as error:
            raise _wrong_credentials() from error


def _check_may_have_token(user: User) -> None:
    if not user.is_active:
        raise PermissionDenied("This account has been deactivated.", "account_inactive")
    if verification.is_awaited(user):
        raise PermissionDenied(
            "Confirm your email address first. Log in on the site to see how.",
            "email_unverified",
        )
    if is_mfa_enabled(user):
        raise PermissionDenied(
            "This account has a second factor, so a password alone cannot get a token.",
            "second_factor",
        )


def _closed(invite: str) -> PermissionDenied:
    code, reason = signup.refusal(invite)
    if settings.SPIDER_CONTACT:
        reason += f" Contact: {settings.SPIDER_CONTACT}"
    return PermissionDenied(reason, code)


def _invalid(error: FormError) -> ValidationError:
    fields = error.message_dict
    return ValidationError({name.replace("password1", "password"): fields[name] for name in fields})


def _throttled(reason: str) -> Throttled:
    return Throttled(settings.SPIDER_ACCOUNT_LIMIT_WINDOW, reason)


def _wrong_credentials() -> AuthenticationFailed:
    return AuthenticationFailed("The username or password is wrong.", "invalid_credentials")
