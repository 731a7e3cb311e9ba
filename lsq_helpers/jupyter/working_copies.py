"""Locate the bundled lessons, and copy them into a student's directory."""

from contextlib import suppress
from pathlib import Path

from .student_work import has_student_work, read_notebook, was_saved_by_jupyter

PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]

if (PACKAGE_DIRECTORY / "notebooks").is_dir():  # installed from a wheel
    NOTEBOOKS_DIRECTORY = PACKAGE_DIRECTORY / "notebooks"
    DEFAULT_DIRECTORY = Path.home() / "least-squares-lessons"
else:
    NOTEBOOKS_DIRECTORY = PACKAGE_DIRECTORY.parent / "notebooks"
    DEFAULT_DIRECTORY = PACKAGE_DIRECTORY.parent / "my-lessons"


def list_lessons() -> list[Path]:
    """Return the paths of the bundled lessons, in course order."""
    return sorted(NOTEBOOKS_DIRECTORY.glob("[0-9][0-9]_*.ipynb"))


def list_notebooks() -> list[Path]:
    """Return the paths of the notebooks that a student gets a copy of."""
    return [*list_lessons(), NOTEBOOKS_DIRECTORY / "revision.ipynb"]


def copy_lessons(directory: Path) -> int:
    """Copy the lessons and the revision notebook that `directory` lacks. Return their count."""
    if directory.is_file():
        raise ValueError(f"{directory} is a file. Give a directory for the lessons.")
    directory.mkdir(parents=True, exist_ok=True)
    copied_count = 0
    for lesson_path in list_notebooks():
        with suppress(FileExistsError), (directory / lesson_path.name).open("xb") as file:
            file.write(lesson_path.read_bytes())
            copied_count += 1
    return copied_count


def list_copies(lesson_name: str, directory: Path) -> list[Path]:
    """Return a lesson's working copy in `directory`, and the corrected versions beside it."""
    updated_paths = sorted(directory.glob(f"{Path(lesson_name).stem}-updated*.ipynb"))
    return [path for path in [directory / lesson_name, *updated_paths] if path.is_file()]


def find_last_lesson(directory: Path) -> Path:
    """Return the copy in `directory` that was worked on last, or lesson 0 if there is none."""
    lesson_paths = list_lessons()
    paths = [path for lesson in lesson_paths for path in list_copies(lesson.name, directory)]
    for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
        notebook = read_notebook(path)
        if notebook and (was_saved_by_jupyter(notebook) or has_student_work(notebook)):
            return path
    return directory / lesson_paths[0].name
