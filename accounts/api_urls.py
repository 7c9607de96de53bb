from django.urls import path

from accounts.api import SignupView, TokenView

urlpatterns = [
    path("signup/", SignupView.as_view(), name="api-signup"),
    path("token/", TokenView.as_view(), name="api-token"),
]
