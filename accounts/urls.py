from django.urls import include, path, re_path

from accounts.views import ConfirmEmailView, SignupView

urlpatterns = [
    path("signup/", SignupView.as_view(), name="account_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("", include("allauth.urls")),
]
