"""A manual grade belongs to the work that was shown when it was entered."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from lsq_helpers.classroom.grade import grade_class
from lsq_helpers.classroom.grading.pipeline import GradingOptions
from lsq_helpers.classroom.problems import Text
from lsq_helpers.classroom.schema import serialize_assignment
from tests.classroom.course import ASSIGNMENT, find_last_cell, read_gradebook

RELEASED_CLASS = Path(__file__).parents[2] / "fixtures" / "released" / "class"


@pytest.mark.parametrize("roster", [(), ("s001", "s002")])
@pytest.mark.parametrize("is_graded_between", [False, True])
def test_zero_for_missing_student_is_held_when_late_file_arrives(course, roster, is_graded_between):
    course.submit_solution("a.ipynb", "s001")
    course.run_grading(*roster)
    course.write_manual_grades("s002,why,0", "s002,average,0")
    if is_graded_between:
        course.run_grading(*roster)
    course.submit_solution("late.ipynb", "s002")
    for _ in range(2):
        row = course.run_grading(*roster)["s002"]
        assert (row["why"], row["average"], row["total"]) == ("changed", "changed", "")
    course.write_manual_grades("s002,why,30")
    assert course.run_grading(*roster)["s002"]["total"] == "61"


@pytest.mark.parametrize("is_photograph", [False, True])
def test_zero_for_blank_proof_is_held_when_proof_arrives(course, is_photograph):
    course.submit_solution("a.ipynb", "s001", why="")
    course.run_grading()
    course.write_manual_grades("s001,why,0,No proof.")
    assert course.run_grading()["s001"]["status"] == "complete"
    if is_photograph:
        (course.submissions_directory / "s001_proof.jpg").write_bytes(b"image")
    else:
        course.submit_solution("a.ipynb", "s001")
    assert course.run_grading()["s001"]["why"] == "changed"


def test_manual_grade_is_held_when_only_recorded_value_changes(course):
    def submit_with_divisor(divisor):
        notebook = course.fill_notebook("s001", average="average = round(data.sum() / divisor, 2)")
        find_last_cell(notebook, "homework.data(").source += f"\ndivisor = {divisor}"
        course.submit_notebook("a.ipynb", course.run_notebook(notebook))

    submit_with_divisor(2)
    assert course.run_grading()["s001"]["average"] == "0"
    course.write_manual_grades("s001,average,0.5", "s001,why,30")
    assert course.run_grading()["s001"]["average"] == "0.5"
    submit_with_divisor(3)
    row = course.run_grading()["s001"]
    assert (row["average"], row["why"]) == ("changed", "30")


def test_edited_grade_does_not_pass_to_work_that_was_never_shown(course):
    course.submit_solution("a.ipynb", "s001", why="First.")
    course.write_manual_grades("s001,why,1")
    course.run_grading()
    course.write_manual_grades("s001,why,2")
    course.submit_solution("a.ipynb", "s001", why="Second.")
    assert course.run_grading()["s001"]["why"] == "changed"


@pytest.mark.parametrize("row_id", ["so01", "s001"])
def test_grade_follows_work_to_corrected_id_and_replaces_zero_for_missing(course, row_id):
    course.submit_solution("a.ipynb", "so01")
    course.run_grading("s001")
    course.write_manual_grades("s001,why,0")
    course.run_grading("s001")
    course.write_manual_grades("s001,why,0", f"{row_id},why,30", "s001,,,,so01")
    for _ in range(2):
        assert course.run_grading("s001")["s001"]["why"] == "30"


@pytest.mark.parametrize("is_first_file_kept", [False, True])
def test_grade_follows_work_that_is_resubmitted_with_correct_id(course, is_first_file_kept):
    course.submit_solution("first.ipynb", "so01", why="A proof.")
    course.run_grading("s001")
    course.submit_solution("second.ipynb", "s001", why="A proof.")
    if is_first_file_kept:
        course.write_manual_grades("so01,why,30", "s001,,,,so01", "s001,,,,second.ipynb")
    else:
        course.write_manual_grades("so01,why,30")
        (course.submissions_directory / "first.ipynb").unlink()
    for _ in range(2):
        assert course.run_grading("s001")["s001"]["total"] == "61"
        assert course.causes == {}


def test_rewording_written_question_keeps_manual_grades(course, tmp_path):
    course.submit_solution("a.ipynb", "s001")
    course.submit_solution("b.ipynb", "s002", why="")
    course.run_grading()
    course.write_manual_grades("s001,why,30")
    course.run_grading()
    items = [
        Text("Explain why.") if item == Text("Say why.") else item for item in ASSIGNMENT.items
    ]
    assert items != list(ASSIGNMENT.items)
    (tmp_path / "assignment.json").write_text(
        serialize_assignment(replace(ASSIGNMENT, items=items))
    )
    grade_class(tmp_path, course.submissions_directory, course.output_directory)
    assert [row["why"] for row in read_gradebook(course.output_directory).values()] == ["30", "0"]


@pytest.mark.parametrize("is_graded_between", [False, True])
def test_grade_does_not_pass_to_other_file_with_same_id(course, is_graded_between):
    course.submit_solution("ann.ipynb", "s001", why="Ann's proof.")
    course.submit_solution("bob.ipynb", "s001", why="Bob's proof.")
    course.run_grading()
    course.write_manual_grades("s001,why,1,For Bob,")
    if is_graded_between:
        assert course.run_grading()["s001"]["why"] == "1"
    course.write_manual_grades("s001,why,1,For Bob,", "s002,,,,bob.ipynb")
    for _ in range(2):
        assert course.run_grading()["s001"]["why"] == "changed"
        assert course.causes == {"ann.ipynb": "changed"}
        assert "For Bob" not in course.read_output("feedback/s001.html")
    course.write_manual_grades("s001,why,1,For Ann,", "s002,,,,bob.ipynb")
    for _ in range(2):
        assert course.run_grading()["s001"]["why"] == "1"


@pytest.fixture
def regrade_released_class(tmp_path):
    shutil.copytree(RELEASED_CLASS, tmp_path, dirs_exist_ok=True)

    def regrade():
        paths = [tmp_path / name for name in ("assignment", "submissions", "marks")]
        grade_class(*paths, GradingOptions(roster_path=tmp_path / "roster.csv"))
        return read_gradebook(tmp_path / "marks")

    return regrade


def test_version_1_output_directory_keeps_its_grades(regrade_released_class, tmp_path):
    for _ in range(2):
        assert regrade_released_class() == read_gradebook(RELEASED_CLASS / "marks")
    assert json.loads((tmp_path / "marks" / "generated.json").read_bytes())["version"] == 2
    assert not (tmp_path / "marks" / "edited").exists()


def test_version_1_grade_is_held_when_its_work_changes(regrade_released_class, tmp_path):
    path = tmp_path / "submissions" / "s001_handout.ipynb"
    notebook = json.loads(path.read_bytes())
    notebook["cells"][-2]["source"] = "Another proof."
    path.write_text(json.dumps(notebook), encoding="utf-8")
    rows = ["s001,inequality,4", "s003,inequality,3", "s002,inequality,1", "s010,,,,so10"]
    text = "\n".join(["student,part,mark,comment,submission", *rows])
    (tmp_path / "marks" / "by-hand.csv").write_text(text, encoding="utf-8")
    gradebook = regrade_released_class()
    actual = [gradebook[student_id]["inequality"] for student_id in ("s001", "s002", "s003")]
    assert actual == ["changed", "1", "3"]
