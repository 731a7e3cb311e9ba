"""Detect the layout of a table from the first lines of its file."""

import csv
from itertools import islice
from statistics import mode
from typing import NamedTuple

from .cells import count_numbers
from .diagnostics import emit_warning
from .dialect import (
    HEAD_ROWS,
    DecimalFormat,
    Dialect,
    Rows,
    check_separator_ambiguity,
    detect_decimal_format,
    detect_dialect,
    split_lines,
    split_rows,
)
from .header import find_first_data_line, find_names_and_units, make_labels

ROW_NAME = "row name"


class Layout(NamedTuple):
    """Where the data start, and how they are written and named."""

    preamble: list[str]  # the lines above the data
    dialect: Dialect
    decimal: DecimalFormat
    labels: dict[str, str]  # axis labels by column name
    min_cell_count: int  # LabVIEW omits the cell of an empty Comment column
    settings_width: int  # the number of leading columns that hold settings


def detect_layout(
    text: str, separator: str | None, header: int | None, decimal: str | None
) -> Layout:
    """Return the layout of `text`. An option of `read_table` overrides what it specifies."""
    lines = split_lines(text)
    dialect = detect_dialect(lines[header:], separator)
    rows = dict(islice(split_rows(lines, dialect, (header or 0) + 1), HEAD_ROWS))
    settings_width = _find_settings_width(rows)
    if settings_width:
        blanks = [""] * settings_width
        rows = {number: blanks + cells[settings_width:] for number, cells in rows.items()}
        rows = {number: cells for number, cells in rows.items() if any(cells)}
    numeric_lines = [number for number, cells in rows.items() if count_numbers(cells)]
    if not text.strip():
        raise ValueError("it is empty.")
    if not numeric_lines:
        raise ValueError(
            f"it has no rows of numbers, if split at {dialect.separator!r}. "
            "Does it need separator=? If cells have units, as in 2.5 cm, pass cell_units=True. "
            "If they have names, as in t=2.5, move those to the header."
        )
    first_data_line = find_first_data_line(rows) if header is None else numeric_lines[0]
    preamble = lines[: first_data_line - 1]
    rows = {number: cells for number, cells in rows.items() if number >= first_data_line}

    column_count = mode(map(len, rows.values()))
    if dialect.separator != " ":  # a column may end early
        column_count = max(column_count, len(rows[first_data_line]))
    if header != 0 and preamble and _has_row_names(lines, rows, dialect):
        names, units = [ROW_NAME, *next(split_rows(preamble[-1:], dialect))[1]], list[str]()
    else:
        names, units = _find_header_cells(preamble, rows, dialect.separator, column_count, header)
    if settings_width:
        names, units = [], []  # a line above is a title
    labels = make_labels(names or [""] * column_count, units)
    header_confirms = any(names[1:2]) and dialect.separator in "".join(preamble)
    if not separator and not header_confirms:
        check_separator_ambiguity(lines, rows, dialect.separator)
    if decimal:
        decimal_format = DecimalFormat(decimal, has_grouping=True)
    else:
        decimal_format = detect_decimal_format(lines, rows, dialect.separator)
    has_comment_column = len(labels) > 2 and bool(names) and names[-1].casefold() == "comment"
    min_cell_count = len(labels) - has_comment_column
    return Layout(preamble, dialect, decimal_format, labels, min_cell_count, settings_width)


def _find_settings_width(rows: Rows) -> int:
    """Return 2 if names and values of settings stand beside the data, as a scope writes, or 0."""
    wide_rows = [cells for cells in rows.values() if any(cells[3:])]
    if any(cells[2] for cells in wide_rows):
        return 0
    first_cells = [cells[0] for cells in wide_rows]
    is_headerless = all(count_numbers(cells[3:]) > 1 for cells in wide_rows)
    has_names = any(first_cells) and not all(first_cells) and not count_numbers(first_cells)
    return 2 if is_headerless and has_names else 0


def _find_header_cells(
    preamble: list[str], rows: Rows, separator: str, column_count: int, header: int | None
) -> tuple[list[str], list[str]]:
    """Return the names and the units, allowing for a header that is shorter than the rows."""
    data = [cells for cells in rows.values() if count_numbers(cells)]
    names, units = find_names_and_units(preamble, separator, column_count, header)
    are_rows_full = all(len(cells) == column_count and cells[-1] for cells in data)
    # With commas and integers alone, the extra cells may be the halves of decimal numbers.
    is_split_certain = separator != "," or any("." in cell for cell in data[0])
    if 0 < len(names) < column_count and are_rows_full and is_split_certain and len(data) > 2:
        emit_warning(
            f"Line {min(rows)} has {column_count} cells, but the header has {len(names)} names "
            f"({', '.join(names)}). The names were left out, and the columns are numbered."
        )
        return [], []
    return names, units


def _has_row_names(lines: list[str], rows: Rows, dialect: Dialect) -> bool:
    """Return whether the header omits a first column of distinct quoted labels, as R's does."""
    header_line = lines[min(rows) - 2]
    if not header_line.startswith('"') or not all(lines[n - 1].startswith('"') for n in rows):
        return False
    name_count = len(next(csv.reader([header_line], delimiter=dialect.separator)))
    are_distinct = len({cells[0] for cells in rows.values()}) == len(rows)
    return are_distinct and all(len(row) == name_count + 1 and row[-1] for row in rows.values())
