"""Export a lesson's slides as one self-contained HTML file, on reveal.js."""

import tempfile
from functools import cache
from pathlib import Path

import jinja2
import nbformat
from pygments.formatters import HtmlFormatter

from lsq_helpers.jupyter.working_copies import list_lessons

from .npm import fetch_npm_package
from .slide_content import create_slides

SOURCE_DIRECTORY = Path(__file__).with_name("slides_source")
FIT_SCRIPT = Path(__file__).parents[1] / "jupyter/labextensions/lsq-helpers/modules/slides/fit.js"
REVEAL = "reveal.js@6.0.2"
MATHJAX = "mathjax@3.2.2"  # version 4 loads its fonts on demand, so it cannot be inlined
GENERATOR_TAG = '<meta name="generator" content="lsq export-slides">'


def export_slides(
    lesson: str | Path, output_directory: Path, include_solutions: bool = False
) -> Path:
    """Write the slides of `lesson`, with its saved outputs, and return the file's path.

    `lesson` is a number, a name such as "04_normal_equations", or the path of a notebook.
    """
    notebook_path = find_notebook(str(lesson))
    output_path = output_directory / f"{notebook_path.stem}.html"
    if output_directory.is_file():
        raise ValueError(f"--out {output_directory} is a file. Choose a directory.")
    if output_path.exists() and GENERATOR_TAG.encode() not in output_path.read_bytes():
        raise ValueError(
            f"{output_path} exists and is not an earlier export. Move it, or choose another --out."
        )
    slides = create_slides(read_notebook(notebook_path), notebook_path.parent, include_solutions)
    if not slides:
        raise ValueError(
            f"{notebook_path} has no slides. Give a cell the slide type Slide, in JupyterLab's "
            "property inspector."
        )
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(SOURCE_DIRECTORY),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    page = environment.get_template("slides.html.jinja").render(
        title=slides[0].section or notebook_path.stem,
        generator_tag=GENERATOR_TAG,
        slides=slides,
        libraries=read_libraries(),
        code_style=HtmlFormatter(style="xcode").get_style_defs(".highlight"),
        fit_script=FIT_SCRIPT.read_text(encoding="utf-8"),
    )
    output_directory.mkdir(parents=True, exist_ok=True)
    output_path.write_text(page, encoding="utf-8")
    return output_path


def find_notebook(lesson: str) -> Path:
    path = Path(lesson).expanduser()
    if path.is_file():
        return path
    lessons = list_lessons()
    for lesson_path in lessons:
        if lesson.zfill(2) in (lesson_path.name[:2], lesson_path.stem, lesson_path.name):
            return lesson_path
    raise ValueError(
        f"LESSON is {lesson!r}, which is neither a lesson nor a file. Give a number from 0 to "
        f"{len(lessons) - 1}, or the path of a notebook."
    )


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    except ValueError, AttributeError, nbformat.ValidationError:
        raise ValueError(f"{path} is not a notebook. Give an .ipynb file.") from None
    return notebook


@cache
def read_libraries() -> dict[str, str]:
    """Return the scripts, style sheet and licences that the page inlines."""
    with tempfile.TemporaryDirectory() as temporary_name:
        reveal = fetch_npm_package(REVEAL, Path(temporary_name))
        mathjax = fetch_npm_package(MATHJAX, Path(temporary_name))
        paths = {
            "reveal_script": reveal / "dist" / "reveal.js",
            "reveal_style": reveal / "dist" / "reveal.css",
            "reveal_licence": reveal / "LICENSE",
            "mathjax_script": mathjax / "es5" / "tex-svg-full.js",
            "mathjax_licence": mathjax / "LICENSE",
        }
        return {name: path.read_text(encoding="utf-8") for name, path in paths.items()}
