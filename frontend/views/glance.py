"""Which rows of a ranked list a page shows. challenges/glance.js does the same for a live board."""

from typing import Any

from django.http import HttpRequest

from accounts.authentication import account_or_none
from games.api.paging import page_of
from games.challenges.rankings import NEIGHBOURS, PAGE_SIZE, Ranking, Row

TOP = 5
# A list of this length is shown whole.
SHORT = TOP + 2 * NEIGHBOURS + 1


def rows_to_show(request: HttpRequest, ranking: Ranking) -> dict[str, Any]:
    """The top and those around the reader, unless they ask for a `?page`.

    A row with a `gap` stands for that many players who are left out.
    """
    user, page = account_or_none(request), page_of(request, ranking, PAGE_SIZE)
    total = page.paginator.count
    if "page" in request.GET or total <= SHORT:
        return {"total": total, "page": page, "rows": ranking.with_row_of(user, list(page))}
    shown = dict(enumerate(page[:TOP], 1))
    if user and (position := ranking.position_of(user)):
        shown |= dict(enumerate(ranking.around(position), max(1, position - NEIGHBOURS)))
    rows: list[Row] = []
    for position, after in zip(shown, [*list(shown)[1:], total + 1], strict=True):
        rows.append(shown[position])
        if after > position + 1:
            rows.append({"gap": after - position - 1})
    # A player who has no rank yet comes last.
    if user and (mine := ranking.row_of(user)) and mine not in rows:
        rows.append(mine)
    return {"total": total, "rows": rows, "is_cut": True}
