"""Convert a workbook's sheet to tab-separated text, so that the rules for text files apply."""

import re
from itertools import chain

from .cells import count_numbers
from .diagnostics import emit_warning
from .dialect import HEAD_ROWS, join_rows
from .loading import Sheets


def format_sheet(sheets: Sheets, sheet_name: str | None) -> str:
    """Return the sheet `sheet_name` as text. The default is the first sheet with data."""
    data_sheet_names = [
        name
        for name, rows in sheets.items()
        if count_numbers(map(str, chain(*rows[:HEAD_ROWS]))) > 2
    ]
    if sheet_name is None and len(data_sheet_names) > 1:
        emit_warning(
            f"Read {data_sheet_names[0]!r}. Pass sheet= to choose from {data_sheet_names}."
        )
    sheet_name = sheet_name or [*data_sheet_names, *sheets][0]
    if sheet_name not in sheets:
        raise ValueError(f"it has no sheet {sheet_name!r}. Pass sheet= with one of {list(sheets)}.")
    return join_rows((list(map(_format_cell, row)) for row in sheets[sheet_name]), "\t")


def _format_cell(value: object) -> str:
    text = "" if value is None else " ".join(str(value).split())
    if isinstance(value, float) and re.fullmatch(r"-?\d+\.\d{3}", text):
        return f"{text}0"  # as text, 1.234 could also mean 1234
    return text
