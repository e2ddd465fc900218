import pytest

from passto.web.links import sign_in_link
from store.sessions import LINK_LIFE, SESSION_LIFE
from store.store import Store
from tests.operating.conftest import passto  # noqa: F401

PATHS = [
    "/",
    "/tasks",
    "/tasks/T1/file",
    "/decisions",
    "/static/base.css",
    "/nowhere",
    "/sign-in",
    "/healthz/",
]


def session_cookie(client):
    return f"passto_session_{client.base_url.port}"


def test_without_a_session_only_the_probes_answer(team, client):
    team.start()
    for cookie in ("", f"{session_cookie(client)}=guess"):
        for method in ("GET", "HEAD", "POST"):
            for path in (*PATHS, "/sign-out"):
                assert client.request(method, path, headers={"Cookie": cookie}).status_code == 401, path
    assert "passto console" in client.get("/").text
    assert client.get("/metrics").status_code == 200
    assert "ok" in client.get("/healthz").json()


def test_a_link_works_once_and_redis_holds_neither_it_nor_the_session(team, client, link):
    url, unused = link(), link()
    assert client.head(url).status_code == 401  # a preview does not use it up
    first = client.get(url)
    assert (first.status_code, first.headers["Location"]) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax"} <= set(first.headers["Set-Cookie"].split("; "))
    assert client.get("/").status_code == 200
    assert client.get(url).status_code == 401

    session, key = client.cookies[session_cookie(client)], unused.partition("=")[2]
    stored = [each for name in team.redis.keys("passto:console:*") for each in team.redis.zrange(name, 0, -1)]
    assert len(stored) == 2
    assert session not in repr(stored)
    assert key not in repr(stored)
    assert not any("console" in value.key for value in team.store.snapshots().read())
    assert client.get("/", headers={"Cookie": f"{session_cookie(client)}={key}"}).status_code == 401
    assert client.get(f"/sign-in?key={session}").status_code == 401


def test_links_and_sessions_run_out(team, client, link):
    late = link()
    client.get(link())
    team.skipped += LINK_LIFE
    assert (client.get(late).status_code, client.get("/").status_code) == (401, 200)
    team.skipped += SESSION_LIFE
    assert client.get("/").status_code == 401


def test_signing_out_ends_the_session_itself(client, link):
    client.get(link())
    copied = {"Cookie": f"{session_cookie(client)}={client.cookies[session_cookie(client)]}"}
    assert client.post("/sign-out").status_code == 303
    assert client.get("/", headers=copied).status_code == 401


def test_a_console_on_another_port_of_the_host_keeps_its_own_session(client, link):
    client.get(link())
    tunnel = {"Host": "127.0.0.1:1"}
    assert client.get("/", headers=tunnel).status_code == 401
    client.get(link(), headers=tunnel)
    assert client.post("/sign-out", headers=tunnel).status_code == 303
    assert client.get("/").status_code == 200


def test_the_command_prints_a_link_and_can_sign_everyone_out(team, client, passto):  # noqa: F811
    team.start()
    team.stop()  # or its log would mix with the command's output
    assert client.get(passto("console").stdout.strip(), follow_redirects=True).status_code == 200
    unused = passto("console").stdout.strip()
    assert passto("console", "--sign-out").exit_code == 0
    assert (client.get("/").status_code, client.get(unused).status_code) == (401, 401)


def test_the_command_says_how_to_turn_the_console_on(passto):  # noqa: F811
    result = passto("console")
    assert (result.exit_code, "http: {listen:" in result.stderr) == (2, True)


@pytest.mark.parametrize(("listen", "host"), [("0.0.0.0:81", "127.0.0.1:81"), ("[::1]:81", "[::1]:81")])
def test_a_link_names_a_host_that_a_browser_can_go_to(team, listen, host):
    team.configure(http={"listen": listen})
    team.start("brain")
    assert sign_in_link(team.store, team.live.current).startswith(f"http://{host}/sign-in?key=")


def test_every_answer_has_the_strict_policy(get, client):
    answers = [
        get("/"),
        get("/static/icon.svg"),
        get("/nowhere", 404),
        client.post("/"),
        get("/sign-in", 401),
    ]
    assert answers[3].status_code == 405
    for answer in answers:
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in answer.headers["Content-Security-Policy"]
        assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_an_outage_of_redis_is_named_and_lets_nobody_in(team, client, link, tmp_path, monkeypatch):
    client.get(link())
    monkeypatch.setattr(team.store, "sessions", Store(f"unix://{tmp_path}/no.sock").sessions)
    page = client.get("/")
    assert (page.status_code, "Redis does not answer" in page.text) == (503, True)
    assert client.get("/", headers={"Cookie": ""}).status_code == 401
