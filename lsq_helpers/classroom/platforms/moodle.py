"""Moodle, after importziplib.php and importgradeslib.php in its source."""

import re

from ..spreadsheets import Table
from .base import GradeColumn, Origin, Platform, parse_max_points

FILE_NAME = re.compile(r"(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_[a-z]+(_.*)?")
PARTICIPANT = re.compile(r"\D+(\d+)")
# The worksheet is in the site's language. These are English and German.
IDENTIFIER_HEADERS = ("identifier", "id")
GRADE_HEADERS = ("grade", "bewertung")
MAX_GRADE_HEADERS = ("maximum grade", "bestwertung")
MODIFIED_HEADERS = {"grade": "Last modified (grade)", "bewertung": "Zuletzt geändert (Bewertung)"}
LATE_STATUS = re.compile(r"\d+ \w+ (late|zu spät|später)\b")


class Moodle(Platform):
    name = "Moodle"
    export_instructions = "the assignment's grading worksheet, in English or German"
    has_single_grade_column = True

    def parse_component(self, component: str) -> Origin | None:
        match = FILE_NAME.fullmatch(component)
        if not match:
            return None
        # Releases before 4.1 need the trailing underscore, and later ones accept it.
        directory_name = f"{match['name']}_{match['participant']}_assignsubmission_file_"
        return Origin(
            submitter=match["participant"],
            display_name=match["name"],
            feedback_name=f"{directory_name}/feedback.html",
        )

    def is_export(self, table: Table) -> bool:
        return (
            "status" in table.header
            and table.header[0] in IDENTIFIER_HEADERS
            and bool(_find_columns(table, GRADE_HEADERS))
            and all(PARTICIPANT.fullmatch(cells[0]) for _, cells in table.rows)
        )

    def get_submitter(self, table: Table, cells: list[str]) -> str:
        return PARTICIPANT.sub(r"\1", cells[0])

    def is_late(self, table: Table, cells: list[str]) -> bool:
        return bool(LATE_STATUS.search(cells[table.header.index("status")]))

    def list_grade_columns(self, table: Table) -> list[GradeColumn]:
        """Return no column if the assignment uses a scale, which has no maximum grade."""
        grade_index = _find_columns(table, GRADE_HEADERS)[0]
        first_cells = table.rows[0][1]
        return [
            GradeColumn(grade_index, table.raw_header[grade_index], parse_max_points(cell))
            for index in _find_columns(table, MAX_GRADE_HEADERS)
            for cell in first_cells[index : index + 1]
        ]

    def select_columns(self, table: Table, grade_index: int) -> list[int]:
        modified_header = MODIFIED_HEADERS[table.header[grade_index]].casefold()
        return [*range(grade_index + 1), *_find_columns(table, (modified_header,))]

    def build_upload(
        self, table: Table, grade_index: int, rows: list[list[str]]
    ) -> list[list[str]]:
        header, *body = super().build_upload(table, grade_index, rows)
        if len(header) == grade_index + 1:  # the import requires this column
            modified_header = MODIFIED_HEADERS[table.header[grade_index]]
            return [[*header, modified_header], *([*cells, "-"] for cells in body)]
        return [header, *body]


def _find_columns(table: Table, names: tuple[str, ...]) -> list[int]:
    return [index for index, text in enumerate(table.header) if text in names]
