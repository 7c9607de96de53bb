from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from spider_site.api.errors import no_such_route

urlpatterns = [
    path("auth/", include("accounts.api_urls")),
    path("", include("games.challenges.urls")),
    path("", include("games.play.urls")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    re_path("", no_such_route),
]
