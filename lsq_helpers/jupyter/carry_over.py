"""Carry a student's work from a working copy into a new version of the lesson."""

import copy
import difflib
from collections import defaultdict

from .lesson_format import compute_cell_id
from .save_hook import Json
from .student_work import (
    LAST_CELL_KEY,
    LESSON_CELL_ID,
    PREDICTION_KEY,
    get_exercise_name,
    is_exercise,
    is_unedited,
)

MIN_SIMILARITY = 0.6
REPLACED_CELL_NOTE = "*Your edit of a cell that this version replaces:*"


def carry_over_work(working_copy: Json, lesson: Json) -> Json:
    """Return `lesson` with the answers, edits, predictions and added cells of `working_copy`."""
    merged = copy.deepcopy(lesson)
    old_cells, new_cells = working_copy["cells"], merged["cells"]
    indices = match_cells(old_cells, new_cells)
    insertions: dict[int, list[Json]] = defaultdict(list)  # by the index that they precede

    for old_index, old_cell in enumerate(old_cells):
        new_cell = new_cells[indices[old_index]] if old_index in indices else None
        prediction = old_cell["metadata"].get(PREDICTION_KEY)
        if new_cell and prediction is not None:
            new_cell["metadata"][PREDICTION_KEY] = prediction
        if new_cell and old_cell["id"] == working_copy["metadata"].get(LAST_CELL_KEY):
            merged["metadata"][LAST_CELL_KEY] = new_cell["id"]
        if is_unedited(old_cell) and (new_cell or not prediction):
            continue
        if new_cell and is_same_cell(old_cell, new_cell):
            copy_content(old_cell, new_cell)
        else:
            is_added = not LESSON_CELL_ID.fullmatch(old_cell["id"])
            index = find_insertion_index(old_index, old_cells, indices)
            insertions[index].append(old_cell if is_added else build_note(old_cell))

    for index in sorted(insertions, reverse=True):
        new_cells[index:index] = insertions[index]
    return merged


def match_cells(old_cells: list[Json], new_cells: list[Json]) -> dict[int, int]:
    """Map indices in `old_cells` to indices in `new_cells`, by ID, exercise or similar text."""
    indices: dict[int, int] = {}
    index_by_id = {cell["id"]: index for index, cell in enumerate(new_cells)}
    for old_index, old_cell in enumerate(old_cells):
        if old_cell["id"] in index_by_id:
            indices[old_index] = index_by_id.pop(old_cell["id"])

    for old_index, old_cell in enumerate(old_cells):
        if old_index in indices or not LESSON_CELL_ID.fullmatch(old_cell["id"]):
            continue
        similarities = {
            index: measure_similarity(old_cell, new_cells[index]) for index in index_by_id.values()
        }
        best_index = max(similarities, key=similarities.__getitem__, default=None)
        if best_index is not None and similarities[best_index] >= MIN_SIMILARITY:
            indices[old_index] = index_by_id.pop(new_cells[best_index]["id"])
    return indices


def measure_similarity(old_cell: Json, new_cell: Json) -> float:
    if old_cell["cell_type"] != new_cell["cell_type"]:
        return 0
    if is_exercise(old_cell) or is_exercise(new_cell):
        return float(get_exercise_name(old_cell) == get_exercise_name(new_cell))
    old_words, new_words = old_cell["source"].split(), new_cell["source"].split()
    return difflib.SequenceMatcher(a=old_words, b=new_words, autojunk=False).ratio()


def is_same_cell(old_cell: Json, new_cell: Json) -> bool:
    """Return whether the old source can stand in the new cell without undoing a correction."""
    has_same_type = old_cell["cell_type"] == new_cell["cell_type"]
    return has_same_type and (old_cell["id"] == new_cell["id"] or is_exercise(new_cell))


def copy_content(old_cell: Json, new_cell: Json) -> None:
    for key in ("source", "outputs", "execution_count", "attachments"):
        if key in old_cell:
            new_cell[key] = old_cell[key]


def find_insertion_index(old_index: int, old_cells: list[Json], indices: dict[int, int]) -> int:
    """Keep a cell just above the exercise that it precedes, or else below its predecessor."""
    following = min((index for index in indices if index > old_index), default=None)
    if following is not None and is_exercise(old_cells[following]) and old_index not in indices:
        return indices[following]
    preceding = max((index for index in indices if index <= old_index), default=None)
    return 0 if preceding is None else indices[preceding] + 1


def build_note(cell: Json) -> Json:
    """Return a Markdown cell that quotes `cell`, so that it is kept but does not run."""
    text = cell["source"] if cell["cell_type"] == "markdown" else f"````\n{cell['source']}\n````"
    prediction = cell["metadata"].get(PREDICTION_KEY)
    blocks = [REPLACED_CELL_NOTE, text, *([f"Your prediction: {prediction}"] if prediction else [])]
    note = {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(blocks)}
    if "attachments" in cell:
        note["attachments"] = cell["attachments"]
    return note | {"id": f"note-{compute_cell_id(cell['id'] + cell['source'])}"}
