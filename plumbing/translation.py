from typing import cast

from django.utils import translation


def gettext_lazy(text: str) -> str:
    """Django's, for an attribute that the engine declares as `str`, such as an error's `detail`."""
    return cast("str", translation.gettext_lazy(text))
