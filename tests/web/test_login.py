"""The cookie that keeps a login where a page's own storage is deleted."""

import pytest

from tests.web.harness import Web, request

PATH = "/login/kept"


def post(body, encrypted=False, **headers):
    visitor = Web().visit(encrypted=encrypted)
    visitor.feed(request(PATH, "POST", **{"Content-Length": len(body)}, **headers) + body)
    return visitor.response()


def test_a_login_is_kept_for_90_days_and_given_back_only_to_its_own_site():
    cookie, *attributes = (
        post(b"key=abc&name=Ann", encrypted=True).headers["Set-Cookie"].split("; ")
    )
    assert set(attributes) == {"Max-Age=7776000", "Secure", "HttpOnly", "SameSite=strict"}
    _status, headers, body = Web().visit().fetch(PATH, Cookie=cookie)
    assert (body, headers["Cache-Control"]) == (b"key=abc&name=Ann", "no-store")
    assert Web().visit().fetch(PATH, Cookie=cookie, Host="game.test:1").body == b""
    assert Web().visit().fetch(PATH, Cookie=cookie, Origin="https://other.test").status == 403


def test_posting_nothing_forgets_it():
    assert "Max-Age=0" in post(b"").headers["Set-Cookie"]


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [(b"a; Domain=test", {}, 400), (b"a" * 513, {}, 400), (b"a", {"Origin": "http://x.test"}, 403)],
)
def test_nothing_else_becomes_a_cookie(body, headers, status):
    response = post(body, **headers)
    assert (response.status, response.headers["Set-Cookie"]) == (status, None)
