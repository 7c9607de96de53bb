"""Django's Argon2, in a subprocess: each password takes 100 MB, and every core that it can get."""

from django.contrib.auth.hashers import Argon2PasswordHasher

from plumbing.subprocesses import in_subprocess


class Argon2InSubprocess(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return in_subprocess(Argon2PasswordHasher().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return in_subprocess(Argon2PasswordHasher().verify, password, encoded)
