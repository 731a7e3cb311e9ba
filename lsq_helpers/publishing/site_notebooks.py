"""The lessons and handouts, with the metadata that the site's Jupyter plugins read."""

import ast
import re
import unicodedata
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

type Json = dict[str, Any]

METADATA_KEY = "lsq_site"
SET_UP_CALL = "homework = Homework(STUDENT_ID,"


@dataclass(frozen=True)
class Handout:
    title: str
    file_name: str
    notebook: Json


def read_notebook(path: Path) -> Json:
    """Return the notebook with each list of lines joined, which JupyterLite does not do."""
    notebook: Json = nbformat.read(path, as_version=4)
    return notebook


def add_checksum(notebook: Json) -> Json:
    """Record a checksum of the sources, by which a plugin tells whether a copy was edited."""
    sources = "\0".join(cell["source"] for cell in notebook["cells"])
    notebook["metadata"][METADATA_KEY] = {"checksum": zlib.crc32(sources.encode())}
    return notebook


def prepare_lesson(path: Path) -> Json:
    """Return the lesson at `path`, with a mark on each cell that the site runs by itself.

    The cells up to the last live figure run when the lesson opens. The others may download large
    libraries, so they wait until the student runs a cell below them.
    """
    notebook = read_notebook(path)
    trigger = "on_demand"
    for cell in reversed(select_automatic_cells(notebook)):
        if has_live_figure(cell):
            trigger = "on_open"
        cell["metadata"][METADATA_KEY] = {"run": trigger}
    return add_checksum(notebook)


def select_automatic_cells(notebook: Json) -> list[Json]:
    """Return the code cells after which every live figure moves and any other cell can run.

    Exercises are the student's to run. A static figure is already in the saved output, and
    would download matplotlib, so its cell runs only if a later cell reads a name that it assigns.
    """
    selected: list[Json] = []
    needed_names: set[str] = set()
    for cell in reversed(notebook["cells"]):
        if cell["cell_type"] != "code":
            continue
        read_names, assigned_names = find_free_and_assigned_names(cell["source"])
        is_exercise = "exercise" in cell["metadata"].get("tags", [])
        is_needed = not has_static_figure(cell) or not assigned_names.isdisjoint(needed_names)
        if is_needed and not is_exercise:
            selected.insert(0, cell)
            needed_names -= assigned_names
        needed_names |= read_names
    return selected


def has_live_figure(cell: Json) -> bool:
    texts = (output.get("data", {}).get("text/plain", "") for output in cell["outputs"])
    return any(text.startswith("<Live figure") for text in texts)


def has_static_figure(cell: Json) -> bool:
    has_image = any("image/png" in output.get("data", {}) for output in cell["outputs"])
    return has_image and not has_live_figure(cell)


def find_free_and_assigned_names(source: str) -> tuple[set[str], set[str]]:
    """Return the names that `source` reads from earlier cells, and the names that it assigns."""
    from IPython.core.inputtransformer2 import TransformerManager

    free_names: set[str] = set()
    assigned_names: set[str] = set()
    for statement in ast.parse(TransformerManager().transform_cell(source)).body:
        nodes = list(ast.walk(statement))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        loaded = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        if isinstance(statement, ast.FunctionDef):
            loaded, stored = loaded - stored, {statement.name}
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            stored = {alias.asname or alias.name for alias in statement.names}
        elif isinstance(statement, ast.AugAssign):
            loaded |= stored
        elif isinstance(statement, ast.For | ast.Expr):
            loaded -= stored  # loop variables
        free_names |= loaded - parameters - assigned_names
        assigned_names |= stored
    return free_names, assigned_names


def read_handouts(paths: list[Path], reserved_names: list[str]) -> list[Handout]:
    """Read each handout, and name its file after its title."""
    handouts: list[Handout] = []
    for path in paths:
        handout = read_handout(path)
        if handout.file_name in [*reserved_names, *(other.file_name for other in handouts)]:
            raise ValueError(
                f"--handout {path} has the title {handout.title!r}, and the site already has a "
                f"{handout.file_name}. Run `lsq assign` with another --title."
            )
        handouts.append(handout)
    return handouts


def read_handout(path: Path) -> Handout:
    """Return the handout at `path`. Refuses any notebook that could hold answers."""
    remedy = "Give the handout.ipynb that `lsq assign` wrote."
    if not path.is_file():
        raise ValueError(f"--handout {path} is not a file. {remedy}")
    try:
        notebook = read_notebook(path)
        sources = [cell["source"] for cell in notebook["cells"]]
    except ValueError, AttributeError, nbformat.ValidationError:
        raise ValueError(f"--handout {path} is not a notebook. {remedy}") from None

    has_set_up = any(SET_UP_CALL in source for source in sources)
    has_ending = any("homework.finish()" in source for source in sources)
    has_solution = any(re.search(r"\*\*Solution\*\* \(`|BEGIN SOLUTION", text) for text in sources)
    if has_solution or not (has_set_up and has_ending):
        raise ValueError(
            f"--handout {path} is not a handout: a key or a problem set would publish the "
            f"solutions. {remedy}"
        )
    has_outputs = any(cell.get("outputs") for cell in notebook["cells"])
    if has_outputs or not any(source.startswith('STUDENT_ID = ""') for source in sources):
        raise ValueError(
            f"--handout {path} has been run or has a student ID, so it may hold answers. {remedy}"
        )

    title = sources[0].partition("\n")[0].lstrip("# ").strip()
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title).lower()))[:60]
    return Handout(title, f"{stem or 'homework'}.ipynb", add_checksum(notebook))
