"""The names that people give to things."""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

MAX_TITLE = 50

# These would turn round the words that follow a title, wherever it is pasted.
_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_NOT_IN_XML = "\ufffe\uffff"


def clean_title(typed: str) -> str:
    """One line with single spaces, which is empty if only spaces were typed."""
    title = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(title) > MAX_TITLE:
        text = ngettext(
            "Use at most %(count)s character.", "Use at most %(count)s characters.", MAX_TITLE
        )
        raise ValidationError(text % {"count": MAX_TITLE}, code="max_length")
    if unfit := next(filter(_is_control, title), None):
        text = _("Leave out the hidden character %(code)s.")
        raise ValidationError(text % {"code": f"U+{ord(unfit):04X}"}, code="invalid")
    if title and not any(unicodedata.category(character)[0] in "LNS" for character in title):
        raise ValidationError(_("Use at least one letter, digit or symbol."), code="invalid")
    return title


class TitleFormField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_title(super().to_python(value) or "")


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs")
        or unicodedata.bidirectional(character) in _DIRECTIONS
        or character in _NOT_IN_XML
    )
