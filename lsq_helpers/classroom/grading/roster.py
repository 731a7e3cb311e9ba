"""Reads the class list: a platform's export, a table with a column of IDs, or a list of IDs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..platforms.base import Platform
from ..platforms.detection import detect_export
from ..spreadsheets import Table, read_tables
from .notices import Cause, Notice
from .student_ids import IdIndex, require_unrounded_id

ID_HEADER = re.compile(
    r"((student|user|sis user|sis login|login|net|org ?defined|s|u)[ -]?)?id"
    r"([ -]?(number|nummer|no\.?|#))?"
    r"|student( ?(number|no\.?|#))?|matrikel-?(nummer|nr\.?)|identifier"
    r"|user ?name|login|anmeldename|benutzername|e-?mail([ -]?(address|adresse))?"
)
NAME_HEADER = re.compile(
    r"((full|student|first|given|last|family|sur|vor|nach|vollständiger) ?)?name|student"
)
SECTION_HEADER = re.compile(r"sections?|groups?|gruppen?")
NON_STUDENT_NAMES = ("points possible", "student, test")  # Canvas adds these
MISSING_COLUMN_REMEDY = 'Give that column the header "ID".'


@dataclass(frozen=True)
class Roster:
    tables: tuple[Table, ...] = ()
    platform: Platform | None = None  # if the only table is its export
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, slots=True)
class RosterRow:
    student_id: str  # the identifier of the kind that most students typed
    name: str
    section: str
    identifiers: tuple[str, ...]
    submitter: str  # the platform's key for this person, if the export has one
    is_late: bool
    location: str
    cells: list[str]


class IdColumn(NamedTuple):
    header: str
    values: list[str]


def read_roster(path: Path, encoding: str = "utf-8") -> Roster:
    tables = read_tables(path, lambda cells: any(map(ID_HEADER.fullmatch, cells)), encoding)
    if not any(table.rows for table in tables):
        raise ValueError(f"{path} lists no students. Export the roster again.")
    with_header = tuple(table for table in tables if table.header)
    if not with_header:
        return Roster(tuple(tables))
    detail = f"It has no column of IDs. {MISSING_COLUMN_REMEDY}"
    unused = [table for table in tables if not table.header]
    notices = (Notice(table.location, Cause.SHEET_NOT_USED, detail) for table in unused)
    platform = detect_export(with_header[0]) if len(with_header) == 1 else None
    return Roster(with_header, platform, tuple(notices))


def parse_rows(table: Table, platform: Platform | None, typed_ids: IdIndex) -> Iterator[RosterRow]:
    if not table.header:
        table = _infer_header(table, typed_ids)
    name_indices = [index for index, text in enumerate(table.header) if NAME_HEADER.fullmatch(text)]
    rows = {}
    for line_number, cells in table.rows:
        location = f"{table.location}, line {line_number}"
        cells = _align_cells(table, cells, name_indices, location)
        name = _join_cells(cells, name_indices)
        is_student = platform.is_student_row(table, cells) if platform else True
        if is_student and name.casefold() not in NON_STUDENT_NAMES:
            rows[location] = cells

    id_columns = _rank_id_columns(table, list(rows.values()), typed_ids)
    if id_columns[0].header == "student":
        name_indices.remove(table.header.index("student"))
    else:
        id_columns = [column for column in id_columns if column.header != "student"]
    sections = [index for index, text in enumerate(table.header) if SECTION_HEADER.fullmatch(text)]
    for row_index, (location, cells) in enumerate(rows.items()):
        name = _join_cells(cells, name_indices)
        identifiers = [
            column.values[row_index] for column in id_columns if column.values[row_index]
        ]
        if not identifiers:
            if name:
                raise ValueError(f"{location}: {name!r} has no ID. Add one, or remove the row.")
            continue
        if identifiers[0].startswith("=") and not table.delimiter:
            raise ValueError(f"{location}: the ID is a formula. Open and save the file.")
        require_unrounded_id(identifiers[0], location)
        yield RosterRow(
            student_id=identifiers[0],
            name=name,
            section=_join_cells(cells, sections),
            identifiers=tuple(dict.fromkeys(identifiers)),
            submitter=platform.get_submitter(table, cells) if platform else "",
            is_late=platform.is_late(table, cells) if platform else False,
            location=location,
            cells=cells,
        )


def _rank_id_columns(table: Table, rows: list[list[str]], typed_ids: IdIndex) -> list[IdColumn]:
    """Return the columns of identifiers, with the one that most students typed first."""
    known_columns, other_columns = [], []
    for index, header in enumerate(table.header):
        values = [_clean_identifier(cells[index]) for cells in rows]
        if ID_HEADER.fullmatch(header):
            known_columns.append(IdColumn(header, values))
        elif len(set(values)) == len(values):
            other_columns.append(IdColumn(header, values))
        if "mail" in header and ID_HEADER.fullmatch(header):
            known_columns.append(IdColumn("", [value.partition("@")[0] for value in values]))

    def score_column(column: IdColumn) -> tuple[int, bool, bool]:
        is_name_or_key = column.header in ("student", "identifier")
        return _count_matches(column.values, typed_ids), not is_name_or_key, "id" in column.header

    # A column under any other header counts if it matches better.
    best_count = max(_count_matches(column.values, typed_ids) for column in known_columns)
    known_columns += [
        column for column in other_columns if _count_matches(column.values, typed_ids) > best_count
    ]
    return sorted(known_columns, key=score_column, reverse=True)


def _infer_header(table: Table, typed_ids: IdIndex) -> Table:
    """Name the columns of a table whose header is absent or in another language."""
    rows = [cells for _, cells in table.rows]
    column_count = max(index + 1 for cells in rows for index, cell in enumerate(cells) if cell)
    columns = [[*cells, *[""] * column_count][:column_count] for cells in rows]
    columns = [list(map(_clean_identifier, values)) for values in zip(*columns, strict=True)]
    id_values = max(columns, key=lambda values: _count_matches(values, typed_ids))
    if column_count > 1 and not (_count_matches(id_values, typed_ids) and all(id_values)):
        raise ValueError(f"{table.location} has no column of IDs. {MISSING_COLUMN_REMEDY}")
    first_value, *other_values = id_values
    has_header = (
        bool(other_values)
        and all(map(_resembles_id, other_values))
        and not (_resembles_id(first_value) or typed_ids.find_id(first_value))
    )
    if has_header:
        header = [cell.casefold() for cell in rows[0]] + [""] * column_count
    else:
        header = ["name"] * column_count
    header[columns.index(id_values)] = "id"
    return table._replace(header=header[:column_count], rows=table.rows[has_header:])


def _align_cells(
    table: Table, cells: list[str], name_indices: list[int], location: str
) -> list[str]:
    """Return one cell for each column, rejoining a name such as `Lee, Ann` that lacks quotes."""
    column_count = len(table.header)
    extra_cells = cells[column_count:]
    if extra_cells and table.delimiter == "," and len(name_indices) == 1:
        start = name_indices[0]
        end = start + len(extra_cells) + 1
        is_name = all(cells[start:end]) and not any(map(_resembles_id, cells[start + 1 : end]))
        # Empty extra cells may be only trailing commas.
        is_shifted = any(extra_cells) or any(map(_resembles_id, cells[end:]))
        if is_name and is_shifted:
            return [*cells[:start], ", ".join(cells[start:end]), *cells[end:]]
    if any(extra_cells) and table.delimiter:
        raise ValueError(
            f"{location} has more cells than the header. Put quotation marks round a cell that "
            f"holds {table.delimiter!r}."
        )
    return [*cells, *[""] * column_count][:column_count]


def _clean_identifier(cell: str) -> str:
    # Brightspace puts # before an ID, and Google Sheets saves 12345 as 12345.0.
    return re.sub(r"^(\d+)\.0$", r"\1", cell.removeprefix("#"))


def _resembles_id(cell: str) -> bool:
    return bool(re.search(r"[\d@]", cell))


def _count_matches(values: list[str], typed_ids: IdIndex) -> int:
    return sum(typed_ids.find_id(value) is not None for value in values if value)


def _join_cells(cells: list[str], indices: list[int]) -> str:
    return " ".join(word for index in indices for word in cells[index].split())
