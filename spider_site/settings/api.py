"""Django REST framework and the OpenAPI schema."""

from spider_site.settings import site

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.authentication.TokenAuthentication",
        "games.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.negotiation.QuickNegotiation",
    "DEFAULT_PARSER_CLASSES": ["games.api.parsers.JSONObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": ["games.api.routes.RouteThrottle"],
    "EXCEPTION_HANDLER": "games.api.errors.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": site.SPIDER_SITE_NAME,
    "DESCRIPTION": (
        "Play [Spider Solitaire](/) and read its leaderboards. The server checks each move.\n\n"
        "Send and receive JSON, with your token in the header `Authorization: Token …`."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "GameKind": "games.api.game_state.KINDS",
        "GameStatus": "games.api.game_state.STATUSES",
        "LadderGameStatus": "games.api.ladder.LADDER_STATUSES",
        "ReviewStatus": "games.api.reviews.REVIEW_STATUSES",
    },
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "DISABLE_DOCSTRING_DESCRIPTIONS": True,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "games.api.examples.add_examples",
    ],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Swagger UI logs an error for a link to an operation whose id has an underscore.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False},
}
