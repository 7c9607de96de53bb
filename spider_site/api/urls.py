from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularSwaggerSplitView

from spider_site.api.errors import no_such_route
from spider_site.api.schema_view import SchemaView

# Not Redoc, which fetches its logo from its makers' host. The split view has no inline script.
reference = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api-schema", authentication_classes=[])
)

urlpatterns = [
    path("", include("games.play.urls")),
    path("", include("games.challenges.urls")),
    path("auth/", include("accounts.api_urls")),
    path("", include("games.reviews.urls")),
    path("", include("games.standings.urls")),
    path("", include("games.ladder.urls")),
    path("", include("games.leagues.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.fairplay.urls")),
    path("schema/", SchemaView.as_view(), name="api-schema"),
    path("docs/", reference, name="api-docs"),
    re_path("", no_such_route),
]
