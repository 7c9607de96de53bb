"""A result as a few lines for a chat. It names no card and no move."""

from django.conf import settings
from django.template.defaultfilters import pluralize

from games.challenges.divisions import BoardName
from games.challenges.models import Entry
from games.engine.rules import RUNS_TO_WIN
from games.standings.streaks import streaks_of
from plumbing.bidi import isolate


def share_text(entry: Entry, link: str) -> str:
    challenge = entry.challenge
    title = challenge.date.isoformat() if challenge.date else "challenge"
    suits = _count(challenge.suits, "suit")
    facts = [*_what_ranks(entry, challenge.par), *_help_taken(entry)]
    if entry.board is BoardName.BOTS:
        facts.append("played by a bot")
    if challenge.is_daily and entry.player:
        streak = streaks_of(entry.player, on=challenge.date).current
        facts.append(f"streak {streak}")
    runs = "🟩" * entry.runs + "⬜" * (RUNS_TO_WIN - entry.runs)
    heading = f"{isolate(settings.SPIDER_SITE_NAME)} {title} · {suits}"
    return "\n".join((heading, runs, " · ".join(facts), link))


def _what_ranks(entry: Entry, par: int | None) -> list[str]:
    if not entry.won:
        return [_count(entry.runs, "run"), f"{entry.hidden} face down"]
    score = f"Score {entry.score:,}"
    if par is None:
        return [score, _count(entry.moves, "move")]
    if entry.moves == par:
        return [score, "level with par"]
    return [score, f"{abs(entry.moves - par)} {'over' if entry.moves > par else 'under'} par"]


def _help_taken(entry: Entry) -> list[str]:
    if entry.pure:
        return ["no undo or hint"]
    taken = [
        _count(n, noun) for n, noun in ((entry.hints, "hint"), (entry.undos_used, "undo")) if n
    ]
    return [*taken, "assisted"] if entry.assisted else taken


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"
