"""What a release is asked about its site. Nothing here changes a game."""

from itertools import groupby, product
from urllib.parse import quote, urlsplit

from games.engine import Move, Refusal, read_record
from tests.harness.visitor import API, Visitor
from tests.releases.answers import ask

PAGES = """
    / /practice/ /statistics/ /how-to-play/ /decisions/ /archive/ /records/ /standings/ /friends/
    /following/ /privacy/ /players/ada/ /accounts/data/ /accounts/login/ /accounts/2fa/
    /leagues/ /ladder/ /manifest.webmanifest /favicon.ico /healthz /livez /api/v1/docs/
"""
STAFF_PAGES = ("/admin/", "/admin/fairplay/case/", "/admin/fairplay/verdict/")
JSON = {"Content-Type": "application/json"}


def interview(site, notes):
    """Yields each request with its answer, once for all who got the same."""

    def exchanges(names, request, **options):
        answers = [(name, ask(site, notes["visitors"][name], request, **options)) for name in names]
        for answer, alike in groupby(answers, key=lambda pair: pair[1]):
            names = [name for name, _ in alike]
            yield {"request": request, "as": names, "with": options, "answer": answer}

    routes = (*_games(site, notes), *_challenges(notes), *_leagues(notes), *_people(notes))
    for names, route in routes:
        yield from exchanges(names, f"GET {API}/{route}")
    for label, board in product(("sunday 1", "wednesday 1", "rematch"), ("", "?board=pure")):
        yield from exchanges(
            ["stranger"], f"SOCKET /ws/challenges/{notes['challenges'][label]}/{board}"
        )
    for names, path in _pages(notes):
        yield from (e for e in exchanges(names, f"GET {path}") if e["answer"]["status"] < 400)
    for code, name, request, options in _refusals(site, notes):
        [exchange] = exchanges([name], request.replace(" ", f" {API}/"), **options)
        assert exchange["answer"]["body"]["code"] == code, (code, exchange)
        yield exchange


def _games(site, notes):
    for label, game in notes["games"].items():
        owner = label.split()[0].replace("gone", "stranger")
        # Spread out, so that nobody passes a rate limit while the clock stands still.
        names = [owner, {"ada": "bob", "bob": "ada"}.get(owner, "olga"), "stranger"]
        # The record has every action, so the last few positions say enough.
        seq = Visitor(site, **notes["visitors"][owner]).get(f"games/{game}/")["seq"]
        routes = ("", "record/", "share/", "review/", "coaching/", "place/", "ladder/")
        tail = f"moves/?start={max(0, seq - 5)}", f"positions/?start={max(0, seq - 1)}"
        for route in (*routes, *tail):
            yield names, f"games/{game}/{route}"


def _challenges(notes):
    names = ["ada", "bob", "stranger"]
    played = {label.partition(" ")[2] for label in notes["games"]}
    for label, challenge in notes["challenges"].items():
        if label in played:
            for route in ("", "leaderboard/", "leaderboard/?board=pure", "field/"):
                yield names, f"challenges/{challenge}/{route}"
    yield ["ada"], f"challenges/{notes['challenges']['sunday 1']}/leaderboard/?following=true"
    for route in ("daily/", "daily/2026-11-29/", "daily/2026-12-01/", "archive/", "challenges/"):
        yield names, route
    for query in ("period=week", "period=month&date=2026-11-29", "period=all", "board=pure"):
        yield names, f"standings/?suits=1&{query}"
    yield names, "standings/?suits=4&period=all&following=true"
    yield names, "standings/"
    yield names, f"challenges/{notes['challenges']['sunday 1']}/leaderboard/?board=bots"
    for query in ("suits=1", "suits=2", "suits=4", "suits=1&board=bots"):
        yield [*names, "robo"], f"ladder/?{query}"
    yield ["stranger"], f"games/{notes['games']['ada ladder 4 suits']}/house/novice/"


def _leagues(notes):
    names = ["olga", "ada", "bob", "eve", "stranger"]
    yield names, "leagues/"
    for league in notes["leagues"].values():
        for route in ("", "table/", "table/?date=2026-11-29"):
            yield names, f"leagues/{league['id']}/{route}"
        daily = notes["challenges"]["wednesday 1"]
        yield names, f"challenges/{daily}/leaderboard/?league={league['id']}"


def _people(notes):
    for name in ("ada", "bob", "cy", "dee", "eve", "zoë", "robo"):
        yield [name, "stranger"], f"players/{quote(name)}/"
        yield [name], "me/decisions/"
    yield ["stranger"], "players/gone/"
    yield ["ada", "bob", "stranger"], "players/ada/games/"
    yield ["ada", "bob", "guest", "stranger"], "statistics/"
    for route in ("me/", "me/settings/", "me/following/", "me/tokens/"):
        yield ["ada", "ada's program", "stranger"], route
    yield ["bob", "cy"], "me/export/"


def _pages(notes):
    names, games, challenges = ["ada", "stranger"], notes["games"], notes["challenges"]
    yield from ((names, path) for path in PAGES.split())
    yield from ((["rita"], path) for path in (*STAFF_PAGES, notes["cy's case"]))
    yield ["cy"], "/decisions/"
    for league in notes["leagues"].values():
        for page in ("", "table.csv", "manage/"):
            yield [league["owner"]], f"/leagues/{league['id']}/{page}"
        yield from ((["stranger"], urlsplit(league[key]).path) for key in ("link", "feed"))
    yield ["bob"], f"/games/{games['bob sunday 1']}/replay/line/"
    yield names, f"/challenges/{challenges['sunday 1']}/solution/"
    for label in ("sunday 1", "tuesday 1", "wednesday 1", "old friends", "rematch"):
        yield names, f"/challenges/{challenges[label]}/"
        for page in ("", "replay/"):
            yield names, f"/games/{games[f'ada {label}']}/{page}"


def _refusals(site, notes):
    """Each error code that a request can draw at once, with who asks and how."""
    game = {label: f"games/{key}/" for label, key in notes["games"].items()}
    challenge = {label: f"challenges/{key}/" for label, key in notes["challenges"].items()}
    bob = Visitor(site, **notes["visitors"]["bob"])

    def post(code, name, route, **body):
        return code, name, f"POST {route}", {"json": body}

    def move(code, label, action):
        seq = bob.get(game[label])["seq"]
        return post(code, "bob", f"{game[label]}moves/", seq=seq, action=action)

    fresh, password = "bob practice fresh", notes["password"]
    yield move("malformed_action", fresh, "shuffle")
    yield move("not_movable", fresh, "a2b")
    yield move("does_not_fit", fresh, _misfit(bob.get(f"{game[fresh]}record/")))
    yield move("nothing_to_undo", fresh, "undo")
    yield move("stock_empty", "bob practice by cards", "deal")
    yield move("empty_column", "bob copy by record", "deal")
    yield move("game_over", "bob sunday 1", "deal")
    yield move("game_over", "bob overdue friends", "deal")
    yield post("stale", "bob", f"{game[fresh]}moves/", seq=7, action="deal")
    yield post("invalid", "bob", "challenges/", suits=1, hours=0)
    yield post("malformed_record", "bob", "records/", suits=3, seed="1")
    yield post("no_such_position", "bob", f"{game[fresh]}play-on/", seq=7)
    yield post("still_playing", "bob", f"{game[fresh]}review/")
    yield post("sealed", "bob", f"{game['bob rematch']}play-on/")
    yield post("own_game", "bob", f"{game['bob sunday 1']}report/")
    yield post("closed", "bob", f"{challenge['monday 1']}play/")
    yield post("no_rematch", "cy", f"{challenge['old friends']}rematch/")
    yield post("suspended", "eve", "games/", suits=1)
    yield post("no_hints", "zoë", f"{game['zoë ladder open']}hint/")
    yield post("no_pause", "zoë", f"{game['zoë ladder open']}pause/")
    yield post("already_ranked", "bob", "me/bot/")
    yield post("not_host", "bob", f"{challenge['rematch']}withdraw/")
    family = notes["leagues"]["family"]
    yield post("not_owner", "bob", f"leagues/{family['id']}/renew-invite/")
    yield post("not_member", "ada", f"leagues/{family['id']}/remove/", username="cy")
    yield post("removed", "eve", "leagues/join/", invite=family["invite"])
    decision = notes["cy's decision"]
    yield post("cannot_appeal", "cy", f"me/decisions/{decision}/appeal/", text="Again")
    yield post("needs_session", "ada's program", "me/tokens/")
    yield post("wrong_password", "dee", "me/delete/", password="not this")
    yield post("staff_account", "rita", "me/delete/", password=password)
    yield post("second_factor", "stranger", "auth/token/", username="ada", password=password)
    newcomer = {"username": "newcomer", "password": password}
    yield post("invite_required", "stranger", "auth/signup/", **newcomer)
    yield post("invite_invalid", "stranger", "auth/signup/", **newcomer, invite="made-up")
    for code in ["invalid_credentials"] * 5 + ["throttled"]:
        yield post(code, "stranger", "auth/token/", username="nobody", password=password)
    yield "sealed", "bob", f"GET {challenge['rematch']}positions/", {}
    yield "not_found", "bob", "GET no-such-route/", {}
    yield "not_authenticated", "stranger", "GET me/export/", {}
    yield "method_not_allowed", "bob", "DELETE daily/", {}
    yield "bad_request", "bob", "GET archive/?" + "&" * 1001, {}
    yield "not_acceptable", "bob", "GET daily/", {"headers": {"Accept": "text/csv"}}
    yield "authentication_failed", "bob", "GET daily/", {"headers": {"Authorization": "Token x"}}
    yield "csrf_failed", "bob", "POST games/", {"headers": {"X-CSRFToken": ""}}
    yield "malformed_json", "bob", "POST games/", {"content": "{", "headers": JSON}
    yield "unsupported_media_type", "bob", "POST games/", {"data": {"suits": 1}}
    yield "too_large", "bob", "POST games/", {"content": " ", "repeat": 2**16 + 1, "headers": JSON}


def _misfit(record):
    state = read_record(record).start()
    for target in range(1, 10):
        try:
            state.apply(Move(0, 1, target))
        except Refusal:
            return str(Move(0, 1, target))
    raise AssertionError("The first card fits everywhere")
