"""The admin's log-in, and its pages for users, groups and invites."""

# Imported first, so that the pages they register can be taken down below.
import allauth.account.admin
import allauth.mfa.admin  # noqa: F401
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth.models import Group
from django.views.generic import RedirectView

from accounts.admin.invites import InviteAdmin
from accounts.admin.users import GroupAdmin, UserAdmin
from accounts.models import Invite, User

# Django's own form is never reached, even by staff: it would skip the lock-out and second factor.
_to_index = RedirectView.as_view(pattern_name="admin:index")
admin.site.login = secure_admin_login(_to_index)  # type: ignore[method-assign]

# allauth's pages would let staff read a second factor's secret, or put their own address on
# another account and then reset its password. The user page offers what is safe instead.
admin.site.unregister([EmailAddress, Authenticator, Group])

admin.site.register(User, UserAdmin)
admin.site.register(Group, GroupAdmin)
admin.site.register(Invite, InviteAdmin)
