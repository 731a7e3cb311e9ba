"""Binds each manual grade to the work that it was entered for, so it cannot pass to other work."""

import json
from collections.abc import Mapping, Sequence

from ..assignment import normalize_id
from ..manifest import WorkHashes
from ..schema import encode_outcomes, hash_source
from .manual_grades import ManualGrade
from .student_ids import IdIndex
from .submission import Answer

NO_WORK_HASH = ":"


def hash_work(answer: Answer) -> str:
    """Return "CELLS:VALUES". Format version 1 stored CELLS alone, so that half must not change."""
    cells = [(hash_source(cell.source), list(cell.images)) for cell in answer.cells]
    values = encode_outcomes(list(answer.recorded_outcomes))
    cell_hash = hash_source(repr(cells)) if cells else ""
    value_hash = hash_source(json.dumps(values, sort_keys=True)) if values else ""
    return f"{cell_hash}:{value_hash}"


def extend_work_hash(work_hash: str, related_hashes: Sequence[str]) -> str:
    """Include work from outside the answer: other versions of it, and separate files."""
    return (
        work_hash + hash_source(" ".join(sorted(related_hashes))) if related_hashes else work_hash
    )


def hash_row(grade: ManualGrade) -> str:
    return hash_source(f"{grade.points} {grade.comment}")


def is_same_work(stored_hash: str, current_hash: str) -> bool:
    cell_hash = current_hash.partition(":")[0]
    return stored_hash in (current_hash, cell_hash)


def have_same_cells(stored_hashes: Mapping[str, str], current_hashes: Mapping[str, str]) -> bool:
    """Compare work hashes by part name. Ignore the values, which change with the typed ID."""
    return all(
        stored_hashes[part_name].partition(":")[0] == current_hashes[part_name].partition(":")[0]
        for part_name in stored_hashes.keys() & current_hashes.keys()
    )


class GradeBinder:
    """Compares manual grades with the previous run's hashes, and collects this run's."""

    def __init__(self, previous_hashes: WorkHashes | None) -> None:
        self.hashes = WorkHashes()
        self._is_first_run = previous_hashes is None
        self._previous = previous_hashes or WorkHashes()
        self._previous_ids = IdIndex({*self._previous.shown, *self._previous.graded})

    def record_shown(self, student_id: str, part_name: str, work_hash: str) -> None:
        self.hashes.shown.setdefault(normalize_id(student_id), {})[part_name] = work_hash

    def bind_grade(
        self,
        grade: ManualGrade,
        student_ids: Sequence[str],
        work_hash: str,
        former_ids: Sequence[str] = (),
    ) -> bool:
        """Return whether `grade` was entered for the work with `work_hash`.

        `student_ids` are the student's identifiers, with the row's own first. The work may also
        have been shown under `former_ids`, before it was given to this student.
        """
        candidates = self.find_graded_work(grade, student_ids, former_ids) or [work_hash]
        is_current = any(is_same_work(candidate, work_hash) for candidate in candidates)
        if not grade.work_hash:
            parts = self.hashes.graded.setdefault(normalize_id(student_ids[0]), {})
            rows = parts.setdefault(grade.part_name, {})
            rows[hash_row(grade)] = work_hash if is_current else candidates[0]
        return is_current

    def find_graded_work(
        self, grade: ManualGrade, student_ids: Sequence[str], former_ids: Sequence[str] = ()
    ) -> list[str]:
        """Return the hashes of the work that `grade` may be for; none if no run recorded it."""
        if grade.work_hash:
            return [grade.work_hash]
        if self._is_first_run:
            return []
        previous, part_name = self._previous, grade.part_name
        known_ids = self._find_previous_ids(student_ids)
        graded = [previous.graded.get(known, {}).get(part_name, {}) for known in known_ids]
        for rows in graded:
            if hash_row(grade) in rows:
                return [rows[hash_row(grade)]]
        # A new or edited row is for the work that the previous run showed.
        known_ids += self._find_previous_ids(former_ids)
        shown = [previous.shown.get(known, {}).get(part_name) for known in known_ids]
        candidates = [work_hash for work_hash in shown if work_hash is not None]
        # Format version 1 did not record what it showed for an answer that had a manual grade.
        was_graded = any(part_name in previous.graded.get(known, {}) for known in known_ids)
        if not candidates and was_graded and previous.is_version_1:
            return []
        return candidates or [NO_WORK_HASH]

    def _find_previous_ids(self, student_ids: Sequence[str]) -> list[str]:
        return [known for known in map(self._previous_ids.find_id, student_ids) if known]
