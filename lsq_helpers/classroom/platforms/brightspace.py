"""Brightspace, after D2L's article "Importing grades". Its file names are undocumented."""

import re
from contextlib import suppress
from datetime import datetime

from ..spreadsheets import Table
from .base import GradeColumn, Origin, Platform, parse_max_points

# "userid-folderid - Name - time", as a directory or followed by " - filename". The export does
# not have that user ID, so the submitter is found by name.
FILE_NAME = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\d{4}[^-]*?)(?P<rest> - .*)?"
)
TIME_FORMATS = ("%b %d %Y %I:%M %p", "%B %d %Y %I:%M %p", "%d %b %Y %H:%M", "%d %B %Y %H:%M")
CLOCK_TIME = re.compile(r"(\d\d?)[:_]?(\d\d)(?=( [AP]M)?$)")
COLUMN_HEADER = re.compile(r"(?P<title>.*) Points Grade( <.*?MaxPoints:(?P<points>[\d.,]+).*>)?")
KEY_HEADERS = ("orgdefinedid", "org defined id", "username")
END_HEADER = "end-of-line indicator"


class Brightspace(Platform):
    name = "Brightspace"
    export_instructions = "the gradebook's export, with first and last names (Grades, Export)"

    def parse_component(self, component: str) -> Origin | None:
        match = FILE_NAME.fullmatch(component)
        if not match:
            return None
        if match["rest"]:
            feedback_name = f"{component[: match.start('rest')]} - feedback.html"
        else:
            feedback_name = f"{component}/feedback.html"
        return Origin(
            submitter=match["user"],
            display_name=match["name"],
            submission_time=_parse_time(match["time"]),
            feedback_name=feedback_name,
        )

    def is_metadata_file(self, name: str) -> bool:
        return name.rpartition("/")[2] == "index.html" and self.parse_file_name(name) is None

    def is_export(self, table: Table) -> bool:
        return END_HEADER in table.header and not set(KEY_HEADERS).isdisjoint(table.header)

    def list_grade_columns(self, table: Table) -> list[GradeColumn]:
        matches = enumerate(map(COLUMN_HEADER.fullmatch, table.raw_header))
        return [
            GradeColumn(index, match["title"], parse_max_points(match["points"] or ""))
            for index, match in matches
            if match
        ]

    def select_columns(self, table: Table, grade_index: int) -> list[int]:
        key_indices = [index for index, text in enumerate(table.header) if text in KEY_HEADERS]
        return [*key_indices, grade_index, table.header.index(END_HEADER)]


def _parse_time(text: str) -> datetime | None:
    """Parse "Jan 8, 2027 905 PM" or "8 January 2027 2105"."""
    text = CLOCK_TIME.sub(r"\1:\2", " ".join(text.replace(",", " ").split()))
    for time_format in TIME_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text, time_format)
    return None
