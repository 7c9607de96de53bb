from django.contrib import admin
from django.urls import include, path

from spider_site.operations.health import healthz, livez
from spider_site.operations.metrics import metrics

admin.site.site_header = admin.site.site_title = "Spider admin"

urlpatterns = [
    path("api/v1/", include("spider_site.api.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz),
    path("livez", livez),
    path("metrics", metrics),
    path("", include("frontend.urls")),
]
