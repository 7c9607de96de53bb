from django.test import Client, RequestFactory
from django.urls import reverse
from django.views.defaults import server_error

from frontend.templatetags.prose import code_spans


def test_every_page_sets_the_csrf_cookie_for_scripts(guest, daily):
    assert guest.get("/").cookies["csrftoken"].value


def test_the_server_error_page_needs_no_database_or_session():
    assert "We dropped the cards" in server_error(RequestFactory().get("/")).text


def test_an_unknown_host_gets_the_bad_request_page():
    response = Client().get("/", headers={"host": "elsewhere.invalid"})
    assert response.status_code == 400
    assert "does not answer to" in response.text


def test_the_reference_covers_the_schema(guest):
    html = guest.get(reverse("api-docs")).text
    paths = guest.get(reverse("api-schema")).json()["paths"]
    assert "/api/v1/games/" in paths
    assert [path for path in paths if f"<code>{path}</code>" not in html] == []
    assert "1 | 2 | 4" in html
    assert '<a href="#Game">' in html
    assert 'id="Game"' in html


def test_code_spans_escape_their_text():
    assert code_spans("<b> `a<b`") == "&lt;b&gt; <code>a&lt;b</code>"
