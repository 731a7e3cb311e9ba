"""A Sphinx extension that hides each result in the book until the reader has made a prediction."""

from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx

from lsq_helpers.jupyter.working_copies import PACKAGE_DIRECTORY

# The form is the one that JupyterLab shows.
MODULES_DIRECTORY = PACKAGE_DIRECTORY / "jupyter" / "labextensions" / "lsq-helpers" / "modules"
SCRIPT_PATH = Path(__file__).with_suffix(".js")


def mark_predictions(app: Sphinx, page_name: str, source: list[str]) -> None:
    """Add a marker after each question, and wrap each cell that is tagged "reveal"."""
    if Path(app.env.doc2path(page_name)).suffix != ".ipynb":
        return
    notebook: Any = nbformat.reads(source[0], as_version=4)
    cells = []
    for cell in notebook.cells:
        if "reveal" in cell.metadata.get("tags", []):
            cells += [new_markdown_cell('<div class="lsq-reveal">'), cell]
            cells.append(new_markdown_cell("</div>"))
        else:
            cells.append(cell)
        if cell.cell_type == "markdown" and "**Predict.**" in cell.source:
            cells.append(new_markdown_cell(f'<div data-lsq-question="{cell.id}"></div>'))
    notebook.cells = cells
    source[0] = nbformat.writes(notebook)


def write_assets(app: Sphinx) -> None:
    """Write one classic script, since a page opened from disk cannot import a module."""
    form_script = (MODULES_DIRECTORY / "prediction_form.js").read_text(encoding="utf-8")
    script = form_script.replace("export ", "") + SCRIPT_PATH.read_text(encoding="utf-8")
    static_directory = Path(app.outdir) / "_static"
    static_directory.mkdir(parents=True, exist_ok=True)
    (static_directory / "predictions.js").write_text(f"{{\n{script}}}\n", encoding="utf-8")
    (MODULES_DIRECTORY / "prediction_form.css").copy_into(static_directory)


def setup(app: Sphinx) -> None:
    app.connect("source-read", mark_predictions)
    app.connect("builder-inited", write_assets)
    app.add_js_file("predictions.js", loading_method="defer")
    app.add_css_file("prediction_form.css")
