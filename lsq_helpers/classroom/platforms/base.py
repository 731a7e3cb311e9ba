"""What grading needs to know about a learning platform."""

import csv
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from ..spreadsheets import Table


@dataclass(frozen=True, slots=True)
class Origin:
    """What the platform's name for a file says about its submission."""

    submitter: str  # the same for all files of one person
    display_name: str = ""
    logins: tuple[str, ...] = ()  # the possible usernames, most specific first
    is_anonymous: bool = False
    is_late: bool = False
    submission_time: datetime | None = None
    feedback_name: str = ""  # the member of feedback.zip that reaches this person


class GradeColumn(NamedTuple):
    column_index: int
    title: str
    max_points: float | None


class Platform(ABC):
    name: str
    export_instructions: str  # completes "Pass ... as --roster."
    excused_value = ""  # empty if the import cannot excuse a student
    quoting: Literal[0, 1] = csv.QUOTE_MINIMAL
    has_single_grade_column = False

    def parse_file_name(self, name: str) -> Origin | None:
        """Use the outermost matching path component; a student chooses the inner ones."""
        origins = map(self.parse_component, name.split("/"))
        return next((origin for origin in origins if origin), None)

    @abstractmethod
    def parse_component(self, component: str) -> Origin | None: ...

    @abstractmethod
    def is_export(self, table: Table) -> bool: ...

    @abstractmethod
    def list_grade_columns(self, table: Table) -> list[GradeColumn]: ...

    @abstractmethod
    def select_columns(self, table: Table, grade_index: int) -> list[int]:
        """Return the columns to upload. No other grade is among them, so none can be changed."""

    def resembles_export(self, table: Table) -> bool:
        """Return whether `table` began as an export, even if it no longer passes `is_export`."""
        return False

    def is_metadata_file(self, name: str) -> bool:
        """Return whether the platform, and not a student, made the file."""
        return False

    def get_submitter(self, table: Table, cells: list[str]) -> str:
        """Return the row's `Origin.submitter`, or "" if the export does not have it."""
        return ""

    def is_student_row(self, table: Table, cells: list[str]) -> bool:
        return True

    def is_late(self, table: Table, cells: list[str]) -> bool:
        return False

    def build_upload(
        self, table: Table, grade_index: int, rows: list[list[str]]
    ) -> list[list[str]]:
        """Return the import file's rows, given the export's `rows` with their new grades."""
        indices = self.select_columns(table, grade_index)
        return [[cells[index] for index in indices] for cells in [table.raw_header, *rows]]


def parse_max_points(text: str) -> float | None:
    """Parse 17.5, 17,50, 1,000 or 1.000,00. Return None for 0, which sets no scale."""
    match = re.fullmatch(r"(\d{1,3}(?:,\d{3})+|\d{1,3}(?:\.\d{3})+(?=,)|\d+)(?:[.,](\d+))?", text)
    if not match:
        return None
    integer_digits = re.sub(r"\D", "", match[1])
    return float(f"{integer_digits}.{match[2] or 0}") or None
