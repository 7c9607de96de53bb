from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from frontend.views.reference import reference
from spider_site.api.errors import no_such_route

urlpatterns = [
    path("", include("games.play.urls")),
    path("", include("games.challenges.urls")),
    path("auth/", include("accounts.api_urls")),
    path("", include("games.reviews.urls")),
    path("", include("games.standings.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.fairplay.urls")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", reference, name="api-docs"),
    re_path("", no_such_route),
]
