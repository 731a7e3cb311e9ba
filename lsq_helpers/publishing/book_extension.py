"""The changes that the book makes to each page while Sphinx builds it."""

import re
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from lsq_helpers.jupyter import save_hook

TAG_PATTERN = re.compile(r"\\tag\{([\w.]+)\}")
ACTIONS_HTML = """<p class="lsq-actions">
<a class="lsq-button lsq-primary" href="lite/lab/index.html?path={name}">Run in your browser</a>
<button class="lsq-button" type="button" data-notebook="{stem}">Download the notebook</button>
</p>"""


def add_alt_texts(notebook_path: Path, page: nodes.document) -> None:
    """myst-nb does not read the alt text in an output's metadata."""
    outputs = save_hook.iterate_outputs(nbformat.read(notebook_path, as_version=4))
    image_outputs = [output for output in outputs if "image/png" in output.get("data", {})]
    for image, output in zip(page.findall(nodes.image), image_outputs, strict=True):
        image["alt"] = save_hook.get_alt_text(output)


def add_action_buttons(notebook_path: Path, page: nodes.document) -> None:
    html = ACTIONS_HTML.format(name=escape(notebook_path.name), stem=escape(notebook_path.stem))
    title = next(iter(page.findall(nodes.title)))
    title.parent.insert(title.parent.index(title) + 1, nodes.raw("", html, format="html"))


def prepare_displayed_formulas(page: nodes.document) -> None:
    """Let MathJax use a phone's whole width, and break lines between equations by preference."""
    for formula in list(page.findall(nodes.math_block)):
        latex = formula.astext().replace(r"\qquad", r"\goodbreak\qquad")
        tags = TAG_PATTERN.findall(latex)
        if len(tags) == 1:
            # MathJax would reserve the number's width on both sides of the formula.
            latex = TAG_PATTERN.sub("", latex)
            wrapper = nodes.container(classes=["lsq-numbered"])
            formula.parent.replace(formula, wrapper)
            wrapper += [formula, nodes.inline(text=f"({tags[0]})")]
        # Sphinx would wrap a formula of several rows in `split`, where a tag is an error.
        formula["no-wrap"] = True
        formula[:] = [nodes.Text(rf"\[{latex}\]")]


def transform_page(app: Sphinx, page: nodes.document) -> None:
    source_path = Path(app.env.doc2path(app.env.docname))
    if source_path.suffix == ".ipynb":
        add_alt_texts(source_path, page)
        add_action_buttons(source_path, page)
    prepare_displayed_formulas(page)


def load_mathjax_for_search(
    app: Sphinx, page_name: str, template_name: str, context: dict[str, Any], page: object
) -> None:
    """The search page has no formula until it shows an excerpt."""
    if page_name == "search":
        context["has_maths_elements"] = True


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", transform_page)
    app.connect("html-page-context", load_mathjax_for_search, priority=100)
