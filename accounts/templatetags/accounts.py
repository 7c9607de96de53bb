from typing import Any

from django import template
from django.conf import settings
from django.forms import BaseForm

from accounts import signup, verification
from accounts.models import User

register = template.Library()


@register.simple_tag(takes_context=True)
def signup_is_open(context: template.Context) -> bool:
    """Whether to offer this visitor sign-up: it is open to all, or they followed an invite."""
    request: Any = context.get("request")
    # An error page can be drawn before the session middleware has run.
    return signup.is_open(signup.held_invite(request) if hasattr(request, "session") else "")


@register.simple_tag
def why_no_signup() -> str:
    return signup.refusal("")[1]


@register.simple_tag
def sends_mail() -> bool:
    return settings.SPIDER_SENDS_MAIL


@register.filter
def address_to_confirm(user: User) -> str:
    return verification.unconfirmed_address(user) if settings.SPIDER_SENDS_MAIL else ""


@register.filter
def last_password(form: BaseForm) -> str:
    """The name of its last password field, or ""."""
    names = [field.name for field in form if field.widget_type == "password"]
    return names[-1] if names else ""
