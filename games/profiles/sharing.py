"""A result as a few lines for a chat. It names no card and no move."""

from games.challenges.models import Entry
from games.engine.rules import RUNS_TO_WIN
from games.standings.streaks import streaks_of


def share_text(entry: Entry, link: str) -> str:
    challenge = entry.challenge
    title = challenge.date.isoformat() if challenge.date else "challenge"
    suits = f"{challenge.suits} suit{'s' if challenge.suits > 1 else ''}"
    facts = [f"Score {entry.score:,}", _distance(entry)]
    if entry.pure:
        facts.append("no undo or hint")
    if challenge.is_daily and entry.player:
        streak = streaks_of(entry.player, on=challenge.date).current
        facts.append(f"streak {streak}")
    runs = "🟩" * entry.runs + "⬜" * (RUNS_TO_WIN - entry.runs)
    return "\n".join((f"Spider {title} · {suits}", runs, " · ".join(facts), link))


def _distance(entry: Entry) -> str:
    par = entry.challenge.par
    if not entry.won:
        return f"{entry.hidden} face down"
    if par is None:
        return f"{entry.moves:,} moves"
    if entry.moves == par:
        return "level with par"
    return f"{abs(entry.moves - par)} {'over' if entry.moves > par else 'under'} par"
