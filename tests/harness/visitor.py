"""Someone who uses a site that is serving, by its API and its forms."""

import base64
import hmac

API = "/api/v1"
# Django asks only that the cookie and the header agree.
CSRF = "c" * 32


class Visitor:
    """Whoever holds this token or session cookie, or neither."""

    def __init__(self, site, token="", session=""):
        self.site, self.token, self.session = site, token, session

    def request(self, method, path, headers=(), **options):
        # Under the names that a browser holds from before each site had its own.
        own = {"Cookie": f"csrftoken={CSRF}; sessionid={self.session}", "X-CSRFToken": CSRF}
        if self.token:
            own["Authorization"] = f"Token {self.token}"
        response = self.site.http.request(method, path, headers=own | dict(headers), **options)
        given = (value for name, value in response.cookies.items() if name.startswith("sessionid"))
        self.session = next(given, self.session)
        return response

    def get(self, route):
        return self.call("GET", route)

    def post(self, route, /, **body):
        return self.call("POST", route, json=body)

    def call(self, method, route, **options):
        """The answer of an API route that must succeed."""
        response = self.request(method, f"{API}/{route}", **options)
        assert response.is_success, (method, route, response.text)
        return response.json() if response.content else None

    def submit(self, path, **form):
        """Sends a page's form, and returns where the site leads on to."""
        response = self.request("POST", path, data=form)
        assert response.is_redirect, (path, response.status_code, response.text)
        return response.headers["Location"]

    def log_in(self, name, password):
        return self.submit("/accounts/login/", login=name, password=password)


def one_time_code(secret, now):
    """What an authenticator app shows, by RFC 6238."""
    period = int(now.timestamp()) // 30
    digest = hmac.digest(base64.b32decode(secret), period.to_bytes(8), "sha1")
    start = digest[-1] % 16
    return f"{int.from_bytes(digest[start : start + 4]) % 2**31 % 10**6:06}"
