"""Four days in the life of a small club, which leave some of everything on its site."""

import json
import random
import re
from datetime import UTC, datetime
from hashlib import sha256

from games.engine import position, read_record, suggest
from tests.browser.table.driver import Table
from tests.harness.metrics import gauge
from tests.harness.visitor import Visitor, one_time_code
from tests.releases.browsing import page_of, stored
from tests.releases.kept import HERE

# A Sunday, so that the days span two weeks and two months.
START = datetime(2026, 11, 29, 9, tzinfo=UTC)
PASSWORD = "eight legs and ten columns"
PLAYERS = ("ada", "bob", "cy", "dee", "eve", "zoë", "gone", "rita", "robo")
# All that a dump's quoting could trip on.
AWKWARD = 'It\'s "odd":\ttab \\N \\. 蜘蛛 🕷'
# Rules, suits, whether for dailies, and how many.
STOCK = [("classic", suits, True, 5) for suits in (1, 2, 4)] + [
    (rules, suits, False, 4 if suits == 1 else 1)
    for rules in ("classic", "bicycle")
    for suits in (1, 2, 4)
]


def prove_deals(site):
    """Stocks the site, and returns the deals by their commitments."""
    deals = [
        {"rules": rules, "suits": suits, "for_dailies": for_dailies}
        for rules, suits, for_dailies, count in STOCK
        for _ in range(count)
    ]
    for number, deal in enumerate(deals):
        deal["seed"] = sha256(b"kept %d" % number).hexdigest()
    file = site.folder / "deals.json"
    file.write_text(json.dumps([_record(deal) for deal in deals]))
    for deal, line in zip(
        deals, site.spider("solve", file, "--seconds", 0).splitlines(), strict=True
    ):
        deal["line"] = json.loads(line)["actions"]
    file.write_text(json.dumps(deals))
    site.python(HERE / "internals.py", file)
    return {sha256(deal["seed"].encode()).hexdigest(): deal for deal in deals}


class Story:
    def __init__(self, site, browser):
        self.site, self.browser, self.deals = site, browser, prove_deals(site)
        self.people = {"stranger": Visitor(site), "guest": Visitor(site)}
        self.games = {}  # by a label that starts with its player's name
        self.challenges = {}
        self.leagues = {}
        self.notes = {"password": PASSWORD}
        self.pauses = random.Random(1)

    def tell(self):
        self.gather()
        self.start_leagues()
        self.sunday()
        self.next_day()
        self.monday()
        self.next_day()
        self.practise()
        self.climb()
        self.judge()
        self.tuesday()
        self.search()
        # No worker runs from here on, which leaves Tuesday overdue.
        self.site.wait(days=1)
        self.wednesday()
        visitors = {name: {"session": each.session} for name, each in self.people.items()}
        visitors["ada's program"] = {"token": self.notes.pop("token")}
        more = {"now": self.site.now.isoformat(), "visitors": visitors}
        leagues = {
            label: self.people[owner].get(route) for label, (owner, route) in self.leagues.items()
        }
        self.notes |= more | {"games": self.games, "challenges": self.challenges}
        self.notes["leagues"] = leagues

    def gather(self):
        link = self.site.spider("invite", "--uses", 20, "--days", 30, "--note", AWKWARD)
        self.notes["invite"] = invite = re.search(r"([\w-]+)/?$", link.strip())[1]
        for name in PLAYERS:
            self.people[name] = person = Visitor(self.site)
            form = {
                "username": name,
                "password": PASSWORD,
                "email": f"{len(self.people)}@example.org",
            }
            person.post("auth/signup/", invite=invite, **form)
            person.log_in(name, PASSWORD)
            self.pause()
        self.site.spider("reviewer", "rita")
        self.site.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
        self.site.spider("createsuperuser", "--noinput", "--username", "olga")
        self.people["olga"] = Visitor(self.site)
        self.people["olga"].log_in("olga", PASSWORD)
        self.people["robo"].post("me/bot/")
        ada = self.people["ada"]
        ada.call("PUT", "me/settings/", json={"large_print": True, "felt": "wine", "shade": False})
        self.notes["token"] = ada.post("me/tokens/", name="My program")["token"]
        ada.call("PUT", "players/bob/follow/")
        ada.submit("/accounts/reauthenticate/", password=PASSWORD)
        page = ada.request("GET", "/accounts/2fa/totp/activate/").text
        self.notes["second_factor"] = secret = re.search(r'value="([A-Z2-7]{32})"', page)[1]
        ada.submit("/accounts/2fa/totp/activate/", code=one_time_code(secret, self.site.now))
        codes = ada.request("GET", "/accounts/2fa/recovery-codes/download/").raise_for_status()
        self.notes["recovery_code"] = codes.text.split()[0]

    def start_leagues(self):
        """The first is an admin's, so its link is an invite to the site too."""
        for label, owner, terms, members in (
            ("club", "olga", {"name": "Elm Street 🕷"}, "ada bob cy dee zoë gone robo"),
            ("family", "bob", {"name": "Family", "suits": [1], "season": "month"}, "ada eve zoë"),
        ):
            league = self.people[owner].post("leagues/", **terms)
            self.leagues[label] = owner, f"leagues/{league['id']}/"
            for name in members.split():
                self.people[name].post("leagues/join/", invite=league["invite"])

    def change_leagues(self):
        """After the first week has ended, and before the month has."""
        (_, club), (_, family) = self.leagues.values()
        self.people["dee"].post(f"{club}leave/")
        self.people["bob"].post(f"{family}remove/", username="eve")
        self.people["bob"].post(f"{family}hand-over/", username="ada")
        self.leagues["family"] = "ada", family
        self.people["zoë"].post(f"{family}report/", comment=AWKWARD)

    def sunday(self):
        self.dailies("sunday")
        self.enter("ada", "sunday 1", moves=None)
        self.enter("bob", "sunday 1", moves=12, undo=True, hints=4, resign=True)
        self.enter("cy", "sunday 1", moves=9, resign=True)
        self.enter("dee", "sunday 1", moves=3)
        self.enter("gone", "sunday 1", moves=6, resign=True)
        self.enter("robo", "sunday 1", moves=15, resign=True)
        self.enter("ada", "sunday 4", moves=4, hints=1)
        self.host("bob", "old friends", suits=1, rules="bicycle", hours=2, name="Old friends")
        self.enter("bob", "old friends", moves=None, undo=True)
        self.enter("ada", "old friends", moves=5, resign=True)
        self.enter("zoë", "old friends", moves=2)

    def monday(self):
        self.dailies("monday")
        self.enter("ada", "monday 1", moves=7, resign=True)
        self.enter("zoë", "monday 1", moves=20, resign=True)
        self.enter("eve", "monday 1", moves=2, resign=True)
        self.change_leagues()

    def practise(self):
        deal = next(iter(self.deals.values()))
        line = deal["line"].split()
        self.start("ada practice won", "games/", suits=1, seed=deal["seed"])
        self.play("ada practice won", line)
        self.start("ada practice", "games/", suits=2, rules="bicycle")
        self.play("ada practice", ["deal", "undo", "deal"], hints=1)
        self.start("bob practice fresh", "games/", suits=4, seed="fresh")
        cards = " ".join(map(str, reversed(read_record(_record(deal)).cards)))
        self.start("bob practice by cards", "games/", suits=1, cards=cards)
        self.play("bob practice by cards", ["deal"] * 5)
        self.start("guest practice", "games/", suits=1)
        self.play("guest practice", ["deal"], hints=1)
        self.start("guest practice resigned", "games/", suits=2)
        self.play("guest practice resigned", ["deal"], resign=True)

        self.start("bob copy by record", "records/", **self._up_to_a_gap())
        self.start("guest copy by record", "records/", **_record(deal, line[:2]))
        won = self.games["ada sunday 1"]
        self.start("bob copy by play-on", f"games/{won}/play-on/", seq=len(line) - 2)
        self.play("bob copy by play-on", line[-2:])
        self.start("ada copy by play-on", f"games/{self.games['ada monday 1']}/play-on/", seq=3)
        self.play("ada copy by play-on", ["undo"], resign=True)

        self.start("bob retry", f"challenges/{self.challenges['sunday 1']}/retry/")
        self.play("bob retry", line[:3])
        self.people["bob"].post(f"games/{self.games['bob retry']}/pause/")

    def climb(self):
        self.ladder("ada ladder 1", 1, moves=30, resign=True)
        self.ladder("ada ladder 2", 1, moves=4, resign=True)
        self.ladder("ada ladder 4 suits", 4, moves=6, resign=True)
        self.ladder("dee ladder", 2, moves=8, resign=True)
        self.ladder("robo ladder", 1, moves=10, resign=True)

    def search(self):
        """The house plays every deal so far. Then some work is left waiting for it."""
        bob, guest = self.people["bob"], self.people["guest"]
        jobs = [f"games/{self.games['bob sunday 1']}/{job}/" for job in ("review", "coaching")]
        for job in jobs:
            bob.post(job)
        jobs += [f"games/{key}/ladder/" for label, key in self.games.items() if "ladder" in label]

        def is_done():
            houses = (bob.get(f"challenges/{key}/")["house"] for key in self.challenges.values())
            return all(houses) and all(bob.get(job)["status"] == "done" for job in jobs)

        self.site.work_until(is_done, "searches", seconds=900)
        for job in ("review", "coaching"):
            guest.post(f"games/{self.games['guest practice resigned']}/{job}/")

    def judge(self):
        """Leaves an appeal waiting, one granted and one refused, and a report."""
        self.people["bob"].post(f"games/{self.games['cy sunday 1']}/report/", comment=AWKWARD)
        for name, verdict in (("cy", "disqualify"), ("dee", "bar"), ("eve", "suspend")):
            self.give_verdict(name, verdict)
            [decision] = self.people[name].get("me/decisions/")["results"]
            self.people[name].post(f"me/decisions/{decision['id']}/appeal/", text=AWKWARD)
            self.notes[f"{name}'s decision"] = decision["id"]
        self.give_verdict("dee", self.notes["dee's decision"])
        self.give_verdict("eve", "uphold")
        self.notes["cy's case"] = self.open_case("cy")
        self.people["ada"].post(f"games/{self.games['zoë monday 1']}/report/", reason="username")
        self.people["gone"].post("me/delete/", password=PASSWORD)
        del self.people["gone"]
        self.catch_up()

    def tuesday(self):
        self.dailies("tuesday")
        self.enter("ada", "tuesday 1", moves=4, undo=True)
        self.enter("bob", "tuesday 1", moves=3, resign=True)
        self.host("ada", "overdue friends", suits=1, hours=1)
        self.enter("bob", "overdue friends", moves=2)

    def wednesday(self):
        self.dailies("wednesday")
        self.notes["rest_of_the_line"] = self.enter("ada", "wednesday 1", moves=10, hints=1)
        self.enter("zoë", "wednesday 1", moves=None)
        self.enter("dee", "wednesday 1", moves=5, undo=True, hints=4, resign=True)
        rematch = self.people["ada"].post(f"challenges/{self.challenges['old friends']}/rematch/")
        self.challenges["rematch"] = rematch["id"]
        self.enter("ada", "rematch", moves=3)
        self.enter("bob", "rematch", moves=4, resign=True)
        self.ladder("bob ladder to rate", 1, moves=5, resign=True)
        self.ladder("zoë ladder open", 2, moves=7)
        guests_page = page_of(self.people["guest"], self.browser)
        self.notes["guest's storage"] = self.choose_settings(guests_page)
        guests_page.context.close()
        first, *_ = self.enter("bob", "wednesday 2", moves=2, undo=True)
        bobs_page = page_of(self.people["bob"], self.browser)
        self.notes["storage"] = self.lose_touch(bobs_page, first)
        bobs_page.context.close()
        self.notes["queued"] = [first, "undo", first]
        self.pause()

    def choose_settings(self, page):
        table = Table.open(page, {"id": self.games["guest practice"]})
        table.choose("Large print", saved=False)
        table.choose("Wine", saved=False)
        return stored(page)

    def lose_touch(self, page, action):
        """Bob's first action is stored but its answer is lost, and the others never leave."""
        game = self.games["bob wednesday 2"]
        table = Table.open(page, {"id": game})
        page.route("**/moves/", lambda route: route.abort())
        with page.expect_request("**/moves/") as sent:
            table.act(action, by="key")
        self.people["bob"].post(f"games/{game}/moves/", **sent.value.post_data_json)
        table.act("undo", by="key")
        table.act(action, by="key")
        table.expect_unsaved(3)
        return stored(page)

    def next_day(self):
        self.site.wait(days=1)
        self.catch_up()

    def catch_up(self):
        def is_done():
            queues = ("spider_challenges_overdue", "spider_games_to_assess")
            waiting = (gauge(self.site, name) for name in queues)
            return not any(waiting) and "yet to reckon" not in self.site.spider("verify")

        self.site.work_until(is_done, "chores")

    def dailies(self, day):
        for challenge in self.people["stranger"].get("daily/")["challenges"]:
            self.challenges[f"{day} {challenge['suits']}"] = challenge["id"]

    def host(self, name, label, /, **terms):
        self.pause()
        self.challenges[label] = self.people[name].post("challenges/", **terms)["id"]

    def enter(self, name, challenge, moves, undo=False, **more):
        """Plays so many moves of the solver's line, or all of it, and returns the rest."""
        route = f"challenges/{self.challenges[challenge]}/"
        line = self.deals[self.people[name].get(route)["commitment"]]["line"].split()
        self.start(f"{name} {challenge}", f"{route}play/")
        self.play(f"{name} {challenge}", [line[0], "undo"] * undo + line[:moves], **more)
        return line[moves:]

    def ladder(self, label, suits, moves, resign=False):
        """Its deal is a new one, so the moves are the planner's."""
        self.start(label, "ladder/", suits=suits)
        player = self.people[label.split()[0]]
        for _ in range(moves):
            self.play(label, [str(suggest(player.get(f"games/{self.games[label]}/")) or "deal")])
        self.play(label, [], resign=resign)

    def start(self, label, route, **body):
        self.pause()
        self.games[label] = self.people[label.split()[0]].post(route, **body)["id"]

    def play(self, label, actions, hints=0, resign=False):
        player, route = self.people[label.split()[0]], f"games/{self.games[label]}/"
        first = player.get(route)["seq"]
        for number, action in enumerate(actions):
            if number < hints:
                player.post(f"{route}hint/")
            claims = {"think_ms": self.pause(), "input": "drag"}
            player.post(f"{route}moves/", seq=first + number, action=action, **claims)
        if resign:
            self.pause()
            player.post(f"{route}resign/")

    def open_case(self, name):
        self.pause()
        return self.people["rita"].submit("/admin/fairplay/case/open/", name=name)

    def give_verdict(self, name, verdict):
        rita, case = self.people["rita"], self.open_case(name)
        entries = re.findall(r'name="entries" value="(\d+)"', rita.request("GET", case).text)
        rita.submit(case, verdict=verdict, note=AWKWARD, entries=entries)

    def pause(self):
        milliseconds = self.pauses.randrange(800, 6000)
        self.site.wait(milliseconds=milliseconds)
        return milliseconds

    def _up_to_a_gap(self):
        """The shortest record that ends with an empty column and a stock."""
        records = (
            _record(deal, deal["line"].split()[:seq])
            for deal in self.deals.values()
            if deal["rules"] == "classic"
            for seq, state in enumerate(read_record(_record(deal, deal["line"].split())).states())
            if position(state)["stock"] and not all(c["cards"] for c in position(state)["columns"])
        )
        return min(records, key=lambda record: len(record["actions"]))


def _record(deal, actions=()):
    return {key: deal[key] for key in ("rules", "suits", "seed")} | {"actions": " ".join(actions)}
