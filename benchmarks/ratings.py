"""How long ratings wait when many players end four-suit ladder games together, and ask the coach.

The workers start on a new site, and so have spares to prove and shorten as well.
"""

import argparse
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from games.engine import suggest
from tests.harness.processes import eventually
from tests.harness.site import REAL_SETTINGS, Site

ACTIONS = 60
# The database notes each claim, so the count does not rest on the workers' word.
NOTE_CLAIMS = """
CREATE TRIGGER note AFTER UPDATE OF claim ON jobs_job WHEN NEW.claim IS NOT NULL
BEGIN INSERT INTO claims VALUES (NEW.queue, NEW."key"); END
"""


def post(site: Site, token: str, route: str, **body: object) -> Any:
    headers = {"Authorization": f"Token {token}"}
    return site.http.post(f"/api/v1/{route}", json=body, headers=headers).raise_for_status().json()


def play(site: Site, token: str) -> str:
    game = post(site, token, "ladder/", suits=4)
    while game["seq"] < ACTIONS and (action := suggest(game)):
        game = post(site, token, f"games/{game['id']}/moves/", seq=game["seq"], action=str(action))
    return str(game["id"])


def measure(site: Site, players: int, workers: int) -> None:
    games = {token: play(site, token) for token in site.call("make_tokens", players)}
    processes = [psutil.Process(site.work("--only=searches").pid) for _ in range(workers)]
    # By then they have loaded the solver and the coach.
    eventually(lambda: len(site.query("SELECT 1 FROM challenges_sparedeal")) > 9 + 2 * workers, 600)

    started, before = time.monotonic(), [sum(each.cpu_times()[:2]) for each in processes]
    for token, game in games.items():
        post(site, token, f"games/{game}/resign/")
        post(site, token, f"games/{game}/coaching/")
    eventually(lambda: len(site.query("SELECT 1 FROM ladder_rating")) == players, 600)
    spent = [sum(each.cpu_times()[:2]) - cpu for each, cpu in zip(processes, before, strict=True)]
    print(
        f"Last rating: {time.monotonic() - started:.1f} s. Busiest worker: {max(spent):.1f} CPU s."
    )

    eventually(lambda: not site.query("SELECT 1 FROM jobs_job WHERE queue = 'coaching'"), 600)
    claims = site.query("SELECT * FROM claims")
    print(f"Jobs: {len(set(claims))}. Done twice: {len(claims) - len(set(claims))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=25)
    parser.add_argument("--workers", type=int, default=1)
    with (
        TemporaryDirectory() as folder,
        closing(Site(Path(folder, "data"), settings=REAL_SETTINGS)) as site,
        site.serving(),
    ):
        site.query("CREATE TABLE claims (queue, key)")
        site.query(NOTE_CLAIMS)
        measure(site, **vars(parser.parse_args()))


if __name__ == "__main__":
    main()
