"""Reads the instructor's by-hand files: manual grades, comments, and the owners of files."""

import csv
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ..assignment import Assignment, normalize_id
from ..problems import Part
from ..spreadsheets import Table, read_tables
from .notices import Cause, Notice
from .student_ids import require_unrounded_id

MANUAL_GRADES_FILE_NAME = "by-hand.csv"
COLUMN_NAMES = ["student", "part", "mark", "comment", "submission"]
# The marking page adds these: the hash of the graded work, the marker, and the time of saving.
PAGE_COLUMN_NAMES = ["work", "marker", "saved"]
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
REQUIRED_COLUMN_NAMES = {"student", "part", "mark"}
COLUMN_ALIASES = {"grade": "mark", "points": "mark", "feedback": "comment"}
COLUMN_ALIASES |= {f"{name}s": name for name in COLUMN_NAMES}
EXTRA_CELLS_MESSAGE = (
    "the row has too many cells. Put quotation marks round a cell that holds a comma, "
    "and give a submission a row of its own."
)


class ManualGrade(NamedTuple):
    student_id: str
    part_name: str
    points: float | None  # None for a comment alone
    comment: str
    location: str
    work_hash: str = ""


class AdjustmentKind(StrEnum):
    EXCUSED = "excused"
    EXTENSION = "extension"
    LATE = "late"


class Adjustment(NamedTuple):
    student_id: str
    kind: AdjustmentKind
    location: str


class Claim(NamedTuple):
    """States that `submission`, a file name or a mistyped ID, is the work of `student_id`."""

    student_id: str
    submission: str
    location: str


@dataclass(frozen=True)
class ManualGrades:
    grades: tuple[ManualGrade, ...] = ()
    claims: tuple[Claim, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    notices: tuple[Notice, ...] = ()


class TableRow(NamedTuple):
    cells: dict[str, str]  # the non-empty ones, by column name
    delimiter: str
    location: str


Entry = ManualGrade | Claim | Adjustment | Notice


def find_manual_grade_files(output_directory: Path) -> list[Path]:
    return sorted(output_directory.glob("by-hand*", case_sensitive=False))


def read_manual_grades(
    output_directory: Path, assignment: Assignment, encoding: str = "utf-8"
) -> ManualGrades:
    parts = {normalize_id(part.name): part for part in assignment.parts}
    rows: list[TableRow] = []
    entries: list[Entry | None] = []
    for path in find_manual_grade_files(output_directory):
        if path.suffix.lower() not in TABLE_SUFFIXES:
            detail = "If it holds grades, save it as CSV or .xlsx."
            entries.append(Notice(path.name, Cause.FILE_NOT_USED, detail))
            continue
        tables = read_tables(path, _is_header, encoding)
        if not any(table.header for table in tables):
            raise ValueError(f"{path} has no header. Add the row {','.join(COLUMN_NAMES)}.")
        for table in tables:
            table_rows = list(_read_rows(table, parts))
            rows += table_rows
            entries += _list_unused_input(table, table_rows)
    entries += [_parse_row(row, parts) for row in _drop_superseded_rows(rows)]
    return ManualGrades(
        grades=tuple(entry for entry in entries if isinstance(entry, ManualGrade)),
        claims=tuple(entry for entry in entries if isinstance(entry, Claim)),
        adjustments=tuple(entry for entry in entries if isinstance(entry, Adjustment)),
        notices=tuple(entry for entry in entries if isinstance(entry, Notice)),
    )


def _is_header(cells: list[str]) -> bool:
    return REQUIRED_COLUMN_NAMES.issubset(_name_columns(cells))


def _name_columns(header: list[str]) -> list[str]:
    names = (name.partition(";")[0] for name in header)  # see _merge_semicolon_cells
    return [COLUMN_ALIASES.get(name, name) for name in names]


def _list_unused_input(table: Table, rows: list[TableRow]) -> Iterator[Notice]:
    if not table.header:
        detail = f"It has no header. If it holds grades, add {', '.join(COLUMN_NAMES)}."
        yield Notice(table.location, Cause.SHEET_NOT_USED, detail)
    filled_columns = {name for row in rows for name in row.cells}
    for name in sorted(filled_columns.difference(COLUMN_NAMES, PAGE_COLUMN_NAMES)):
        detail = f"The column {name!r} is not read. The columns are {', '.join(COLUMN_NAMES)}."
        yield Notice(table.location, Cause.COLUMN_NOT_USED, detail)


def _drop_superseded_rows(rows: list[TableRow]) -> list[TableRow]:
    """Of the rows that one marker saved for one answer or file, keep the latest."""
    typed_rows = []
    latest_rows: dict[object, TableRow] = {}
    for row in sorted(rows, key=lambda row: row.cells.get("saved", "")):
        cells = row.cells
        if "marker" not in cells or "saved" not in cells:
            typed_rows.append(row)
            continue
        subject = cells.get("submission") or (cells.get("student"), cells.get("part"))
        latest_rows[cells["marker"], subject] = row
    # A claim that was saved without its student is withdrawn.
    return typed_rows + [row for row in latest_rows.values() if "student" in row.cells]


def _read_rows(table: Table, parts: Mapping[str, Part]) -> Iterator[TableRow]:
    if not table.header:
        return
    # A line break, a delimiter, and then a part's name or the empty cells of a claim.
    embedded_row = re.compile(rf"\n.*([,;\t]) *({'|'.join(parts)}|\1\1) *\1", re.IGNORECASE)
    columns = _name_columns(table.header)
    for line_number, cells in table.rows:
        location = f"{table.location}, line {line_number}"
        if "saved" not in columns and any(map(embedded_row.search, cells)):
            raise ValueError(
                f"{location}: an unclosed quotation mark hides the next row. Close it."
            )
        if table.delimiter == "," and columns == COLUMN_NAMES:
            cells = _merge_semicolon_cells(cells, location)
        yield TableRow(_label_cells(columns, cells, location), table.delimiter, location)


def _parse_row(table_row: TableRow, parts: Mapping[str, Part]) -> Entry | None:
    row, delimiter, location = table_row
    student_id, part_name, points_text, comment, submission = (
        row.get(name, "") for name in COLUMN_NAMES
    )
    if submission and part_name:
        raise ValueError(f"{location}: {EXTRA_CELLS_MESSAGE}")
    keywords = [text.casefold() for text in (part_name, points_text) if text]
    if len(keywords) == 1 and keywords[0] in AdjustmentKind and keywords[0] not in parts:
        return Adjustment(student_id, AdjustmentKind(keywords[0]), location)
    if not (points_text or comment or submission):
        if part_name and normalize_id(part_name) not in parts:
            return Notice(location, Cause.ROW_NOT_USED, _describe_unknown_part(part_name, parts))
        if not part_name and re.search(r"[,;\t]", student_id):
            raise ValueError(f"{location}: {student_id!r} is one cell. Use the header's delimiter.")
        return None
    if not student_id:
        raise ValueError(f"{location}: the student's ID is missing. Enter it.")
    require_unrounded_id(student_id, location)
    if submission and not points_text:
        return Claim(student_id, submission, location)
    part = parts.get(normalize_id(part_name))
    if part is None:
        raise ValueError(f"{location}: {_describe_unknown_part(part_name, parts)}")
    if delimiter == "," and "saved" not in row:  # the marking page quotes its cells
        _reject_split_decimal(points_text, comment, part.points, location)
    points = _parse_points(points_text, part.points, location) if points_text else None
    work_hash = row.get("work", "")
    return ManualGrade(student_id, part.name, points, comment, location, work_hash)


def _describe_unknown_part(part_name: str, parts: Mapping[str, Part]) -> str:
    return (
        f"There is no part {part_name!r}. Use one of {', '.join(parts)}, or leave the part empty "
        f"and enter one of {', '.join(AdjustmentKind)} as the mark."
    )


def _reject_split_decimal(points_text: str, comment: str, max_points: float, location: str) -> None:
    """In `s001,proof,2,5 good`, the mark may be 2 or 2.5."""
    fraction = re.match(r"\d+", comment)
    if not (points_text.isdecimal() and fraction):
        return
    decimal = f"{points_text}.{fraction[0]}"
    if comment.isdecimal() or float(decimal) <= max_points:
        raise ValueError(
            f"{location}: is the mark {decimal}? Write it with a decimal point, "
            "or start the comment with a word."
        )


def _parse_points(text: str, max_points: float, location: str) -> float:
    if re.fullmatch(r"\d*[.,]?\d+(E[+-]\d+)?", text):
        points = float(text.replace(",", "."))
        if points <= max_points:
            return points
    raise ValueError(
        f"{location}: the mark {text!r} is not a number from 0 to {max_points:g}. Correct it."
    )


def _merge_semicolon_cells(cells: list[str], location: str) -> list[str]:
    """Read `s001,proof,,,;4;Good` as `s001,proof,4,Good,`.

    In a decimal-comma locale, Excel shows each line of the template in its first column, and
    saves the cells that were typed beside it after semicolons.
    """
    if len(cells) < len(COLUMN_NAMES) or not cells[4].startswith(";"):
        return [*cells[:-1], cells[-1].rstrip(";")] if len(cells) == len(COLUMN_NAMES) else cells
    # Splitting at commas removed the spaces after them, which a decimal comma does not have.
    typed_text = re.sub(r",(?!\d)", ", ", ",".join(cells[4:]))
    typed_cells = next(csv.reader([typed_text], delimiter=";"))
    values = [cell.strip() for cell in typed_cells if cell.strip()]
    if not values:
        return cells[:4]
    if any(cells[2:4]) or len(values) > 2:
        raise ValueError(
            f"{location}: the row mixes commas and semicolons. Keep one mark and one comment."
        )
    # The decimal point tells the caller that a comment's leading digits are not a fraction.
    points_text = f"{values[0]}.0" if values[0].isdecimal() else values[0]
    return [*cells[:2], points_text, *values[1:]]


def _label_cells(columns: list[str], cells: list[str], location: str) -> dict[str, str]:
    """Return the non-empty cells by column name."""
    row: dict[str, str] = {}
    for name, cell in itertools.zip_longest(columns, cells, fillvalue=""):
        if not cell:
            continue
        if not name:
            raise ValueError(f"{location}: {EXTRA_CELLS_MESSAGE}")
        if row.setdefault(name, cell) != cell and name in COLUMN_NAMES:
            raise ValueError(f"{location}: two columns hold a {name}. Remove or rename one.")
    return row
