"""Throwaway SQLite sites with a long history of dailies, written in bulk.

Every player has entered all three dailies of every day, and all but today's have settled. The
results are invented: games have no moves, and they all share one position. Import this
within `throwaway_site`, since it needs the models.
"""

from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import connections, transaction

from accounts.models import User
from games.challenges.actions.hosting import TIME_TO_FINISH
from games.challenges.dailies import today
from games.challenges.models import Challenge
from games.engine import SUIT_COUNTS, Rules, snapshot
from games.play.actions.starting import create_deal
from games.standings.models import StandingsVersion
from games.standings.periods import Period

PAR = 100

# Luck is a hash of the day and the player, so that every run builds the same boards.
_RESULTS = f"""
CREATE TEMP VIEW result AS
WITH draw AS (
  SELECT c.id AS challenge, c.deal_id AS deal, c.suits, c.opens_at, c.settles_at, u.id AS player,
    (c.id * 7919 + u.id * 104729) * (c.id + u.id * 31 + 17) % 1000003 AS luck
  FROM challenges_challenge c CROSS JOIN accounts_user u
), played AS (
  SELECT *, luck % 100 < 80 / suits AS won, {PAR} + luck / 7 % 120 AS moves,
    180 + luck / 11 % 1500 AS seconds
  FROM draw
)
SELECT *, challenge * 1000000 + player AS id, luck % 3 = 0 AS pure,
  IIF(won, 8, luck / 13 % 7) AS runs, IIF(won, 0, luck / 17 % 30) AS hidden,
  datetime(opens_at, '+' || seconds || ' seconds') AS ended_at
FROM played
"""
_GAMES = """
INSERT INTO play_game (id, public_id, deal_id, player_id, guest, stored_status, seq, score,
  secret_snapshot, undos_used, hints_used, inherited, started_at, last_action_at, ended_at, ends_at,
  kind, time_paused, clock_seq)
SELECT id, replace(replace(substr('00000000000000000000' || id, -20), '0', 'a'), '1', 'b'),
  deal, player, '', IIF(won, 'won', 'resigned'), moves, 500 - moves + 100 * runs, :snapshot,
  NOT pure, 0, 0, opens_at, ended_at, ended_at, settles_at, 'daily', 0, 0
FROM result
"""
_GAME_RESULTS = """
INSERT INTO results_result (id, game_id, player_id, eligible, bot, ended_at, won, runs, hidden,
  moves)
SELECT id, id, player, TRUE, FALSE, ended_at, won, runs, hidden, moves FROM result
"""
_ENTRIES = """
INSERT INTO challenges_entry (id, challenge_id, player_id, result_id, eligible, ended_at, won, runs,
  hidden, score, moves, seconds, pure, hints, undos_used, division)
SELECT id, challenge, player, id, TRUE, ended_at, won, runs, hidden, 500 - moves + 100 * runs,
  moves, seconds, pure, 0, NOT pure, 0
FROM result
"""
_BUCKETS = """
INSERT INTO challenges_bucket (challenge_id, runs, hidden, moves, pure, count, division)
SELECT challenge_id, runs, hidden, moves * won, pure, count(*), 0
FROM challenges_entry WHERE challenge_id = :challenge GROUP BY 2, 3, 4, 5
"""
# Any points will do that fall with the rank.
_PLACINGS = """
INSERT INTO standings_placing (entry_id, challenge_id, rank, field, points, pure_points)
SELECT id, challenge_id, rank, field, 100 - 99 * rank / field,
  IIF(pure, 100 - 99 * pure_rank / pure_field, NULL)
FROM (
  SELECT id, challenge_id, pure, row_number() OVER board AS rank, sum(pure) OVER board AS pure_rank
  FROM challenges_entry WHERE challenge_id = :challenge
  WINDOW board AS (ORDER BY runs DESC, hidden, moves, seconds, ended_at, id)
), (
  SELECT count(*) AS field, sum(pure) AS pure_field
  FROM challenges_entry WHERE challenge_id = :challenge
)
"""
_STANDINGS = """
INSERT INTO standings_standing (player_id, suits, board, period, starts, points, played, wins,
  players_ahead, reached_at)
SELECT e.player_id, c.suits, :board, :period, :first, sum(p.{points}), count(*), sum(e.won),
  sum(p.rank - 1), max(e.ended_at)
FROM challenges_challenge c
  CROSS JOIN standings_placing p ON p.challenge_id = c.id
  CROSS JOIN challenges_entry e ON e.id = p.entry_id
WHERE c.date BETWEEN :first AND :last AND p.{points} IS NOT NULL
GROUP BY e.player_id, c.suits
"""
_ALL_SUITS = """
INSERT INTO standings_standing (player_id, suits, board, period, starts, points, played, wins,
  players_ahead, reached_at)
SELECT player_id, 0, board, period, starts, sum(points), sum(played), sum(wins),
  sum(players_ahead), max(reached_at)
FROM standings_standing GROUP BY player_id, board, period, starts
"""


def build_site(folder: Path, players: int, days: int) -> None:
    """A new database, left in use."""
    site = connections["default"] = connections.create_connection("default")
    site.settings_dict = {**site.settings_dict, "NAME": folder / f"{players}.sqlite3"}
    call_command("collectstatic", interactive=False, verbosity=0)
    call_command("migrate", verbosity=0)
    _run("PRAGMA journal_mode=OFF")
    _run("PRAGMA synchronous=OFF")
    _run("PRAGMA foreign_keys=OFF")
    _run("PRAGMA cache_size=-200000")
    _fill(players, days)
    # The next query connects afresh, with the site's usual settings.
    site.close()


@transaction.atomic
def _fill(players: int, days: int) -> None:
    """Fills the empty database in use with player0, player1 and so on, and their games."""
    User.objects.bulk_create(User(username=f"player{number}") for number in range(players))
    _add_dailies(days)
    _run(_RESULTS)
    _run(
        _GAMES, snapshot=snapshot.dump(Challenge.objects.earliest("pk").deal.secret_record.start())
    )
    _run(_GAME_RESULTS)
    _run(_ENTRIES)
    _run("DROP VIEW result")
    for challenge in Challenge.objects.values_list("pk", flat=True):
        _run(_BUCKETS, challenge=challenge)
    _add_standings()


def _add_dailies(days: int) -> None:
    last = today()
    for age in range(days, -1, -1):
        opens_at = datetime.combine(last - timedelta(days=age), time.min, UTC)
        closes_at = opens_at + timedelta(days=1)
        for suits in SUIT_COUNTS:
            Challenge.objects.create(
                deal=create_deal(Rules.CLASSIC, suits, f"day{age}", sealed=not age),
                date=opens_at.date(),
                suits=suits,
                kind="daily",
                secret_line=" ".join(["deal"] * PAR),
                opens_at=opens_at,
                closes_at=closes_at,
                settles_at=closes_at + TIME_TO_FINISH,
                settled_at=closes_at + TIME_TO_FINISH if age else None,
                version=1,
            )


def _add_standings() -> None:
    settled = list(Challenge.objects.exclude(settled_at=None))
    for daily in settled:
        _run(_PLACINGS, challenge=daily.pk)
    StandingsVersion.objects.bulk_create(
        StandingsVersion(challenge=c, version=c.version) for c in settled
    )
    for period in Period:
        for first, last in sorted({period.around(daily.opens_at.date()) for daily in settled}):
            table = {"period": period.value, "first": str(first), "last": str(last)}
            _run(_STANDINGS.format(points="points"), board="overall", **table)
            _run(_STANDINGS.format(points="pure_points"), board="pure", **table)
    _run(_ALL_SUITS)


def _run(sql: str, **values: Any) -> None:
    connections["default"].connection.execute(sql, values)
