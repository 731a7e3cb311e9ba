"""Blackboard, after its help on working offline. It takes no ZIP of feedback."""

import csv
import re
from contextlib import suppress
from datetime import datetime

from ..spreadsheets import Table
from .base import GradeColumn, Origin, Platform, parse_max_points

# title_username_attempt_time_filename, and title_username_attempt_time.txt for the receipt.
FILE_NAME = re.compile(r"(?P<prefix>.+?_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(?P<rest>[_.].*)")
COLUMN_HEADER = re.compile(r"(?P<title>.*?) ?(\[[^][]*?: (?P<points>[\d.,]+)?[^][]*\])? ?\|\d+")
NON_POINTS_DISPLAY = re.compile(r" (Percentage|Letter|Text|Complete/Incomplete)\]")


class Blackboard(Platform):
    name = "Blackboard"
    export_instructions = "the gradebook's download (Work Offline, Download)"
    quoting = csv.QUOTE_ALL

    def parse_component(self, component: str) -> Origin | None:
        match = FILE_NAME.fullmatch(component)
        if not match:
            return None
        # Both the title and the username may contain underscores.
        words = match["prefix"].split("_")
        logins = tuple("_".join(words[index:]) for index in range(1, len(words)))
        submission_time = None
        with suppress(ValueError):
            submission_time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        return Origin(match["prefix"], logins=logins, submission_time=submission_time)

    def is_metadata_file(self, name: str) -> bool:
        match = FILE_NAME.fullmatch(name.rpartition("/")[2])
        return match is not None and match["rest"] == ".txt"

    def is_export(self, table: Table) -> bool:
        return "username" in table.header and bool(self.list_grade_columns(table))

    def list_grade_columns(self, table: Table) -> list[GradeColumn]:
        matches = enumerate(map(COLUMN_HEADER.fullmatch, table.raw_header))
        return [
            GradeColumn(index, match["title"], parse_max_points(match["points"] or ""))
            for index, match in matches
            if match and not NON_POINTS_DISPLAY.search(match[0])
        ]

    def select_columns(self, table: Table, grade_index: int) -> list[int]:
        return [*range(table.header.index("username") + 1), grade_index]
