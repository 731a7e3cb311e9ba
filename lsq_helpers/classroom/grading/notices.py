"""Findings that grading reports to the instructor without stopping."""

from enum import StrEnum
from typing import NamedTuple

from .statuses import Status


class Cause(StrEnum):
    """Why a file, a student or a row is reported. An answer is reported under its `Status`."""

    IGNORED = "ignored"
    TOO_LARGE = "too large"
    NEVER_RUN = "never run"
    BLANK_ID = "blank ID"
    UNKNOWN_ID = "unknown ID"
    REPEATED_ID = "repeated ID"
    ANOTHER_ID = "another's ID"
    SHARED_NAME = "shared name"
    UNKNOWN_SUBMITTER = "unknown submitter"
    SUBMITTERS_NOT_CHECKED = "submitters not checked"
    TIME_NOT_KNOWN = "time not known"
    NOT_UPLOADED = "not uploaded"
    FILE_NOT_USED = "file not used"
    ROW_NOT_USED = "row not used"
    COLUMN_NOT_USED = "column not used"
    SHEET_NOT_USED = "sheet not used"
    EDITED_MANUALLY = "edited by hand"


# These concern the instructor's own files and options, so the command prints them in full.
CONSOLE_CAUSES = {
    Cause.SUBMITTERS_NOT_CHECKED,
    Cause.TIME_NOT_KNOWN,
    Cause.NOT_UPLOADED,
    Status.MARKERS_DISAGREE,
    Cause.FILE_NOT_USED,
    Cause.ROW_NOT_USED,
    Cause.COLUMN_NOT_USED,
    Cause.SHEET_NOT_USED,
    Cause.EDITED_MANUALLY,
}


class Notice(NamedTuple):
    subject: str  # a file, a student or a row
    cause: Cause | Status
    detail: str
    student_id: str = ""  # if it concerns one student
    is_settled: bool = False

    @property
    def needs_attention(self) -> bool:
        return not self.is_settled and self.cause != Cause.IGNORED
