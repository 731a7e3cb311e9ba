"""Convert a notebook's cells and saved outputs to the HTML of slides."""

import mimetypes
import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from lsq_helpers.jupyter.save_hook import get_alt_text
from lsq_helpers.jupyter.working_copies import list_lessons

SECTION_HEADING = re.compile(r"^##? +(.+)$", re.MULTILINE)
CHECK_CALL = re.compile(r"""\blsq\.check\(\s*["'](\w+)["']""")
SOLUTION_SUMMARY = re.compile("Worked solution|Model proof")


@dataclass
class Slide:
    section: str
    steps: list[str] = field(default_factory=list)  # the HTML that each key press adds


def create_slides(notebook: NotebookNode, directory: Path, include_solutions: bool) -> list[Slide]:
    """Return the slides of `notebook`. Images that it links to are read from `directory`."""
    slides: list[Slide] = []
    section = ""
    solution_slides: list[Slide] = []  # they wait until the exercise's slide is complete
    for cell in notebook.cells:
        slide_type = cell.metadata.get("slideshow", {}).get("slide_type")
        heading = SECTION_HEADING.search(cell.source) if cell.cell_type == "markdown" else None
        if heading:
            section = heading[1]
        is_before_first_slide = not slides and slide_type != "slide"
        if slide_type in ("notes", "skip") or cell.cell_type == "raw" or is_before_first_slide:
            continue
        if slide_type in ("slide", "subslide"):
            slides += [*solution_slides, Slide(section)]
            solution_slides = []
        html, solutions = split_solutions(render_cell(cell, directory))
        if include_solutions:
            solution_slides += [Slide(section, [solution]) for solution in solutions]
        if slide_type in ("slide", "subslide", "fragment"):
            slides[-1].steps.append(html)
        else:
            slides[-1].steps[-1] += html
    return slides + solution_slides


def render_cell(cell: NotebookNode, directory: Path) -> str:
    if cell.cell_type == "markdown":
        return render_markdown(cell.source, directory, cell.get("attachments"))
    check_call = CHECK_CALL.search(cell.source)
    if check_call:
        # In a lecturer's copy, the cell and its verdict may hold the answer.
        cell = find_unanswered_cell(check_call[1]) or cell
    outputs = "".join(render_output(output, directory) for output in cell.outputs)
    if check_call:
        solutions = BeautifulSoup(outputs, "html.parser").find_all("details")
        outputs = "".join(
            str(item) for item in solutions if SOLUTION_SUMMARY.search(str(item.summary))
        )
    has_image = any("image/png" in output.get("data", {}) for output in cell.outputs)
    if has_image or "slide-output-only" in cell.metadata.get("tags", []):
        return outputs
    source: str = highlight(cell.source, PythonLexer(), HtmlFormatter())
    return source + outputs


def find_unanswered_cell(exercise_name: str) -> NotebookNode | None:
    """Return the cell of the bundled lessons that checks `exercise_name`, if there is one."""
    for path in list_lessons():
        if exercise_name not in path.read_text(encoding="utf-8"):
            continue
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "code" and exercise_name in CHECK_CALL.findall(cell.source):
                result: NotebookNode = cell
                return result
    return None


def render_output(output: NotebookNode, directory: Path) -> str:
    if output.output_type == "stream":
        return f"<pre>{escape(output.text)}</pre>"
    data = output.get("data", {})
    if "image/png" in data:
        return render_image(output)
    if "text/markdown" in data:
        return render_markdown(data["text/markdown"], directory)
    if "text/latex" in data:
        return f"<p>{escape(data['text/latex'])}</p>"
    if "text/html" in data:
        return str(data["text/html"])
    return f"<pre>{escape(data['text/plain'])}</pre>" if "text/plain" in data else ""


def render_image(output: NotebookNode) -> str:
    if "image/svg+xml" in output.data:
        url = encode_data_url(output.data["image/svg+xml"].encode(), "image/svg+xml")
    else:
        url = "data:image/png;base64," + output.data["image/png"].strip()
    width = output.metadata.get("image/png", {}).get("width")
    size = f' width="{int(width)}"' if width else ""
    return f'<img src="{escape(url)}" alt="{escape(get_alt_text(output))}"{size}>'


def render_markdown(source: str, directory: Path, attachments: Any = None) -> str:
    # nbconvert's own embed_images closes a <details> element at its first blank line.
    renderer = IPythonRenderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    document = BeautifulSoup(MarkdownWithMath(renderer).render(source), "html.parser")
    for image in document.select('img[src]:not([src^="data:"], [src*="//"])'):
        path = directory / unquote(str(image["src"]))
        media_type, _ = mimetypes.guess_file_type(path)
        if not (path.is_file() and media_type and media_type.startswith("image/")):
            raise ValueError(f"A slide links to {path}, which is not an image. Correct the link.")
        image["src"] = encode_data_url(path.read_bytes(), media_type)
    for link in document.select('a[href*=".ipynb"]:not([href*="//"])'):
        link.unwrap()  # the other lessons are not beside the exported file
    return str(document)


def encode_data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def split_solutions(html: str) -> tuple[str, list[str]]:
    """Return `html` without its folded solutions, and each solution."""
    document = BeautifulSoup(html, "html.parser")
    solutions = []
    for details in document.find_all("details"):
        if details.summary and SOLUTION_SUMMARY.search(details.summary.text):
            details.summary.name = "h3"
            solutions.append(details.extract().decode_contents())
    return str(document), solutions
