"""Tables of text, as Excel saves them and as Excel opens them unaltered."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from lsq_helpers.tables.loading import read_file

MAX_BYTES = 20_000_000
# Where a cell can start: Excel splits any CSV file at semicolons in a decimal-comma locale.
FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[ "']*[=+@-])""")
ESCAPED_FORMULA_START = re.compile(r"""(?:^|(?<=;))'(?=[ "']*[=+@-])""")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
NUMBER_OR_DATE = re.compile(rf"\d[\d./:e+-]*|{MONTH}[a-z]*-?\d+|\d+-?{MONTH}\w*", re.IGNORECASE)

Row = tuple[int, list[str]]  # the line number and the cells
HeaderPredicate = Callable[[list[str]], bool]


class Table(NamedTuple):
    location: str  # the file's name, and the sheet's if there are several
    delimiter: str  # empty for a sheet
    header: list[str]  # normalized; empty if no row is a header
    rows: list[Row]  # the non-empty rows below the header
    raw_header: list[str]


def read_tables(path: Path, is_header: HeaderPredicate, encoding: str = "utf-8") -> list[Table]:
    """Return the table of a text file, or one table for each non-empty sheet of a workbook."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Check its path.")
    try:
        if encoding.startswith("utf"):
            text, _, sheets = read_file(path, MAX_BYTES, encoding)
        else:  # one --encoding applies to all of a class's files, and some of them may be UTF-8
            text, _, sheets = read_file(path, MAX_BYTES, fallback_encoding=encoding)
        if not sheets:
            candidates = [
                _build_table(path.name, delimiter, _split_text(text, delimiter), is_header)
                for delimiter in ",;\t"
            ]
            return [max(candidates, key=_count_columns)]
    except (ValueError, csv.Error) as error:
        raise ValueError(f"Cannot read {path}: {error}") from None
    tables = []
    for title, values in sheets.items():
        rows = [list(map(_format_sheet_value, row)) for row in values]
        location = f"{path.name}, sheet {title}" if len(sheets) > 1 else path.name
        tables.append(_build_table(location, "", list(enumerate(rows, start=1)), is_header))
    return [table for table in tables if table.header or table.rows]


def _format_sheet_value(value: object) -> str:
    # Google Sheets stores the integer 12345 as 12345.0.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _split_text(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    return [(reader.line_num - "".join(cells).rstrip().count("\n"), cells) for cells in reader]


def _build_table(
    location: str, delimiter: str, rows: list[Row], is_header: HeaderPredicate
) -> Table:
    rows = [(line_number, list(map(unescape_cell, cells))) for line_number, cells in rows]
    rows = [(line_number, cells) for line_number, cells in rows if any(cells)]
    for index, (_, cells) in enumerate(rows):
        header = [" ".join(cell.casefold().replace("_", " ").split()) for cell in cells]
        if is_header(header):
            return Table(location, delimiter, header, rows[index + 1 :], cells)
    return Table(location, delimiter, [], rows, [])


def _count_columns(table: Table) -> tuple[int, int]:
    return len(table.header), max((len(cells) for _, cells in table.rows), default=0)


def unescape_cell(cell: str) -> str:
    quoted = re.fullmatch(r'="(.*)"', cell.strip())
    return quoted[1] if quoted else ESCAPED_FORMULA_START.sub("", cell.strip())


def escape_cell(text: str) -> str:
    """Return `text` in a form that Excel neither evaluates nor converts to a number or a date."""
    text = " ".join(text.split())
    if NUMBER_OR_DATE.fullmatch(text) and not re.fullmatch(r"[1-9]\d{0,10}", text):
        return f'="{text}"'
    return FORMULA_START.sub("'", text)


def write_rows(path: Path, rows: Iterable[Iterable[str | float | None]]) -> None:
    def format_cell(value: str | float | None) -> str:
        if isinstance(value, str):
            return escape_cell(value)
        return "" if value is None else f"{value:g}"

    # The byte-order mark tells Excel that the file is UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        csv.writer(stream).writerows(map(format_cell, row) for row in rows)
