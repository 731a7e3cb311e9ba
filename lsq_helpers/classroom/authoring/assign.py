"""`lsq assign`: writes a problem set's handout, key and assignment.json."""

from pathlib import Path

import nbformat

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.nbgrader_source import build_source_notebook, get_key_path
from lsq_helpers.classroom.schema import ASSIGNMENT_FILE_NAME, serialize_assignment

from .gradescope_archive import ARCHIVE_NAME, build_autograder_archive
from .handout import build_handout, build_key
from .sets import locate_set, read_set
from .validation import validate_assignment

NBGRADER_SOURCE_PATH = "source/homework/homework.ipynb"


def create_assignment(
    set_name: str,
    output_directory: Path,
    title: str = "",
    nbgrader: bool = False,
    gradescope: bool = False,
) -> tuple[Assignment, list[str]]:
    """Write the assignment's files into `output_directory`. Return it and any warnings."""
    assignment, warnings = validate_assignment(read_set(locate_set(set_name), title))
    texts = {
        ASSIGNMENT_FILE_NAME: serialize_assignment(assignment, indent=1),
        "handout.ipynb": nbformat.writes(build_handout(assignment)),
        "key.ipynb": nbformat.writes(build_key(assignment)),
    }
    if nbgrader:
        source_notebook = build_source_notebook(assignment, output_directory)
        texts[NBGRADER_SOURCE_PATH] = nbformat.writes(source_notebook)
        texts[get_key_path(assignment.identifier)] = texts[ASSIGNMENT_FILE_NAME]
    contents = {output_directory / name: f"{text}\n".encode() for name, text in texts.items()}
    if gradescope:
        contents[output_directory / ARCHIVE_NAME] = build_autograder_archive(assignment)
    _write_new_files(contents)
    return assignment, warnings


def _write_new_files(contents: dict[Path, bytes]) -> None:
    """Write every file, or none if that would overwrite different content."""
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise ValueError(
                f"{path} exists and has different content. Nothing was written. "
                "Choose a new directory for --out."
            )
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
