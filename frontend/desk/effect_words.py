"""What a verdict would do, in a sentence each for boards, titles, streak and rating."""

from django.template.defaultfilters import date, pluralize

from games.challenges.divisions import BoardName
from games.fairplay.effects import BoardGames, Effects, RatingChange, Titles
from games.fairplay.marks import FORFEITED
from games.standings.models import ALL_SUITS, Standing
from games.standings.periods import Period
from games.standings.streaks import Streaks

_TITLES_NAMED = 3


def describe(effects: Effects) -> list[str]:
    boards = effects.boards
    comes_back = "Any that these games earned come back."
    titles = comes_back if boards.returning else _titles(effects.titles)
    lines = [
        f"Boards: {_boards(boards)}",
        f"Titles, in all tables and leagues: {titles}",
        f"Streak: {_streak(*effects.streaks)}",
        f"Rating: {' '.join(map(_rating, effects.ratings)) or 'No change.'}",
    ]
    if count := effects.uncounted:
        fate = "count as lost" if FORFEITED in effects.changes.values() else "not count"
        lines.append(f"Later: {_count(count, 'game')} with no points or rating yet will {fate}.")
    return lines


def _boards(games: BoardGames) -> str:
    if games.returning:
        return f"It puts back {_count(games.returning, 'game')}, with the points."
    kept = f"It leaves {games.staying:,} on." if games.staying else "It leaves none on."
    if not games.leaving:
        return f"No change. {kept}" if games.staying else "No change."
    points = f" and {_count(games.points, 'point')}" if games.points else ""
    return f"It takes off {_count(games.leaving, 'game')}{points}. {kept}"


def _titles(titles: Titles) -> str:
    lost = len(titles.lost) + titles.lost_in_leagues
    if not lost:
        return f"They keep {titles.kept:,}." if titles.kept else "They hold none."
    main = [t for t in titles.lost if (t.suits, t.board) == (ALL_SUITS, BoardName.OVERALL)]
    named = " and ".join(map(_period, main[:_TITLES_NAMED]))
    among = f", including {named}" if named else ""
    kept = f"{titles.kept:,}" if titles.kept else "none"
    return f"They lose {lost:,} to the next in line{among}. They keep {kept}."


def _period(title: Standing) -> str:
    if title.period == Period.MONTH:
        return date(title.starts, "F Y")
    return f"the week of {date(title.starts, 'j M Y')}"


def _streak(before: Streaks, after: Streaks) -> str:
    changes = [
        f"{name} goes from {was} to {_count(will_be, 'day')}."
        for name, was, will_be in zip(("It", "Their longest"), before, after, strict=True)
        if was != will_be
    ]
    return " ".join(changes) or "No change."


def _rating(change: RatingChange) -> str:
    where = f"In {_count(change.suits, 'suit')},"
    if change.after is None:
        return f"{where} they lose their {change.before}."
    if change.before is None:
        return f"{where} they get {change.after}."
    return f"{where} it goes from {change.before} to {change.after}."


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{pluralize(number)}"
