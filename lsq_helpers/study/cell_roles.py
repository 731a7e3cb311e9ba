"""Classify a running cell as a lesson's own cell, an exercise or a scratch cell.

A kernel receives a cell's source and, from most frontends, its ID, but not its tags.
"""

import difflib
import functools
import json
import re
from dataclasses import dataclass, field
from enum import Enum, auto

from lsq_helpers.jupyter import working_copies
from lsq_helpers.jupyter.lesson_format import compute_cell_id
from lsq_helpers.jupyter.student_work import CHECK_CALL, load_released_cells

# JupyterLab gives an inserted cell a UUID. A lesson's cells have eight hexadecimal digits.
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
TOKEN = re.compile(r"\w+|\S")
MIN_SIMILARITY = 0.75


class Role(Enum):
    LESSON = auto()
    EXERCISE = auto()
    SCRATCH = auto()


@dataclass(frozen=True)
class Cell:
    role: Role
    exercise_name: str = ""
    is_certain: bool = False  # identified by its ID or exact source, not by similarity


@dataclass
class CellIndex:
    """The code cells of every lesson, by cell ID."""

    lesson_ids: set[str] = field(default_factory=set)
    exercise_names: dict[str, str] = field(default_factory=dict)
    tokens: dict[str, list[str]] = field(default_factory=dict)  # of the current lesson cells


@functools.cache
def load_cell_index() -> CellIndex:
    index = CellIndex()
    for release in load_released_cells():
        index.lesson_ids.update(release["code"].split())
        index.exercise_names.update(release["exercises"])
    for path in working_copies.list_lessons():
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] != "code":
                continue
            source = "".join(cell["source"])
            check_call = CHECK_CALL.search(source)
            if check_call and "exercise" in cell["metadata"].get("tags", []):
                index.exercise_names[cell["id"]] = check_call[1]
            else:
                index.lesson_ids.add(cell["id"])
                index.tokens[cell["id"]] = TOKEN.findall(source)
    return index


class CellClassifier:
    """Classifies the cells of one kernel session, in execution order."""

    def __init__(self) -> None:
        self.executed_ids: list[str] = []
        self.original_ids: dict[str, str] = {}  # for frontends with IDs of their own (VS Code)

    def classify_cell(self, source: str, cell_id: str) -> Cell:
        """Return the role of a cell. `cell_id` is "" if the frontend sent none."""
        index = load_cell_index()
        original_id = self.original_ids.get(cell_id, cell_id)
        is_inserted = UUID.fullmatch(cell_id) is not None
        if original_id in index.exercise_names:
            return Cell(Role.EXERCISE, index.exercise_names[original_id], is_certain=True)
        if original_id in index.lesson_ids:
            return self._record_lesson_cell(cell_id, original_id, is_certain=True)

        for name in CHECK_CALL.findall(source):
            if name in index.exercise_names.values():
                return Cell(Role.EXERCISE, name, is_certain=not is_inserted)
        if is_inserted:
            return Cell(Role.SCRATCH)

        source_id = compute_cell_id(source.strip())
        if source_id in index.lesson_ids:
            return self._record_lesson_cell(cell_id, source_id, is_certain=True)
        similar_id = self._find_edited_cell(source)
        if similar_id:
            return self._record_lesson_cell(cell_id, similar_id, is_certain=False)
        return Cell(Role.SCRATCH)

    def _record_lesson_cell(self, cell_id: str, original_id: str, is_certain: bool) -> Cell:
        self.executed_ids.append(original_id)
        if cell_id:
            self.original_ids[cell_id] = original_id
        return Cell(Role.LESSON, is_certain=is_certain)

    def _find_edited_cell(self, source: str) -> str:
        """Return the ID of the lesson cell that `source` is an edit of, or ""."""
        matcher = difflib.SequenceMatcher(b=TOKEN.findall(source), autojunk=False)
        best_id, best_similarity = "", MIN_SIMILARITY
        for cell_id, tokens in load_cell_index().tokens.items():
            matcher.set_seq1(tokens)
            if (
                matcher.real_quick_ratio() < best_similarity
                or matcher.quick_ratio() < best_similarity
            ):
                continue
            if matcher.ratio() >= best_similarity:
                best_id, best_similarity = cell_id, matcher.ratio()
        # Code like a cell that ran further above is a copy adapted for an exercise.
        is_copy = best_id in self.executed_ids and best_id != self.executed_ids[-1]
        return "" if is_copy else best_id
