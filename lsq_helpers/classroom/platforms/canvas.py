"""Canvas, after content_zipper.rb and gradebook_{exporter,importer}.rb in its source."""

import re
from collections.abc import Iterable

from ..spreadsheets import Table
from .base import GradeColumn, Origin, Platform, parse_max_points

# name_[LATE_]userid_attachmentid_filename. Text and URL entries have no attachment.
FILE_NAME = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<user>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<attachment>\d+)_.+|text\.html|link\.html)"
)
ASSIGNMENT_HEADER = re.compile(r"(.*) \(\d+\)")
NAME_HEADERS = ("student", "lastname", "firstname")
# In the order that the importer requires, whatever their order in the file that was given.
IDENTITY_HEADERS = (
    *NAME_HEADERS,
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
)
TEST_STUDENT_NAMES = (["student, test"], ["test student"], ["student", "test"])


class Canvas(Platform):
    name = "Canvas"
    export_instructions = "the gradebook's export (Grades, Export)"
    excused_value = "EX"

    def parse_component(self, component: str) -> Origin | None:
        match = FILE_NAME.fullmatch(component)
        if not match:
            return None
        feedback_name = ""
        if match["attachment"]:
            # Canvas shows the feedback under the name of the student's own file, so the two
            # must have the same type.
            suffix = ".zip" if component.lower().endswith(".zip") else ".ipynb"
            feedback_name = f"{component[: match.end('attachment')]}_feedback{suffix}"
        return Origin(
            submitter=match["user"],
            display_name=match["name"] or "",
            is_anonymous=not match["user"].isdigit(),
            is_late=bool(match["late"]),
            feedback_name=feedback_name,
        )

    def is_export(self, table: Table) -> bool:
        columns = set(table.header)
        has_names = "student" in columns or {"lastname", "firstname"} <= columns
        return has_names and {"id", "section"} <= columns and self.resembles_export(table)

    def resembles_export(self, table: Table) -> bool:
        return any(_is_points_row(cells) for _, cells in table.rows)

    def get_submitter(self, table: Table, cells: list[str]) -> str:
        return cells[table.header.index("id")].removesuffix(".0")  # added by Google Sheets

    def is_student_row(self, table: Table, cells: list[str]) -> bool:
        names = [cells[index].casefold() for index in _find_columns(table, NAME_HEADERS)]
        return bool(cells[table.header.index("id")]) and names not in TEST_STUDENT_NAMES

    def list_grade_columns(self, table: Table) -> list[GradeColumn]:
        points_row = next(cells for _, cells in table.rows if _is_points_row(cells))
        columns = []
        for index, (text, points) in enumerate(zip(table.raw_header, points_row, strict=False)):
            match = ASSIGNMENT_HEADER.fullmatch(text)
            if match and points != "(read only)":
                columns.append(GradeColumn(index, match[1], parse_max_points(points)))
        return columns

    def select_columns(self, table: Table, grade_index: int) -> list[int]:
        return [*_find_columns(table, IDENTITY_HEADERS), grade_index]


def _find_columns(table: Table, headers: Iterable[str]) -> list[int]:
    return [table.header.index(header) for header in headers if header in table.header]


def _is_points_row(cells: list[str]) -> bool:
    return any(cell.casefold().split() == ["points", "possible"] for cell in cells)
