"""Corrections reach a working copy, and no work is lost."""

import json
import shutil

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers.jupyter import student_work
from lsq_helpers.jupyter.carry_over import carry_over_work
from lsq_helpers.jupyter.lesson_format import clean_lesson
from lsq_helpers.jupyter.student_work import PREDICTION_KEY, has_student_work, read_notebook
from lsq_helpers.jupyter.updates import update_lesson, update_lessons
from lsq_helpers.jupyter.working_copies import copy_lessons, find_last_lesson, list_lessons
from tests.jupyter.copies import answer_exercise, edit_copy, find_cell_index, insert_cell
from tests.lessons.cells import RELEASED_PATHS

LESSON_PATH = list_lessons()[2]


def write_correction(directory, text="A correction."):
    """Return the path of a version of lesson 2 with changed prose and a changed exercise."""
    notebook = nbformat.read(LESSON_PATH, as_version=4)
    for marker in ("# 2. Mean", "**Predict.**", 'check("variance"', "erratic = np.array"):
        notebook.cells[find_cell_index(notebook, marker)].source += f"\n# {text}"
    clean_lesson(notebook)
    directory.mkdir(exist_ok=True)
    nbformat.write(notebook, directory / LESSON_PATH.name)
    return directory / LESSON_PATH.name


@pytest.fixture
def correction(tmp_path):
    return write_correction(tmp_path / "new")


@pytest.fixture
def copy_path(tmp_path):
    (tmp_path / "work").mkdir()
    return shutil.copyfile(LESSON_PATH, tmp_path / "work" / LESSON_PATH.name)


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.rglob("*.*")}


def test_current_copies_are_not_changed(tmp_path):
    copy_lessons(tmp_path)
    with edit_copy(tmp_path / LESSON_PATH.name) as notebook:
        answer_exercise(notebook, "variance")
    with edit_copy(tmp_path / list_lessons()[3].name):
        pass
    expected = read_files(tmp_path)
    assert update_lessons(tmp_path) == []
    assert read_files(tmp_path) == expected


def test_untouched_copy_is_replaced(copy_path, correction):
    assert copy_path.name in update_lesson(correction, copy_path.parent)
    assert read_files(copy_path.parent) == {copy_path.name: correction.read_bytes()}


def test_outdated_revision_notebook_is_replaced(tmp_path):
    copy_lessons(tmp_path)
    path = tmp_path / "revision.ipynb"
    expected = path.read_bytes()
    outdated = nbformat.read(path, as_version=4)
    outdated.cells[0].source += " An error."
    clean_lesson(outdated)
    nbformat.write(outdated, path)
    (message,) = update_lessons(tmp_path)
    assert path.name in message and path.read_bytes() == expected


def test_copy_that_was_only_run_is_replaced_and_backed_up(copy_path, correction):
    with edit_copy(copy_path):
        pass
    old_content = copy_path.read_bytes()
    update_lesson(correction, copy_path.parent)
    assert copy_path.read_bytes() == correction.read_bytes()
    assert (copy_path.parent / "earlier-versions" / copy_path.name).read_bytes() == old_content


def test_edited_copy_is_kept_and_offered_a_version_with_its_work(copy_path, correction):
    with edit_copy(copy_path) as notebook:
        answer = answer_exercise(notebook, "variance")
        insert_cell(notebook, notebook.cells.index(answer), "working = 1")
        notebook.cells[find_cell_index(notebook, "**Predict.**")].metadata[PREDICTION_KEY] = "zero"
        notebook.cells[find_cell_index(notebook, "erratic = np")].source += "\nmine = 2"
    old_content = copy_path.read_bytes()
    offer_path = copy_path.with_stem(f"{copy_path.stem}-updated")

    assert offer_path.name in update_lesson(correction, copy_path.parent)
    assert copy_path.read_bytes() == old_content
    offer = nbformat.read(offer_path, as_version=4)
    nbformat.validate(offer)
    assert "A correction." in offer.cells[0].source
    index = find_cell_index(offer, "my answer")
    assert (offer.cells[index].source, offer.cells[index].outputs) == (
        answer.source,
        answer.outputs,
    )
    assert offer.cells[index - 1].source == "working = 1"
    assert offer.cells[find_cell_index(offer, "**Predict.**")].metadata[PREDICTION_KEY] == "zero"
    index = find_cell_index(offer, "mine = 2")
    assert offer.cells[index].cell_type == "markdown"
    assert "A correction." in offer.cells[index - 1].source


def test_offer_follows_the_old_file_until_it_is_used(copy_path, correction, tmp_path):
    offer_path = copy_path.with_stem(f"{copy_path.stem}-updated")
    for name in ("variance", "change_of_units"):
        with edit_copy(copy_path, modification_time=1e9) as notebook:
            answer_exercise(notebook, name)
        update_lesson(correction, copy_path.parent)
        assert f"my answer to {name}" in offer_path.read_text(encoding="utf-8")

    with edit_copy(offer_path) as notebook:
        answer_exercise(notebook, "one_wild_reading")
    expected = read_files(copy_path.parent)
    assert len(expected) == 2
    assert update_lesson(correction, copy_path.parent) == ""
    update_lesson(write_correction(tmp_path / "newer", "Another."), copy_path.parent)
    actual = read_files(copy_path.parent)
    assert actual.pop(f"{offer_path.stem}-2.ipynb").count(b"my answer to") == 3
    assert actual == expected


@pytest.mark.parametrize("content", [b"", b"my work", b"[]", b'{"cells": 1, "metadata": {}}'])
def test_unreadable_copy_is_not_changed(copy_path, correction, content):
    copy_path.write_bytes(content)
    assert update_lesson(correction, copy_path.parent) == ""
    assert read_files(copy_path.parent) == {copy_path.name: content}


@pytest.mark.parametrize("path", RELEASED_PATHS, ids=lambda path: path.stem)
def test_released_copy_is_recognized_and_its_answers_are_carried_over(path, monkeypatch):
    notebook = read_notebook(path)
    # The fixtures have no Markdown cells.
    released = [lesson | {"markdown": ""} for lesson in student_work.load_released_cells()]
    monkeypatch.setattr(student_work, "load_released_cells", lambda: released)
    assert not has_student_work(notebook)

    exercises = list(filter(student_work.is_exercise, notebook["cells"]))
    for cell in exercises:
        cell["source"] = f"# mine\n{cell['source']}"
    assert has_student_work(notebook)
    merged = carry_over_work(notebook, read_notebook(LESSON_PATH.with_name(path.name)))
    actual = [cell["source"] for cell in merged["cells"] if student_work.is_exercise(cell)]
    assert {cell["source"] for cell in exercises} <= set(actual)


EDITS = st.lists(st.tuples(st.sampled_from(["edit", "insert", "delete"]), st.integers(0, 40)))


def apply_edits(notebook, edits, marker):
    for number, (action, index) in enumerate(edits[:12]):
        if action == "edit":
            notebook.cells[index].source += f"\n{marker}{number};"
        elif action == "insert":
            insert_cell(notebook, index, f"{marker}{number};")
        else:
            del notebook.cells[index]


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None)
@given(EDITS, EDITS)
def test_carry_over_keeps_every_edit_of_both_sides(student_edits, author_edits):
    working_copy, lesson = (nbformat.read(LESSON_PATH, as_version=4) for _ in range(2))
    apply_edits(working_copy, student_edits, "student")
    apply_edits(lesson, author_edits, "author")
    clean_lesson(lesson)
    merged = carry_over_work(working_copy, lesson)
    nbformat.validate(nbformat.from_dict(merged))
    assert len({cell["id"] for cell in merged["cells"]}) == len(merged["cells"])

    merged_text = json.dumps([cell["source"] for cell in merged["cells"]])
    student_cells = [cell for cell in working_copy.cells if "student" in cell.source]
    author_cells = [cell for cell in lesson.cells if not student_work.is_exercise(cell)]
    for cell in student_cells + author_cells:
        assert json.dumps(cell.source).strip('"') in merged_text


def test_last_lesson_is_the_one_saved_last(tmp_path):
    copy_lessons(tmp_path)
    paths = [tmp_path / lesson.name for lesson in list_lessons()]
    assert find_last_lesson(tmp_path) == paths[0]
    for number, modification_time in ((5, 1e9), (3, 1.1e9)):
        with edit_copy(paths[number], modification_time):
            pass
    assert find_last_lesson(tmp_path) == paths[3]  # although the untouched copies are newer
