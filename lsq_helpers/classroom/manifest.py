"""What one grading run remembers for the next. `schema` stores it as generated.json."""

from dataclasses import dataclass, field
from datetime import datetime

MANIFEST_FILE_NAME = "generated.json"
MANIFEST_REMEDY = (
    "Without it, manual grades cannot be matched to the work that they were entered for. Restore "
    "it from a backup, or grade into a new --out and copy the manual grades there after checking "
    "them."
)


@dataclass(frozen=True)
class WorkHashes:
    """The hashes of one run, by student ID and then by part name."""

    # The work that the reports showed.
    shown: dict[str, dict[str, str]] = field(default_factory=dict)
    # For each manual grade, by the hash of its row: the work that it was entered for.
    graded: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    is_version_1: bool = False


@dataclass(frozen=True)
class Settings:
    """The options that later runs reuse, so that omitting one cannot change a grade."""

    column_name: str = ""  # of the platform's export; empty for the assignment's title
    late_penalty_percent: float = 0  # of the assignment's points
    due_time: datetime | None = None
    encoding: str = "utf-8"


@dataclass(frozen=True)
class Manifest:
    assignment_identifier: str
    file_digests: dict[str, str]  # by path in the output directory
    submission_names: dict[str, str]  # the file that was graded, by feedback page name
    hashes: WorkHashes
    settings: Settings = Settings()
