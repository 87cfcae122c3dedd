import pytest

from relwhy import InputError
from relwhy.web.guard import LOOPBACK_NAMES, Access
from relwhy.web.listening import access_for

SHARED = Access(LOOPBACK_NAMES | {"kb.example"}, "secret")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8421", "127.0.0.1:8421", "[::1]:8421"])
def test_loopback_names_are_served(connect, host):
    assert connect().get("/api/health", headers={"Host": host}).json() == {"status": "ok"}


@pytest.mark.parametrize("path", ["/", "/api/health", "/static/js/main.js"])
def test_foreign_hosts_are_refused(connect, path):
    client = connect()
    for host in ["other.example", "localhost.other.example:8421", "other.example@localhost", ""]:
        reply = client.get(path, headers={"Host": host})
        assert reply.status_code == 400
        assert "--allow-host" in reply.json()["detail"]


def test_only_our_own_origin_may_write(client, project):
    body = [{"id": project.ask(1)[0].id, "answer": "yes"}]
    for origin in ["http://other.example", "http://localhost:9000", "http://localhost", "null"]:
        assert client.post("/api/answers", json=body, headers={"Origin": origin}).status_code == 403
    assert project.history() == []
    assert client.post("/api/answers", json=body, headers={"Origin": "http://localhost:8421"}).status_code == 200


def test_a_token_guards_everything_but_the_health_check(connect):
    client = connect(None, SHARED)
    assert client.get("/api/health", headers={"Host": "kb.example"}).status_code == 200
    for path in ["/", "/?token=wrong", "/?token=é", "/api/server", "/api/server?token=secret", "/openapi.json"]:
        assert client.get(path).status_code == 401
    assert client.get("/api/server", headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert client.get("/api/server", headers={"Authorization": "Bearer secret"}).status_code == 200


def test_the_printed_link_signs_a_browser_in(connect):
    client = connect(None, SHARED)
    reply = client.get("/?token=secret")
    assert reply.status_code == 200
    assert "token" not in str(reply.url)
    assert "httponly" in reply.history[0].headers["set-cookie"].lower()
    assert client.get("/api/server").status_code == 200


def test_a_token_is_made_whenever_others_can_reach_the_server():
    assert [access_for(host).token for host in ("127.0.0.1", "::1", "localhost")] == [None] * 3
    shared = [access_for("0.0.0.0", ["KB.example"]), access_for("192.0.2.7"), access_for("127.0.0.1", ["kb.example"])]
    assert len({access.token for access in shared} - {None}) == 3
    assert shared[0].hosts == SHARED.hosts
    assert access_for("192.0.2.7", token="mine") == Access(LOOPBACK_NAMES | {"192.0.2.7"}, "mine")


@pytest.mark.parametrize("options", [["0.0.0.0"], ["::"], [""], ["::", ["http://kb.example"]], ["::", ["*"]]])
def test_every_address_needs_plain_host_names(options):
    with pytest.raises(InputError, match="--allow-host"):
        access_for(*options)


def test_an_oversized_request_is_refused_whether_or_not_it_says_its_length(connect):
    client, headers = connect(), {"Content-Type": "application/json"}
    announced = client.post("/api/predict", content=b"[]", headers=headers | {"Content-Length": str(10**9)})
    streamed = client.post("/api/predict", content=(b" " * 10**6 for _ in range(11)), headers=headers)
    for reply in (announced, streamed):
        assert reply.status_code == 413
        assert "10 MB" in reply.json()["detail"]


def test_pages_may_load_nothing_from_elsewhere(connect):
    policy = connect().get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "require-trusted-types-for 'script'" in policy
    assert "unsafe" not in policy
