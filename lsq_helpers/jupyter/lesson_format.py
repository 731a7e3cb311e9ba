"""The canonical form in which a lesson is committed."""

import hashlib
import json
from collections import Counter

from .save_hook import Json, remove_widget_views

LESSON_METADATA: Json = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
VERSION_KEY = "lsq_version"
AUTHORED_CELL_METADATA = {"jupyter", "slideshow", "tags"}

# jupyterlab-slideshow shows a blank slide and ignores keys when a notes cell becomes active.
# It never shows a cell on an unknown layer, and keeps the previous slide on screen.
NOTES_LAYER = {"jupyterlab-slideshow": {"layer": "notes"}}


def clean_lesson(notebook: Json) -> None:
    """Remove from `notebook` everything that depends on where or when it was run."""
    remove_widget_views(notebook)
    source_counts: Counter[str] = Counter()
    for cell in notebook["cells"]:
        metadata = {
            key: value
            for key, value in cell["metadata"].items()
            if key in AUTHORED_CELL_METADATA and value
        }
        if metadata.get("slideshow") == {"slide_type": "notes"}:
            metadata |= NOTES_LAYER
        cell["metadata"] = metadata
        source_counts[cell["source"]] += 1
        cell["id"] = compute_cell_id(cell["source"], source_counts[cell["source"]])
    version = compute_version(notebook)
    notebook.update(metadata=LESSON_METADATA | {VERSION_KEY: version}, nbformat_minor=5)


def compute_version(notebook: Json) -> str:
    """Return a hash of the sources and tags. A working copy keeps the one that it started with."""
    content = [
        (cell["source"], sorted(cell["metadata"].get("tags", []))) for cell in notebook["cells"]
    ]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def compute_cell_id(source: str, occurrence: int = 1) -> str:
    """Return the ID of the `occurrence`-th cell of a lesson that has this source.

    Editors generate random IDs. A hash of the source is reproducible, and shows whether a
    student has edited the cell.
    """
    return hashlib.sha256(f"{occurrence} {source}".encode(errors="replace")).hexdigest()[:8]
