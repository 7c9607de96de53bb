"""A site at a chosen time, reached only by `spider`, HTTP and its socket."""

import base64
import hmac
import json
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from tests.services import free_port
from tests.site.running import environment, eventually

HERE = Path(__file__).parent
API = "/api/v1"
METRICS_TOKEN = "for-the-scraper"
# Django asks only that the cookie and the header agree.
CSRF = "c" * 32


class Site:
    def __init__(self, folder, now, **variables):
        self.folder, self.now, self.log = folder, now, folder.with_suffix(".log")
        self.environment = environment(
            folder, SPIDER_SIGNUP="invite", SPIDER_METRICS_TOKEN=METRICS_TOKEN, **variables
        )

    def spider(self, *arguments):
        """The output of a command that must succeed."""
        return self.python("launcher.py", self.now.timestamp(), *arguments)

    def python(self, script, *arguments):
        done = subprocess.run(
            _command(script, *arguments),
            env=self.environment,
            input="",
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def serving(self):
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        with (
            self._running("serve", "--no-worker", "--port", port) as self._server,
            httpx.Client(base_url=self.address, trust_env=False, timeout=60) as self.http,
        ):
            eventually(self._is_up)
            yield self

    def work(self, only, until, seconds=120):
        with self._running("worker", "--only", only):
            eventually(until, seconds=seconds)

    def wait(self, **length):
        """Moves the clock on. Only while serving."""
        self.now += timedelta(**length)
        order = f"{self.now.timestamp()}\n"
        print(order, end="", file=self._server.stdin, flush=True)
        assert order in self._server.stdout

    def first_frame(self, path):
        with connect(self.address.replace("http", "ws") + path, proxy=None) as socket:
            return json.loads(socket.recv(timeout=60))

    def metrics(self):
        scrape = self.http.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
        families = text_string_to_metric_families(scrape.raise_for_status().text)
        return [s for family in families for s in family.samples if s.name.startswith("spider_")]

    def metric_names(self):
        """With their labels. The `_created` ones are the client library's own."""
        samples = [sample for sample in self.metrics() if not sample.name.endswith("_created")]
        labels = {f"{sample.name} by {label}" for sample in samples for label in sample.labels}
        return sorted({sample.name for sample in samples} | labels)

    def gauge(self, name):
        return next(sample.value for sample in self.metrics() if sample.name == name)

    @contextmanager
    def _running(self, *arguments):
        with (
            self.log.open("a") as log,
            subprocess.Popen(
                _command("launcher.py", self.now.timestamp(), *arguments),
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            ) as process,
        ):
            try:
                yield process
            finally:
                process.terminate()

    def _is_up(self):
        assert self._server.poll() is None, self.log.read_text()
        try:
            return self.http.get("/livez").is_success
        except httpx.TransportError:
            return False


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


def _command(script, *arguments):
    # -P keeps this folder off the import path. PYTHONPATH or the install says whose code runs.
    return [sys.executable, "-P", HERE / script, *map(str, arguments)]
