"""The book: the lessons and the manual as static pages, which work from disk and offline."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from .book_search import write_search_index
from .distribution import ZIP_NAME
from .npm import fetch_npm_package
from .sources import PROJECT_DIRECTORY, find_notebooks

SOURCE_DIRECTORY = Path(__file__).with_name("book_source")
MATHJAX_VERSION = "4.1.3"
MATHJAX_PATHS = [
    "LICENSE",
    "startup.js",
    "core.js",
    "input/tex.js",
    "input/tex",
    "output/chtml.js",
    "a11y/assistive-mml.js",
]
# Pages of docs/, by stem. All that are in neither list go under "For instructors".
REFERENCE_PAGES = [
    "self-study",
    "formula-sheet",
    "glossary",
    "paper-index",
    "reference",
    "troubleshooting",
]
DEVELOPER_PAGES = ["architecture", "performance", "writing-figures", "writing-lessons"]
LOCAL_ANCHOR = re.compile(r"\]\((\w+\.ipynb)?#[\w-]+\)")
MARKDOWN_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\((?!\w+:|#)([^)#\s]+)(#[^)]*)?\)")


def build_book(output_directory: Path, handout_urls: dict[str, str]) -> None:
    """Write the book in the new directory `output_directory`, with a link to each handout."""
    with tempfile.TemporaryDirectory() as temporary_name:
        work_directory = Path(temporary_name)
        page_directory = work_directory / "pages"
        write_pages(page_directory, handout_urls)
        run_sphinx(page_directory, output_directory, work_directory / "doctrees")
        copy_mathjax(output_directory / "_static" / "mathjax", work_directory)
    write_search_index(output_directory)
    write_notebook_scripts(output_directory / "_static" / "notebooks")


def write_pages(page_directory: Path, handout_urls: dict[str, str]) -> None:
    """Write Sphinx's sources: the notebooks, the manual and the front page."""
    manual_directory = page_directory / "manual"
    developer_files = shutil.ignore_patterns(*(f"{stem}.md" for stem in DEVELOPER_PAGES))
    shutil.copytree(PROJECT_DIRECTORY / "docs", manual_directory, ignore=developer_files)
    for path in find_notebooks():
        # A heading's anchor keeps its capitals in Jupyter, and loses them in Sphinx.
        text = LOCAL_ANCHOR.sub(lambda match: match[0].lower(), path.read_text(encoding="utf-8"))
        (page_directory / path.name).write_text(text, encoding="utf-8")
    manual_paths = sorted(manual_directory.glob("*.md"))
    for path in manual_paths:
        path.write_text(relink_manual_page(path), encoding="utf-8")

    notebook_stems = [path.stem for path in find_notebooks()]
    manual_stems = [path.stem for path in manual_paths]
    environment = Environment(loader=FileSystemLoader(SOURCE_DIRECTORY), autoescape=True)
    front_page = environment.get_template("index.md.jinja").render(
        paper_pages=[stem for stem in notebook_stems if stem[0] == "0"],
        later_pages=[stem for stem in notebook_stems if stem[0] != "0"],
        reference_pages=[stem for stem in REFERENCE_PAGES if stem in manual_stems],
        instructor_pages=[stem for stem in manual_stems if stem not in REFERENCE_PAGES],
        handout_urls=handout_urls,
        zip_name=ZIP_NAME,
    )
    (page_directory / "index.md").write_text(front_page, encoding="utf-8")


def relink_manual_page(path: Path) -> str:
    """Return the page with links that suit the book. A link to a file outside it becomes text."""

    def rewrite_link(match: re.Match[str]) -> str:
        text, target, fragment = match.groups("")
        target = target.replace("../notebooks/", "../")
        return f"[{text}]({target}{fragment})" if (path.parent / target).is_file() else text

    return MARKDOWN_LINK.sub(rewrite_link, path.read_text(encoding="utf-8"))


def run_sphinx(page_directory: Path, output_directory: Path, cache_directory: Path) -> None:
    command = [
        *(sys.executable, "-m", "sphinx", "--quiet", "--nitpicky"),
        *(f"--conf-dir={SOURCE_DIRECTORY}", f"--doctree-dir={cache_directory}"),
        *(str(page_directory), str(output_directory)),
    ]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        raise OSError(f"Sphinx could not build the book:\n{result.stderr}")
    if result.stderr:
        warnings.warn(f"Sphinx reported:\n{result.stderr}", stacklevel=2)


def copy_mathjax(output_directory: Path, work_directory: Path) -> None:
    """Copy the parts of MathJax and of its TeX font that mathjax_config.js loads."""
    mathjax = fetch_npm_package(f"mathjax@{MATHJAX_VERSION}", work_directory)
    font = fetch_npm_package(f"@mathjax/mathjax-tex-font@{MATHJAX_VERSION}", work_directory)
    destinations = {mathjax / name: output_directory / name for name in MATHJAX_PATHS}
    for name in ("chtml.js", "chtml"):
        destinations[font / name] = output_directory / "mathjax-tex-font" / name
    for source, destination in destinations.items():
        destination.parent.mkdir(parents=True, exist_ok=True)
        source.copy(destination)


def write_notebook_scripts(output_directory: Path) -> None:
    """Wrap each notebook in a script, the only kind of file that a page on disk may load."""
    output_directory.mkdir()
    for path in find_notebooks():
        arguments = json.dumps([path.name, path.read_bytes().decode()])
        script_path = output_directory / f"{path.stem}.js"
        script_path.write_text(f"saveNotebook(...{arguments});", encoding="utf-8")
