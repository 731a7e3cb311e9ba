"""Bring corrections to a student's working copies, without changing any of the student's work."""

import hashlib
import itertools
import json
import os
import tempfile
from pathlib import Path

from .carry_over import carry_over_work
from .lesson_format import VERSION_KEY
from .save_hook import Json
from .student_work import PREDICTION_KEY, has_student_work, read_notebook, was_saved_by_jupyter
from .working_copies import list_copies, list_notebooks

BACKUP_DIRECTORY_NAME = "earlier-versions"
OFFER_KEY = "lsq_offer"  # in the metadata of an offered file: the hash of its cells as written


def update_lessons(directory: Path) -> list[str]:
    """Update the copies in `directory`, and return a message for each change."""
    messages = (update_lesson(lesson_path, directory) for lesson_path in list_notebooks())
    return [message for message in messages if message]


def update_lesson(lesson_path: Path, directory: Path) -> str:
    """Refresh an untouched copy of `lesson_path`, or offer a new version beside an edited one."""
    lesson = read_notebook(lesson_path)
    copies = {path: read_notebook(path) for path in list_copies(lesson_path.name, directory)}
    readable = {path: notebook for path, notebook in copies.items() if notebook}
    # An offer that the student has not changed holds nothing of its own, and can be rewritten.
    offers = [path for path, notebook in readable.items() if is_unused_offer(notebook)]
    used = {path: notebook for path, notebook in readable.items() if path not in offers}
    if lesson is None or not used:
        return ""
    version = lesson["metadata"][VERSION_KEY]
    edited = {path: notebook for path, notebook in used.items() if has_student_work(notebook)}
    if not edited:
        path = min(used, key=lambda path: len(path.name))
        return refresh_copy(path, used[path], lesson_path, version)
    for path, notebook in used.items():
        is_current = notebook["metadata"].get(VERSION_KEY) == version
        if is_current and (path in edited or OFFER_KEY in notebook["metadata"]):
            return ""

    path = max(edited, key=lambda path: path.stat().st_mtime)
    merged = carry_over_work(edited[path], lesson)
    merged["metadata"][OFFER_KEY] = hash_cells(merged)
    offer_path = offers[0] if offers else find_free_path(directory, f"{lesson_path.stem}-updated")
    replace_file(offer_path, json.dumps(merged, indent=1).encode(), timestamp_path=path)
    return (
        f"{path.name} has a corrected version, with your answers: {offer_path.name}. "
        "Your own file is unchanged."
    )


def refresh_copy(path: Path, notebook: Json, lesson_path: Path, version: str) -> str:
    """Replace a copy that has no edits. Keep it as a backup if it may hold a student's outputs."""
    content = lesson_path.read_bytes()
    was_saved = was_saved_by_jupyter(notebook)
    if path.read_bytes() == content:
        return ""
    if was_saved:
        if notebook["metadata"].get(VERSION_KEY) == version:
            return ""
        backup_directory = path.parent / BACKUP_DIRECTORY_NAME
        backup_directory.mkdir(exist_ok=True)
        find_free_path(backup_directory, path.stem).write_bytes(path.read_bytes())
    replace_file(path, content, timestamp_path=path)
    return f"{path.name} had no edits, and is now the latest version."


def hash_cells(notebook: Json) -> str:
    """Return a hash of what a student can write in `notebook`."""
    content = [(cell["source"], cell["metadata"].get(PREDICTION_KEY)) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def is_unused_offer(notebook: Json) -> bool:
    is_unchanged = notebook["metadata"].get(OFFER_KEY) == hash_cells(notebook)
    return is_unchanged and not was_saved_by_jupyter(notebook)


def find_free_path(directory: Path, stem: str) -> Path:
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (directory / f"{stem}{suffix}.ipynb" for suffix in suffixes)
    return next(path for path in paths if not path.exists())


def replace_file(path: Path, content: bytes, timestamp_path: Path) -> None:
    """Write `path` atomically. It gets the time of `timestamp_path`, as an update is not work."""
    status = timestamp_path.stat()
    temporary_path = path.with_suffix(".tmp")
    try:
        temporary_path.write_bytes(content)
        os.utime(temporary_path, ns=(status.st_atime_ns, status.st_mtime_ns))
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def update_from_text(lesson_name: str, lesson_text: str) -> None:
    """Offer a lesson that the site has served, if the current directory has an edited copy."""
    copies = map(read_notebook, list_copies(lesson_name, Path.cwd()))
    if not any(notebook and has_student_work(notebook) for notebook in copies):
        return  # the site replaces an unedited copy itself
    with tempfile.TemporaryDirectory() as directory:
        lesson_path = Path(directory, lesson_name)
        lesson_path.write_text(lesson_text, encoding="utf-8")
        update_lesson(lesson_path, Path.cwd())
