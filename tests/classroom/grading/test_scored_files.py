"""A scored class keeps neither images nor outcomes in memory."""

import base64
import gc
import random
import tracemalloc

import nbformat

from lsq_helpers.classroom.grading.discovery import SubmittedFile
from lsq_helpers.classroom.grading.scored_files import score_submissions
from tests.classroom.course import ASSIGNMENT, find_last_cell

IMAGE_BYTES = 200_000
FILE_COUNT = 20


def measure_retained_bytes(files, image_directory):
    """Return the scored `files`, and the memory that they occupy."""
    score_submissions(files, ASSIGNMENT, image_directory)  # fills the caches
    tracemalloc.start()
    try:
        submissions = score_submissions(files, ASSIGNMENT, image_directory)
        gc.collect()
        total_bytes, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    return submissions.notebooks, total_bytes


def test_score_submissions_retains_no_image_in_memory(course, tmp_path):
    notebook = course.solve_notebook("s001")
    cell = find_last_cell(notebook, "Squares are never")
    files = []
    for seed in range(FILE_COUNT):
        encoded = base64.b64encode(random.Random(seed).randbytes(IMAGE_BYTES)).decode()
        cell["attachments"] = {"a.png": {"image/png": encoded}}
        files.append(SubmittedFile(f"{seed}.ipynb", nbformat.v4.writes(notebook).encode()))
    notebooks, retained_bytes = measure_retained_bytes(files, tmp_path / "images")
    assert retained_bytes < IMAGE_BYTES * FILE_COUNT / 10
    (image,) = notebooks[7].answers["why"].work.cells[0].images
    assert image.path.read_bytes() == random.Random(7).randbytes(IMAGE_BYTES)


def test_equal_work_and_grades_are_stored_once(course, tmp_path):
    contents = [nbformat.v4.writes(course.solve_notebook(name)) for name in ("s001", "s002")]
    files = [SubmittedFile("a.ipynb", content.encode()) for content in contents]
    first, second = score_submissions(files, ASSIGNMENT, tmp_path).notebooks
    assert first.answers["average"].recorded_value != second.answers["average"].recorded_value
    for part_name, answer in first.answers.items():
        assert answer.work is second.answers[part_name].work
        assert answer.grade is second.answers[part_name].grade
