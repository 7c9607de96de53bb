"""Players and their API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    pass


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class TokenManager(models.Manager["Token"]):
    def issue(self, user: User) -> str:
        key = secrets.token_hex(32)
        self.create(user=user, digest=digest(key))
        return key


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = TokenManager()

    def __str__(self) -> str:
        return f"Token {self.pk}"
