"""Compare a number that a test computes with the prose that quotes it."""

import nbformat

from lsq_helpers.jupyter import working_copies


def assert_quoted(lesson, *phrases):
    """Assert that each phrase is in the Markdown of `lesson`, a number, such as "06"."""
    (path,) = (path for path in working_copies.list_lessons() if path.name.startswith(lesson))
    cells = nbformat.read(path, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert [phrase for phrase in phrases if phrase not in prose] == []
