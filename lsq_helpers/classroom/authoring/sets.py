"""Locates a problem set and reads its notebook."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.problems import Item, Text
from lsq_helpers.classroom.schema import FORMAT_VERSION, compute_identifier
from lsq_helpers.exercises import Exercise
from lsq_helpers.exercises.snippets import Scope, run_snippet
from lsq_helpers.jupyter.working_copies import NOTEBOOKS_DIRECTORY

from .declarations import describe_error, validate_declarations

DECLARATION_PATTERN = re.compile(r"^(?:Data|Problem|Written)\(", re.MULTILINE)
PART_NAME_PATTERN = re.compile(r"""(?:Problem\(\s*\w+|Written)\(\s*["'](\w+)""")
ATTACHMENT_PATTERN = re.compile(r"""attachment:([^\s)>"']+)""")
HTML_COMMENT_PATTERN = re.compile(r"<!--.*?-->", re.DOTALL)


def locate_set(set_name: str) -> Path:
    """Return the notebook of a bundled set, given its number, or of any set, given its path."""
    bundled_paths = sorted((NOTEBOOKS_DIRECTORY / "problem_sets").glob("*.ipynb"))
    path_by_number = {path.name[0]: path for path in bundled_paths}
    if set_name not in path_by_number and not Path(set_name).is_file():
        remedy = f"Pass a file, or one of {', '.join(path_by_number)}."
        if not path_by_number:
            remedy = "Pass a file: the students' edition of the course has no bundled sets."
        raise ValueError(f"There is no set {set_name!r}. {remedy}")
    return path_by_number.get(set_name, Path(set_name))


def copy_set(set_name: str, destination: Path) -> None:
    if destination.exists():
        raise ValueError(f"{destination} already exists. Choose another name.")
    if destination.suffix != ".ipynb":
        raise ValueError(f"A set is a notebook. Name it {destination.with_suffix('.ipynb')}.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(locate_set(set_name), destination)


def read_set(path: Path, title: str = "") -> Assignment:
    """Run the code cells of the set at `path`. `title` replaces its first heading."""
    try:
        cells = nbformat.read(path, as_version=4).cells
    except ValueError, AttributeError, nbformat.ValidationError:
        raise ValueError(f"{path} is not a notebook. Pass an .ipynb file.") from None
    items: list[Item] = []
    scope: Scope = {}
    for cell_number, cell in enumerate(cells, start=1):
        if cell.cell_type == "markdown" and cell.source.strip():
            items.append(Text(cell.source.strip(), _select_referenced_attachments(cell)))
        elif cell.cell_type == "code":
            items += _run_declaration_cell(cell.source, scope, f"Cell {cell_number} of {path}")

    heading = path.stem
    first_item = items[0] if items else None
    if isinstance(first_item, Text) and first_item.markdown.startswith("# "):
        heading, _, introduction = first_item.markdown[2:].partition("\n")
        introduction = introduction.strip()
        items[:1] = [replace(first_item, markdown=introduction)] if introduction else []
    assignment = Assignment("", title or heading.strip(), items, FORMAT_VERSION)
    validate_declarations(assignment)
    return replace(assignment, identifier=compute_identifier(assignment))


def _run_declaration_cell(source: str, scope: Scope, location: str) -> list[Item]:
    """Return the declarations that `source` ends with, if any."""
    try:
        value = run_snippet(source, scope)
    except Exception as error:
        name = PART_NAME_PATTERN.search(source)
        location += f", in the part {name[1]!r}," if name else ""
        raise ValueError(f"{location} has {describe_error(error)}. Correct it.") from None
    if isinstance(value, Exercise):
        raise ValueError(f"{location} ends with an exercise. Wrap it in Problem(..., points=).")
    values = value if isinstance(value, list | tuple) else [value]  # a template gives several
    declarations: list[Item] = [item for item in values if isinstance(item, Item)]
    if len(DECLARATION_PATTERN.findall(source)) > len(declarations):
        raise ValueError(
            f"{location} has code after a declaration. "
            "End a separate cell with each Data, Problem and Written."
        )
    return declarations


def _select_referenced_attachments(cell: nbformat.NotebookNode) -> dict[str, Any]:
    """Jupyter keeps an attachment after its link is deleted, and it may show a solution."""
    text = HTML_COMMENT_PATTERN.sub("", cell.source)
    links = {unquote(link) for link in ATTACHMENT_PATTERN.findall(text)}
    return {
        name: bundle
        for name, bundle in cell.get("attachments", {}).items()
        if links & {name, unquote(name)} or re.search(rf"attachment:{re.escape(name)}[)>\"']", text)
    }
