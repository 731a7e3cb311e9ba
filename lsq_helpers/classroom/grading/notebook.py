"""Reads the cells of an untrusted notebook. Nothing in it is executed or evaluated."""

import json
import re
from dataclasses import dataclass
from typing import Any

from lsq_helpers.classroom import schema
from lsq_helpers.classroom.records import Record

from .statuses import Status
from .submission import Cell, InvalidSubmissionError

INLINE_IMAGE_PATTERN = re.compile(r"data:(image/\w+);base64,([\w+/=]+)", re.ASCII)


@dataclass(frozen=True)
class SavedCell:
    """A cell's content, with the state that only the parser needs."""

    content: Cell
    source: str  # with any inline images left in
    recorded_names: list[str]  # of the problems in its calls of homework.record
    has_record_output: bool
    records: list[Record]  # empty if any record in the output is invalid
    has_execution_count: bool
    is_locked: bool

    @property
    def is_code(self) -> bool:
        return self.content.cell_type == "code"


def parse_cells(content: bytes, file_name: str) -> list[SavedCell]:
    try:
        return [_parse_cell(cell) for cell in json.loads(content)["cells"]]
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        if file_name.lower().endswith(".ipynb"):
            raise InvalidSubmissionError(
                Status.DAMAGED, "The file is empty, truncated or not in Jupyter's format."
            ) from None
        raise InvalidSubmissionError(
            Status.NOT_A_NOTEBOOK, "Only the .ipynb file contains the answers."
        ) from None


def replace_inline_images(source: str) -> str:
    return INLINE_IMAGE_PATTERN.sub("attachment:", source)


def _parse_cell(stored: dict[str, Any]) -> SavedCell:
    source = "".join(stored["source"])
    output_bundles = [output.get("data", {}) for output in stored.get("outputs", [])]
    attachment_bundles = (stored.get("attachments") or {}).values()
    images = INLINE_IMAGE_PATTERN.findall(source) + [
        (media_type, "".join(bundle[media_type]))
        for bundle in [*attachment_bundles, *output_bundles]
        for media_type in bundle
        if media_type.startswith("image/")
    ]
    stored_records = [
        bundle[schema.RECORD_MEDIA_TYPE]
        for bundle in output_bundles
        if schema.RECORD_MEDIA_TYPE in bundle
    ]
    metadata = stored.get("metadata")
    return SavedCell(
        content=Cell(str(stored["cell_type"]), replace_inline_images(source), images),
        source=source,
        recorded_names=schema.RECORD_CALL_PATTERN.findall(source) if "homework" in source else [],
        has_record_output=bool(stored_records),
        records=_parse_records(stored_records),
        has_execution_count=stored.get("execution_count") is not None,
        is_locked=isinstance(metadata, dict) and metadata.get("editable") is False,
    )


def _parse_records(stored_records: list[Any]) -> list[Record]:
    if any(map(schema.has_later_format, stored_records)):
        raise InvalidSubmissionError(
            Status.LATER_FORMAT, "Its records are in a later format. Upgrade lsq_helpers."
        )
    try:
        return [schema.parse_record(stored) for stored in stored_records]
    except ValueError:
        return []
