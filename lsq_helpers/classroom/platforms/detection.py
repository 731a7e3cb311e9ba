"""Recognizes the platform from its export, or from its names for the submitted files."""

from collections.abc import Mapping, Sequence

from ..spreadsheets import Table
from .base import Platform
from .blackboard import Blackboard
from .brightspace import Brightspace
from .canvas import Canvas
from .moodle import Moodle

# Canvas is last because its file names are the least distinctive.
PLATFORMS = (Moodle(), Blackboard(), Brightspace(), Canvas())


def detect_export(table: Table) -> Platform | None:
    if not (table.header and table.rows):
        return None
    return next((platform for platform in PLATFORMS if platform.is_export(table)), None)


def detect_edited_export(tables: Sequence[Table]) -> Platform | None:
    for platform in PLATFORMS:
        if any(map(platform.resembles_export, tables)):
            return platform
    return None


def detect_download(typed_ids: Mapping[str, str]) -> Platform | None:
    """Return the platform that named more than half of the files. `typed_ids` is by file name."""
    for platform in PLATFORMS:
        origins = {name: origin for name in typed_ids if (origin := platform.parse_file_name(name))}
        submitters = {origin.submitter for origin in origins.values()}
        student_ids = {typed_ids[name] for name in origins} - {""}
        # A name such as ann_2027_01_08.ipynb matches Canvas's pattern too, with the year as the
        # submitter of the whole class. A real download has about one submitter for each ID.
        if 2 * len(origins) > len(typed_ids) and 2 * len(submitters) > len(student_ids):
            return platform
    return None
