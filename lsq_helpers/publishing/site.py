"""`lsq build-site`: the book, JupyterLite and the course's ZIP, in one static directory."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from .book import build_book
from .distribution import build_course_zip
from .lite import build_lite
from .pyodide import read_lock
from .site_notebooks import prepare_lesson, read_handouts
from .sources import find_notebooks

MANIFEST_NAME = "lsq-site.json"
BOOK_EXTRA_MODULES = [
    "myst_nb",
    "sphinx_book_theme",
    "jupyterlite_core",
    "jupyterlite_pyodide_kernel",
    "pip",
]


def build_site(
    output_directory: Path,
    handout_paths: Sequence[Path] = (),
    pyodide_directory: Path | None = None,
) -> dict[str, str]:
    """Write the site, and return the relative URL of each handout by its title.

    An earlier site in `output_directory` is replaced only when the new one is complete.
    """
    missing_modules = [name for name in BOOK_EXTRA_MODULES if find_spec(name) is None]
    if missing_modules:
        raise ValueError(
            f"The site needs the `book` extra, and {missing_modules[0]} is not installed. "
            'In the course\'s directory, run: pip install ".[book]"'
        )
    previous_names = read_manifest(output_directory)
    if pyodide_directory is not None:
        read_lock(pyodide_directory)  # refuse a wrong directory before the slow steps
    notebooks = {path.name: prepare_lesson(path) for path in find_notebooks()}
    book_pages = {path.name: f"{path.stem}.html" for path in find_notebooks()}
    handouts = read_handouts(list(handout_paths), reserved_names=list(notebooks))
    notebooks |= {handout.file_name: handout.notebook for handout in handouts}
    handout_urls = {handout.title: format_lite_url(handout.file_name) for handout in handouts}

    with tempfile.TemporaryDirectory() as temporary_name:
        work_directory = Path(temporary_name)
        site_directory = work_directory / "site"
        build_book(site_directory, handout_urls)
        build_lite(
            site_directory / "lite", work_directory, notebooks, book_pages, pyodide_directory
        )
        build_course_zip(site_directory)
        # Without this file, GitHub Pages drops the directories whose names start with "_".
        (site_directory / ".nojekyll").touch()
        replace_site(site_directory, output_directory, previous_names)
    return handout_urls


def format_lite_url(file_name: str) -> str:
    return f"lite/lab/index.html?path={quote(file_name)}"


def read_manifest(output_directory: Path) -> list[str]:
    """Return the top-level names that an earlier build wrote in `output_directory`."""
    if output_directory.is_file():
        raise ValueError(f"--out {output_directory} is a file. Give a directory.")
    manifest_path = output_directory / MANIFEST_NAME
    if manifest_path.is_file():
        return list(json.loads(manifest_path.read_bytes())["names"])
    visible_paths = list(output_directory.glob("[!.]*"))
    if visible_paths:
        raise ValueError(
            f"--out {output_directory} holds {visible_paths[0].name} and is not an earlier site. "
            "Everything in it would be published. Give a new or empty directory."
        )
    return []


def replace_site(site_directory: Path, output_directory: Path, previous_names: list[str]) -> None:
    """Replace what the earlier build wrote, and keep other files, such as CNAME and .git."""
    output_directory.mkdir(parents=True, exist_ok=True)
    for path in list(output_directory.iterdir()):
        if path.name in previous_names:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    manifest = {"version": 1, "names": sorted(path.name for path in site_directory.iterdir())}
    (output_directory / MANIFEST_NAME).write_text(json.dumps(manifest), encoding="utf-8")
    shutil.copytree(site_directory, output_directory, dirs_exist_ok=True)
