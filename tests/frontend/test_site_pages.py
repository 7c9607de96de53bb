from django.conf import settings
from django.test import Client, RequestFactory
from django.views.defaults import server_error


def test_every_page_sets_the_csrf_cookie_for_scripts(guest, daily):
    assert guest.get("/").cookies[settings.CSRF_COOKIE_NAME].value


def test_the_server_error_page_needs_no_database_or_session():
    assert "Something went wrong" in server_error(RequestFactory().get("/")).text


def test_an_unknown_host_is_told_what_is_wrong():
    response = Client().get("/", headers={"host": "elsewhere.invalid"})
    assert response.status_code == 400
    assert "elsewhere.invalid" in response.text
