"""Convert columns of dates, with or without a time of day, to the time since the earliest."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import Any

import pandas as pd

from .dialect import HEAD_ROWS

DATE_FORMATS = ("y/m/d", "d/m/y", "m/d/y")
DATE_ADVICE = 'is a date. To read it as elapsed time, pass date_format="y/m/d", "d/m/y" or "m/d/y"'
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]*"
DATE = re.compile(
    rf"(?i)(?![\d ]+$)(\d{{4}}|\d\d?|{_MONTH})[-/. ] ?(\d\d?|{_MONTH})[-/., ] ?(\d{{4}}|\d\d?)"
    r"(?:(?:T|,? +)(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r"\s?(?:(?P<half>[AP])M)? ?(?P<zone>Z|UTC|[+-]\d\d(?::?\d\d)?)?)?"
)


def holds_dates(column: pd.Series) -> bool:
    """Return whether most of the first cells of `column` are dates."""
    if column.dtype.kind != "O":
        return False
    sample = column.head(HEAD_ROWS).dropna()
    return 2 * sum(bool(DATE.fullmatch(str(cell).strip())) for cell in sample) > len(sample)


class DateColumns:
    """The date columns of a table. They share an origin and a unit, so they can be subtracted."""

    def __init__(self, frame: pd.DataFrame, date_format: str | None) -> None:
        self.frame, self.date_format = frame, date_format
        self.cells = {
            index: _parse_dates(column, date_format) if date_format else {}
            for index, column in frame.items()
            if holds_dates(column)
        }
        dates = [
            cell
            for cells in self.cells.values()
            for cell in cells.values()
            if isinstance(cell, datetime)
        ]
        self.origin = min(dates, default=datetime.min)
        self.has_times = any(date.time() != time() for date in dates)

    def convert_column(self, index: int, name: str) -> tuple[pd.Series, str, str]:
        """Return a column, its label, and a message about its first unconverted cell or else ""."""
        column = self.frame[index]
        if not self.date_format:
            cells = column.dropna()
            return column, name, f"{cells.iloc[0]!r} on line {cells.index[0]} {DATE_ADVICE}"
        unit = timedelta(seconds=1) if self.has_times else timedelta(days=1)
        values, message = {}, ""
        for line_number, cell in self.cells[index].items():
            values[line_number] = cell if isinstance(cell, str) else (cell - self.origin) / unit
            if isinstance(cell, str) and not message:
                message = (
                    f"{cell[:60]!r} on line {line_number} is not a date in the format "
                    f"{self.date_format}, like the others. Correct it, or date_format="
                )
        suffix = f"{self.origin} (s)" if self.has_times else f"{self.origin.date()} (day)"
        return pd.Series(values).reindex(column.index), f"{name} since {suffix}", message


def _parse_dates(column: pd.Series, date_format: str) -> dict[Any, datetime | str]:
    """Return each cell as a datetime, or as text if it lacks the form of the first date."""
    cells = {line: str(cell).strip() for line, cell in column.dropna().items()}
    first = next(filter(None, map(DATE.fullmatch, cells.values())))
    # A workbook's dates arrive with the year first, however the spreadsheet displays them.
    order = "ymd" if first[1].isdecimal() and len(first[1]) == 4 else date_format[::2]
    return {
        line: _parse_date(cell, order, has_zone=bool(first["zone"])) or cell
        for line, cell in cells.items()
    }


def _parse_date(cell: str, order: str, *, has_zone: bool) -> datetime | None:
    """Return the date in `cell`, in UTC if it has a time zone, or None if it is invalid."""
    match = DATE.fullmatch(cell)
    if not match or bool(match["zone"]) != has_zone:
        return None
    fields = dict(zip(order, match.groups(), strict=False))
    hour = int(match["hour"] or 0)
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].upper() == "P")
    zone = (match["zone"] or "").upper().replace("UTC", "Z")
    try:
        month = int(fields["m"]) if fields["m"].isdecimal() else _parse_month(fields["m"])
        year = int(fields["y"])
        if len(fields["y"]) < 4:
            year += 2000 if year < 69 else 1900  # the rule of strptime
        clock = time.fromisoformat(f"{hour:02}{match['rest'] or ''}{zone}")
        date = datetime.combine(datetime(year, month, int(fields["d"])), clock)
        if hour == 24:
            date += timedelta(days=1)
        return date.astimezone(UTC).replace(tzinfo=None) if zone else date
    except ValueError, OverflowError:
        return None


def _parse_month(name: str) -> int:
    return MONTHS.index(name[:3].lower()) + 1
