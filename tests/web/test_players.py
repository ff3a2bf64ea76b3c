"""What the page asks by a session key."""

import pytest

from tests.web.harness import Web, request


def post(web, path, body, **headers):
    visitor = web.visit()
    visitor.feed(request(path, "POST", **{"Content-Length": len(body)}, **headers) + body.encode())
    return visitor.response()


def key_of_a_player(web):
    web.client("Ann")
    ann = web.server.find("Ann")
    return ann.id, web.server.sessions.issue(ann).text


def test_a_key_gets_a_token_that_works_once():
    web = Web()
    ann, key = key_of_a_player(web)
    response = post(web, "/login/token", f"key={key}")
    assert response.headers["Cache-Control"] == "no-store"
    token = response.body.decode()
    assert post(web, "/login/token", f"key={token}").body == b""
    assert [web.server.sessions.redeem(token) for _try in range(2)] == [ann, None]


@pytest.mark.parametrize("path", ["/login/token", "/login/rooms"])
def test_nothing_is_told_without_a_key_or_to_another_site(path):
    web = Web()
    _ann, key = key_of_a_player(web)
    assert post(web, path, f"key={key}").body
    for body in ("", "key=", f"key={'0' * 32}", f"key={'%ff' * 32}", "=&&%"):
        assert post(web, path, body).body == b""
    assert post(web, path, f"key={key}", Origin="https://other.test").status == 403
