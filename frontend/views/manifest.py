"""What a browser needs to install the site as an app."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

FELT = "#14553f"
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable-512", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """A view and not a static file, because the icons' names carry hashes."""
    home = reverse("home")
    app = {
        "id": home,
        "name": "Spider Solitaire",
        "short_name": "Spider",
        "description": "Three new deals a day, live leaderboards and unlimited practice.",
        "lang": "en",
        "categories": ["games"],
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": [
            {
                "src": static(f"frontend/icons/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
        "shortcuts": [
            {"name": "Practice", "url": reverse("practice")},
            {"name": "Statistics", "url": reverse("statistics")},
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")
