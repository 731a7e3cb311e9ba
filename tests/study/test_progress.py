import pytest
from bs4 import BeautifulSoup

import lsq_helpers as lsq
from lsq_helpers.jupyter.student_work import get_exercise_name, is_exercise
from lsq_helpers.jupyter.working_copies import copy_lessons, list_lessons
from lsq_helpers.lessons.registry import load_exercises
from lsq_helpers.study.progress import Status
from tests.jupyter.copies import answer_exercise, edit_copy, find_cell_index
from tests.lessons.cells import fill_solution, get_exercise, read_code_cells


@pytest.fixture
def paths(tmp_path):
    copy_lessons(tmp_path)
    return [tmp_path / lesson.name for lesson in list_lessons()]


def get_statuses(progress):
    exercises = (exercise for lesson in progress.lessons for exercise in lesson.exercises)
    return {exercise.label: exercise.status for exercise in exercises if exercise.status}


def get_next_link(directory):
    html = lsq.show_progress(directory=directory)._repr_html_()
    return BeautifulSoup(html, "html.parser").select_one("strong a")


def pass_all_exercises(path, modification_time):
    with edit_copy(path, modification_time) as notebook:
        for cell in filter(is_exercise, notebook.cells):
            answer_exercise(notebook, get_exercise_name(cell))


def test_new_copy_lists_every_exercise_as_untouched(paths, tmp_path):
    progress = lsq.show_progress(directory=tmp_path)
    assert get_statuses(progress) == {}
    for lesson in progress.lessons:
        count = len(load_exercises(f"lesson{lesson.number:02}"))
        expected = [f"{lesson.number}{chr(ord('A') + index)}" for index in range(count)]
        assert [exercise.label for exercise in lesson.exercises] == expected
    assert get_next_link(tmp_path)["href"] == paths[0].name


def test_statuses_and_link_follow_the_saved_notebook(paths, tmp_path):
    with edit_copy(paths[2]) as notebook:
        answer_exercise(notebook, "missing_deviation")
        answer_exercise(notebook, "variance", "✗ Not yet.")
    expected = {"2A": Status.PASSED, "2B": Status.TRIED}
    assert get_statuses(lsq.show_progress(directory=tmp_path)) == expected
    assert get_statuses(lsq.show_progress(3, directory=tmp_path)) == {}
    statement = notebook.cells[find_cell_index(notebook, "### Exercise 2B")]
    assert get_next_link(tmp_path)["href"] == f"{paths[2].name}#cell-id={statement.id}"


def test_link_goes_to_next_lesson_then_to_skipped_exercises(paths, tmp_path):
    for number, path in enumerate(paths[1:], start=1):
        assert get_next_link(tmp_path)["href"] == paths[number if number > 1 else 0].name
        pass_all_exercises(path, modification_time=1e9 + number)
    assert get_next_link(tmp_path).text.startswith("Exercise 0A")
    pass_all_exercises(paths[0], modification_time=2e9)
    assert get_next_link(tmp_path) is None


def test_updated_copy_counts_and_damaged_files_are_ignored(paths, tmp_path):
    updated_path = paths[2].rename(paths[2].with_stem(f"{paths[2].stem}-updated"))
    paths[2].write_bytes(b"{")
    paths[3].unlink()
    with edit_copy(updated_path) as notebook:
        answer_exercise(notebook, "variance")
    assert get_statuses(lsq.show_progress(directory=tmp_path)) == {"2B": Status.PASSED}
    assert get_next_link(tmp_path)["href"].startswith(updated_path.name)


def test_unsaved_verdicts_of_this_kernel_count(paths, kernel):
    setup, *cells = read_code_cells(paths[2])
    first, second, third, *_ = filter(get_exercise, cells)
    kernel.run(setup.source, setup.id)
    kernel.run(fill_solution(first), first.id)
    kernel.run(f"1 / 0\n{second.source}", second.id)
    kernel.run(third.source, third.id)
    assert get_statuses(lsq.show_progress(2)) == {"2A": Status.PASSED, "2B": Status.TRIED}


@pytest.mark.parametrize("lesson", [99, "4", -1])
def test_unknown_lesson_is_rejected(lesson):
    with pytest.raises(ValueError, match=f"lesson is {lesson!r}"):
        lsq.show_progress(lesson)


@pytest.mark.parametrize("path", list_lessons(), ids=lambda path: path.stem)
def test_lesson_shows_its_progress(path):
    call = f"lsq.show_progress({int(path.name[:2]) or ''})"
    assert any(cell.source.endswith(call) for cell in read_code_cells(path))


@pytest.mark.parametrize("path", list_lessons()[1:14], ids=lambda path: path.stem)
def test_lesson_ends_with_its_practice(path):
    assert read_code_cells(path)[-1].source == f"lsq.start_practice({int(path.name[:2])})"
