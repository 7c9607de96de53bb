"""Public ids: opaque, unguessable, and safe in a URL."""

import re
import secrets

from django.utils.crypto import salted_hmac

ID_LENGTH = 20

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"  # 5 bits a letter, none easily misread
_ID = re.compile(f"[{_ALPHABET}]{{{ID_LENGTH}}}")


def new_id() -> str:
    return random_text(ID_LENGTH)


def id_from(*parts: object) -> str:
    """The same for the same parts, and as hard to guess as any other."""
    digest = salted_hmac("spider.id", repr(parts), algorithm="sha256").digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:ID_LENGTH])


def new_sealed_seed() -> str:
    """Too long to be found from its commitment, or from the cards that show."""
    return secrets.token_hex(32)


def random_text(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def is_id(text: str) -> bool:
    """Checked before a look-up, because PostgreSQL raises on text such as NUL."""
    return _ID.fullmatch(text) is not None
