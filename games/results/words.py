"""A result in a player's words, for a page and for a chat."""

from django.utils.translation import ngettext


def loss_in_words(completed: int, face_down: int) -> list[str]:
    suits = ngettext("%(count)s of 8 suits completed", "%(count)s of 8 suits completed", completed)
    cards = ngettext("%(count)s card face down", "%(count)s cards face down", face_down)
    return [suits % {"count": completed}, cards % {"count": face_down}]
