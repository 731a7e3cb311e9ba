"""Matches student IDs as people and spreadsheets spell them."""

import hashlib
import re
from collections.abc import Iterable

from ..assignment import normalize_id

WINDOWS_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


class IdIndex:
    """Finds an ID among known ones, even if a spreadsheet has removed its leading zeros."""

    def __init__(self, known_ids: Iterable[str]) -> None:
        self._ids_by_stem: dict[str, list[str]] = {}
        for student_id in known_ids:
            self._ids_by_stem.setdefault(_strip_zeros(normalize_id(student_id)), []).append(
                student_id
            )

    def find_id(self, typed_id: str) -> str | None:
        """Return the known spelling of `typed_id`, or None if it has none or several."""
        typed_id = normalize_id(typed_id)
        candidates = self._ids_by_stem.get(_strip_zeros(typed_id), [])
        if len(candidates) == 1:
            return candidates[0]
        return next((known for known in candidates if normalize_id(known) == typed_id), None)


def _strip_zeros(student_id: str) -> str:
    return (student_id.lstrip("0") or student_id) if student_id.isdigit() else student_id


def require_unrounded_id(student_id: str, location: str) -> None:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id, re.IGNORECASE):
        raise ValueError(
            f"{location}: a spreadsheet has rounded the ID to {student_id}. "
            "Format the column as text, and enter or export the IDs again."
        )


def get_page_name(student_id: str) -> str:
    """Return a file name that is valid on every system. Output directories depend on this rule."""
    student_id = normalize_id(student_id)
    is_safe = re.fullmatch(r"[a-z0-9][a-z0-9_.@-]{0,60}", student_id)
    if is_safe and not WINDOWS_DEVICE_NAME.match(student_id):
        return f"{student_id}.html"
    digest = hashlib.sha256(student_id.encode()).hexdigest()[:12]
    return f"{re.sub(r'[^a-z0-9]', '', student_id)[:30]}~{digest}.html"
