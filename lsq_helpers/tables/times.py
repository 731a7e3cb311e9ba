"""Convert a column of times, such as 0:30 or 10:15:20, to seconds."""

import re

import pandas as pd

from .diagnostics import emit_warning
from .dialect import HEAD_ROWS

TIME = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)")
# The seconds in one unit of the last field of a two-field time. Three fields are always h:m:s.
TIME_FORMATS = {"m:s": 1, "h:m": 60, "h:m:s": 1}
TIME_ADVICE = 'is a time. To read it in seconds, pass time_format="m:s", "h:m" or "h:m:s"'
SECONDS_PER_DAY = 86_400


def holds_times(column: pd.Series) -> bool:
    """Return whether most of the first cells of `column` are times."""
    if column.dtype.kind != "O":
        return False
    sample = column.head(HEAD_ROWS).dropna()
    return 2 * sum(bool(TIME.fullmatch(str(cell).strip())) for cell in sample) > len(sample)


def convert_times(column: pd.Series, time_format: str | None) -> tuple[pd.Series, str]:
    """Return `column` in seconds, and a message about its first unconverted cell or else ""."""
    values = column
    if time_format:
        values = column.astype(object).map(lambda cell: _parse_time(cell, time_format))
    for line_number, cell in values.items():
        if isinstance(cell, str):
            problem = f"is not a time in the format {time_format}. Correct it, or time_format="
            return (
                values,
                f"{cell!r} on line {line_number} {problem if time_format else TIME_ADVICE}",
            )
    seconds = values.astype(float)
    backward_steps = seconds[seconds.dropna().diff().reindex(seconds.index) < -SECONDS_PER_DAY / 2]
    if len(backward_steps):
        emit_warning(
            f"Line {backward_steps.index[0]} goes back by more than 12 hours. If the times pass "
            "midnight, continue them as 24:00, 25:00 and so on, or add a column of dates to "
            "them with a formula such as date*86400 + time."
        )
    return seconds, ""


def _parse_time(cell: object, time_format: str) -> object:
    if not isinstance(cell, str):
        return cell
    match = TIME.fullmatch(cell.strip())
    if not match:
        return 0.0 if cell.strip() == "0" else cell
    hours, minutes, seconds = (float(field.replace(",", ".")) for field in match.groups("0"))
    if match[1]:
        return 3600 * hours + 60 * minutes + seconds
    return cell if time_format == "h:m:s" else (60 * minutes + seconds) * TIME_FORMATS[time_format]
