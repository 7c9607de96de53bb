"""Django's Argon2, run aside: each password takes 100 MB, and every core that it can get."""

from django.contrib.auth.hashers import Argon2PasswordHasher

from plumbing.aside import aside


class Argon2Aside(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return aside(Argon2PasswordHasher().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return aside(Argon2PasswordHasher().verify, password, encoded)
