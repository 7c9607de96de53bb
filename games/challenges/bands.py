"""Counts of similar results, so that a rank or a total costs the same on a board of any size.

A band is the winners with one number of actions, or the others with one number of runs and of
face-down cards. Every result in a band ranks above every result in a later one.
"""

from django.db.models import Q

from games.challenges.models import Entry


def bands_above(entry: Entry) -> Q:
    key = band_of(entry)
    return (
        Q(runs__gt=key["runs"])
        | Q(runs=key["runs"], hidden__lt=key["hidden"])
        | Q(runs=key["runs"], hidden=key["hidden"], moves__lt=key["moves"])
    )


def entries_in_band(entry: Entry) -> Q:
    level = Q(runs=entry.runs, hidden=entry.hidden)
    return level & Q(moves=entry.moves) if entry.won else level


def band_of(entry: Entry) -> dict[str, int]:
    return {"runs": entry.runs, "hidden": entry.hidden, "moves": entry.moves if entry.won else 0}
