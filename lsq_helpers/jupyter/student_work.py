"""Tell a student's work from the lesson's own content, in a saved working copy."""

import functools
import json
import re
from pathlib import Path

from .lesson_format import LESSON_METADATA, VERSION_KEY, compute_cell_id, compute_version
from .save_hook import Json

# The cell IDs of the first release, whose lessons have no version in their metadata.
RELEASED_CELLS_PATH = Path(__file__).with_name("released_cells.json")

PREDICTION_KEY = "lsq_prediction"  # in a cell's metadata; the Jupyter extension writes it
LAST_CELL_KEY = "lsq_last_cell"  # in the notebook's metadata; likewise

CHECK_CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", re.MULTILINE)
LESSON_CELL_ID = re.compile(r"[0-9a-f]{8}")
MAX_OCCURRENCES = 5  # of one source in a lesson


@functools.cache
def load_released_cells() -> list[Json]:
    released: list[Json] = json.loads(RELEASED_CELLS_PATH.read_bytes())
    return released


def read_notebook(path: Path) -> Json | None:
    """Return the notebook at `path` with each source as one string, or None if it is unreadable."""
    try:
        notebook: Json = json.loads(path.read_bytes())
        notebook["metadata"] = dict(notebook["metadata"])
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            cell["metadata"] = dict(cell["metadata"])
            cell["cell_type"] = str(cell["cell_type"])
            cell.setdefault("id", compute_cell_id(cell["source"]))  # format 4.4 has no IDs
    except OSError, ValueError, KeyError, TypeError:
        return None
    return notebook


def is_unedited(cell: Json) -> bool:
    """Return whether `cell` came with the lesson and still has the source that it came with."""
    occurrences = range(1, MAX_OCCURRENCES + 1)
    return any(cell["id"] == compute_cell_id(cell["source"], count) for count in occurrences)


def has_student_work(notebook: Json) -> bool:
    """Return whether a cell was edited, added or deleted, or a prediction was recorded."""
    cells = notebook["cells"]
    if any(PREDICTION_KEY in cell["metadata"] or not is_unedited(cell) for cell in cells):
        return True
    if VERSION_KEY in notebook["metadata"]:
        return bool(notebook["metadata"][VERSION_KEY] != compute_version(notebook))
    cell_ids = {cell["id"] for cell in cells}
    return not any(
        cell_ids == {*lesson["markdown"].split(), *lesson["code"].split(), *lesson["exercises"]}
        for lesson in load_released_cells()
    )


def was_saved_by_jupyter(notebook: Json) -> bool:
    """Return whether the metadata has what a frontend adds, such as the Python version."""
    metadata = notebook["metadata"]
    language_info = LESSON_METADATA["language_info"]
    return bool(metadata.get("language_info") != language_info)


def get_exercise_name(cell: Json) -> str:
    """Return the name of the exercise that `cell` checks, or ""."""
    check_call = CHECK_CALL.search(cell["source"]) if cell["cell_type"] == "code" else None
    return check_call[1] if check_call else ""


def is_exercise(cell: Json) -> bool:
    return "exercise" in cell["metadata"].get("tags", [])
