"""The status of a grade, an answer or a file. The values appear in the gradebook."""

from enum import StrEnum


class Status(StrEnum):
    # The part has a grade.
    CORRECT = "right"
    PARTLY_CORRECT = "partly right"
    WRONG = "wrong"
    UNANSWERED = "unanswered"
    MANUALLY_GRADED = "marked by hand"

    # The part waits for the instructor.
    NEEDS_MANUAL_GRADE = "to mark"
    NOT_RUN = "not run"
    STALE = "stale"
    DELETED = "deleted"
    NOT_CODE = "not code"
    DUPLICATED = "duplicated"
    MISPLACED = "misplaced"
    SET_FAILED = "set failed"
    DIFFERENT_QUESTION = "different question"
    MISSING = "missing"
    CHANGED = "changed"
    SEPARATE_FILE = "separate file"
    VERSIONS_DIFFER = "versions differ"
    MARKERS_DISAGREE = "markers disagree"

    # The file cannot be graded. A single record can be DAMAGED too.
    DAMAGED = "damaged"
    NOT_A_NOTEBOOK = "not a notebook"
    ANOTHER_ASSIGNMENT = "another assignment"
    LATER_FORMAT = "later format"
