"""Which usernames are allowed, and when two of them count as the same.

Two names clash when they have the same `loose_fold` (they differ only in case) or the same `shape`
(they look alike). One key cannot do both jobs: "I" is "i" by case and "l" by looks, and merging
all three would make "bill" clash with "Bili".

Released migrations and leagues' banned names depend on what `fold` and `skeleton` return.
"""

import re
import string
import unicodedata
from functools import cache

from confusable_homoglyphs import categories, utils
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

MAX_LENGTH = 40
PUNCTUATION = "_.-"
RESERVED = ("admin", "administrator", "moderator", "anonymous", "deleted")

# Unicode files these with the letters and marks, but they draw nothing.
_INVISIBLE = re.compile(r"\b(FILLER|SELECTOR|JOINER|BLANK|VOWEL INHERENT)\b")
# Scripts that ordinary words mix with others.
_MIXABLE = {"COMMON", "INHERITED", "HAN", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO"}
_MAX_MARKS_PER_LETTER = 3
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# Scripts in which a joiner changes how a word is written.
_JOINING = {
    *("ARABIC", "SYRIAC", "NKO", "MONGOLIAN", "DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI"),
    *("ORIYA", "TAMIL", "TELUGU", "KANNADA", "MALAYALAM", "SINHALA", "MYANMAR", "KHMER"),
}
_VIRAMA = 9  # its combining class


def normalize(name: str) -> str:
    """The stored spelling: full-width and other variant forms become plain ones."""
    return unicodedata.normalize("NFKC", name)


def fold(name: str) -> str:
    return normalize(normalize(name).casefold())


def loose_fold(name: str) -> str:
    """Also across languages: Turkish pairs "I" with a dotless "i", and "i" with a dotted "I"."""
    dotted = fold(_drawn(name)).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    return dotted.replace("i\N{COMBINING DOT ABOVE}", "i")


def shape(name: str) -> str:
    return skeleton(_drawn(name))


def skeleton(name: str) -> str:
    """What a name looks like, after Unicode's report on confusable characters (UTS 39)."""
    shapes = unicodedata.normalize("NFKD", name).translate(_prototypes()).casefold()
    # A second dot over an "i" or a "j" lands on the first.
    return re.sub("(?<=[ij])\u0307", "", shapes).replace("m", "rn")


def is_reserved(name: str) -> bool:
    spellings = (spelling for word in RESERVED for spelling in (word, word.upper()))
    return loose_fold(name) in RESERVED or shape(name) in map(shape, spellings)


def validate(name: str) -> None:
    """Refuses a name for its spelling alone, whoever else has signed up."""
    if len(name) > MAX_LENGTH or len(name := normalize(name)) > MAX_LENGTH:
        raise too_long(MAX_LENGTH)
    for at, character in enumerate(name):
        if not (_is_allowed(character) or _is_spelling_joiner(name, at)):
            raise ValidationError(_why_not(character), code="invalid")
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("Use at least one letter or digit."), code="invalid")
    if _has_stray_mark(_drawn(name)):
        raise ValidationError(_("Each accent must sit on a letter, once."), code="invalid")
    for word in re.split(f"[{PUNCTUATION}]", name):
        if len(set(map(_script, word)) - _MIXABLE) > 1:
            raise ValidationError(
                _("Do not mix alphabets, such as Latin and Cyrillic, within a word."),
                code="invalid",
            )


def too_long(most: int) -> ValidationError:
    words = ngettext("Use at most %(count)s character.", "Use at most %(count)s characters.", most)
    return ValidationError(words % {"count": most}, code="max_length")


def _is_allowed(character: str) -> bool:
    visible = not _INVISIBLE.search(unicodedata.name(character, ""))
    return visible and (
        character.isalpha()
        or character.isdecimal()
        or _is_mark(character)
        or character in PUNCTUATION
    )


def _is_spelling_joiner(name: str, at: int) -> bool:
    """One within a word of a script that needs it, or after a virama, which may end a word."""
    if name[at] not in _JOINERS:
        return False
    base = next((each for each in reversed(name[:at]) if not _is_mark(each)), "")
    if not base.isalpha() or _script(base) not in _JOINING:
        return False
    goes_on = any(each.isalpha() or _is_mark(each) for each in name[at + 1 : at + 2])
    return goes_on or unicodedata.combining(name[at - 1]) == _VIRAMA


def _drawn(name: str) -> str:
    """Without its joiners, or the marks of direction that come along when a name is copied."""
    return "".join(each for each in name if unicodedata.category(each) != "Cf")


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")


def _script(character: str) -> str:
    return str(categories.alias(character))  # type: ignore[no-untyped-call]


def _why_not(character: str) -> str:
    if character == " ":
        return _("A username cannot have spaces. Write it as one word.")
    # Punctuation can be shown as it is. Anything else may draw nothing, so it is named.
    is_shown = unicodedata.category(character).startswith("P") or character in string.punctuation
    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    return _("A username cannot have “%(character)s”. Use only letters, digits and _ . -") % {
        "character": character if is_shown else name
    }


def _has_stray_mark(name: str) -> bool:
    base, marks = "", ""
    for character in unicodedata.normalize("NFD", name):
        if not _is_mark(character):
            base, marks = character, ""
        elif not base.isalpha() or character in marks or len(marks) == _MAX_MARKS_PER_LETTER:
            return True
        else:
            marks += character
    return False


@cache
def _prototypes() -> dict[int, str]:
    """Maps each confusable character to the one that stands for its shape."""
    # The data wraps right-to-left characters in direction marks.
    alike = {
        key.strip("\u200e"): [entry["c"].strip("\u200e") for entry in entries]
        for key, entries in utils.load("confusables.json").items()  # type: ignore[no-untyped-call]
    }
    table = {}
    # It lists each pair both ways: a prototype has all its look-alikes, and they have only it.
    for character, (other, *more) in alike.items():
        if len(character) == 1 and not more:
            is_pair = len(other) == 1 and len(alike[other]) == 1
            table[ord(character)] = min(character, other) if is_pair else other
    return table
