"""A season's table as CSV."""

import codecs
import csv
import re
from calendar import month_abbr, month_name

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.leagues.table import SeasonTable

COLUMNS = ("rank", "username", "points", "played", "wins")

_MONTH = "|".join([*month_name[1:], *month_abbr[1:], "sept"])
# What a spreadsheet would take for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(rf"[-+=@.\d].*|true|false|({_MONTH})[-.\d]+", re.IGNORECASE)


def spreadsheet_of(table: SeasonTable) -> HttpResponse:
    name = f"{slugify(table.league.name, allow_unicode=True) or 'league'}-{table.starts}.csv"
    # Without the mark, Excel reads UTF-8 as the system's own encoding.
    response = HttpResponse(codecs.BOM_UTF8, "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    writer = csv.DictWriter(response, COLUMNS)
    writer.writeheader()
    for row in table.rows(1, table.count()):
        writer.writerow({**row, "username": _as_text(row["username"])})
    return response


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.fullmatch(cell) else cell
