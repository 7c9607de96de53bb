"""Who waits for whom, on the real web server."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import active_children
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from accounts.models import Token
from games.api import export
from games.play.models import Game
from spider_site.server import bridge, lanes
from tests.harness.processes import eventually
from tests.support import error_of, play, start_practice

ALL = [lane for lane in vars(lanes).values() if isinstance(lane, lanes.Lane)]
GAMES = "/api/v1/games/"


@pytest.fixture
def http(site, ada):
    token = {"Authorization": f"Token {Token.objects.issue(ada.user)}"}
    with httpx.Client(base_url=site, headers=token, trust_env=False, timeout=20) as client:
        yield client


@pytest.fixture
def deal(http):
    game = http.post(GAMES, json={"suits": 1}).json()
    return lambda: http.post(f"{GAMES}{game['id']}/moves/", json={"seq": 0, "action": "deal"})


@contextmanager
def jammed(*jams):
    """Every thread of these lanes is at work until the block ends."""
    freed = threading.Event()
    for lane in jams:
        lane._in_hand += lane.threads
        for _ in range(lane.threads):
            lane._pool.submit(freed.wait, 60)
    try:
        yield
    finally:
        for lane in jams:
            lane._in_hand -= lane.threads
        freed.set()


def test_a_move_waits_for_no_other_kind_of_request(deal):
    with jammed(*(lane for lane in ALL if lane is not lanes.MOVES)):
        assert deal().status_code == 200


def test_livez_waits_for_nothing(http):
    with jammed(*(lane for lane in ALL if lane is not lanes.LIVEZ)):
        assert http.get("/livez").status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("POST", "/api/v1/records/", 400),
        ("POST", "/records/contents/", 400),
        ("POST", "/api/v1/games/{game}/play-on/", 201),
        ("GET", "/api/v1/games/{game}/positions/", 200),
        ("GET", "/api/v1/me/export/", 200),
        ("GET", "/accounts/data/download/", 302),
        ("POST", "/api/v1/auth/token/", 400),
        ("POST", "/accounts/login/", 403),
        ("GET", "/static/frontend/site/page.js", 200),
        ("GET", "/healthz", 200),
    ],
)
def test_what_is_costly_or_must_not_fail_keeps_out_of_the_pages_lane(
    http, dailies, method, path, status
):
    game = http.post(GAMES, json={"suits": 1}).json()
    with jammed(lanes.PAGES, lanes.MOVES):
        assert http.request(method, path.format(game=game["id"])).status_code == status


@pytest.mark.parametrize("route", ["pause", "resume", "resign"])
def test_the_clock_is_stopped_as_promptly_as_a_move_is_made(http, route):
    game = http.post(GAMES, json={"suits": 1}).json()
    with jammed(lanes.PAGES):
        assert http.post(f"{GAMES}{game['id']}/{route}/", json={}).status_code == 200


def test_a_players_name_does_not_choose_their_profiles_lane(http, make_user):
    make_user("record")
    with jammed(lanes.HEAVY):
        assert http.get("/players/record/").status_code == 200


def test_past_the_bound_a_move_is_refused_at_once_and_can_be_sent_again(deal, monkeypatch):
    monkeypatch.setattr(lanes.MOVES, "queue", 1)
    with ThreadPoolExecutor() as pool:
        with jammed(lanes.MOVES):
            waiting = pool.submit(deal)
            eventually(lambda: lanes.MOVES.waiting)
            refusal = deal()
        assert waiting.result().status_code == 200

    assert (error_of(refusal), refusal.headers["Retry-After"]) == ((503, "busy"), "1")
    assert deal().json()["seq"] == 1


def test_a_move_that_waited_too_long_is_refused_and_never_applied(deal, http, monkeypatch):
    monkeypatch.setattr(lanes.MOVES, "patience", 0.05)
    with jammed(lanes.MOVES):
        assert error_of(deal()) == (503, "busy")
    monkeypatch.setattr(lanes.MOVES, "patience", 60)
    http.post(f"{GAMES}x/moves/")

    assert Game.objects.get().seq == 0


def test_pages_are_refused_before_moves(deal, http, monkeypatch):
    monkeypatch.setattr(lanes, "BACKED_UP", 1)
    with ThreadPoolExecutor() as pool:
        with jammed(lanes.MOVES):
            waiting = pool.submit(deal)
            eventually(lambda: lanes.MOVES.waiting)
            page = http.get("/privacy/", headers={"Accept": "text/html"})
        assert waiting.result().status_code == 200

    assert (page.status_code, page.headers["Retry-After"]) == (503, "1")
    assert "<h1>Too busy just now</h1>" in page.text
    assert 'href="">Try again' in page.text
    assert http.get("/privacy/").status_code == 200


def test_a_request_whose_client_has_left_is_dropped(site, http):
    address = urlsplit(site)
    with jammed(lanes.PAGES):
        with socket.create_connection((address.hostname, address.port)) as client:
            client.sendall(
                b"POST /api/v1/games/ HTTP/1.1\r\nHost: localhost\r\n"
                b'Content-Type: application/json\r\nContent-Length: 12\r\n\r\n{"suits": 4}'
            )
            eventually(lambda: lanes.PAGES.waiting)
        eventually(lambda: not lanes.PAGES.waiting, seconds=20)
    http.post(GAMES, json={"suits": 1})

    assert [game.deal.suits for game in Game.objects.all()] == [1]


class TestAnExport:
    @pytest.fixture(autouse=True)
    def games(self, ada, monkeypatch):
        monkeypatch.setattr(bridge, "PIECE_BYTES", 1)
        monkeypatch.setattr(export, "_GAMES_AT_ONCE", 2)
        return [play(ada, start_practice(ada), ["deal"])["id"] for _ in range(5)]

    def test_arrives_in_pieces_that_make_one_file(self, http, games):
        answer = http.get("/api/v1/me/export/")

        assert answer.headers["Transfer-Encoding"] == "chunked"
        assert [game["id"] for game in json.loads(answer.content)["games"]] == games

    def test_that_fails_half_way_does_not_pass_for_whole(self, http, monkeypatch):
        monkeypatch.setattr(export, "_game", lambda *_: 1 / 0)

        with pytest.raises(httpx.RemoteProtocolError):
            http.get("/api/v1/me/export/")

    def test_pauses_while_one_move_is_waiting(self, http, deal, monkeypatch):
        made, moves = [], ExitStack()

        def pieces(*_):
            moves.enter_context(jammed(lanes.MOVES))
            pool.submit(deal)
            eventually(lambda: lanes.MOVES.waiting)
            for _ in range(3):
                made.append(b" ")
                yield b" "

        monkeypatch.setattr(export, "_games", pieces)
        with ThreadPoolExecutor() as pool, moves:
            answer = pool.submit(http.get, "/api/v1/me/export/")
            eventually(lambda: made)
            http.get("/livez")
            assert len(made) == 1

        assert answer.result().json()["games"] == []

    def test_stops_when_its_reader_leaves(self, http, monkeypatch, _web_server):  # noqa: PT019
        monkeypatch.setattr(export, "_games", lambda *_: iter(lambda: b" " * 1000, None))

        with http.stream("GET", "/api/v1/me/export/") as endless:
            next(endless.iter_raw())

        eventually(lambda: not _web_server[0].server_state.tasks, seconds=20)


def test_hints_are_planned_in_another_process_which_is_replaced_if_killed(http):
    def hint():
        game = http.post(GAMES, json={"suits": 1, "seed": "42"}).json()
        return http.post(f"{GAMES}{game['id']}/hint/").json()["action"]

    assert hint() == "e1j"
    helpers = [child for child in active_children() if psutil.Process(child.pid).nice() > 0]
    assert helpers
    for helper in helpers:
        helper.kill()
        helper.join()
    assert hint() == "e1j"


def test_a_helpers_refusal_reaches_the_player(http):
    file = b'{"suits": 1, "seed": "a", "actions": "deal a9b"}'

    assert "Action 2, 'a9b'" in http.post("/api/v1/records/", content=file).json()["detail"]


def test_the_longest_game_opens_however_its_record_is_laid_out(http):
    record = {"suits": 1, "seed": "a", "actions": ["deal", "undo"] * 10_000}
    file = json.dumps(record, indent=4).replace("\n", "\r\n").encode()

    assert http.post("/records/contents/", content=file).json() == [
        "One suit, 20,000 moves, seed a"
    ]
    assert http.post("/api/v1/records/", content=file).json()["seq"] == 20_000
    too_large = http.post("/api/v1/records/", content=file.ljust(512 * 1024 + 1))
    assert error_of(too_large) == (413, "too_large")
