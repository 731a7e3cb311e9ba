"""Which student owns each file, and which of a student's files counts."""

import pytest

from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.example import fill_handout
from tests.classroom.course import ASSIGNMENT, find_last_cell


def test_ids_match_without_leading_zeros_unless_ambiguous(course):
    course.submit_solution("a.ipynb", "00123")
    course.write_manual_grades("123,why,30")
    assert course.run_grading("123")["123"]["total"] == "61"
    assert course.causes == {}
    course.output_directory = course.directory / "other marks"
    course.write_manual_grades("123,why,30")
    assert course.run_grading("0123", "00123")['="00123"']["so far"] == "31"
    assert course.causes == {"0123": "missing", "by-hand.csv, line 2": "row not used"}


def test_id_may_contain_apostrophe(course):
    course.submit_solution("work.ipynb", "o'n@example.org")
    assert course.run_grading("O'N@example.org")["O'N@example.org"]["so far"] == "31"


@pytest.mark.parametrize(
    ("typed_id", "label", "claim", "cause"),
    [("so01", "so01", "SO01", "unknown ID"), ("", "(no ID) x/a.ipynb", "a.ipynb", "blank ID")],
)
def test_wrong_id_is_graded_on_its_own_data_and_can_be_claimed(
    course, typed_id, label, claim, cause
):
    course.submit_solution("x/a.ipynb", typed_id)
    rows = course.run_grading("S001")
    assert (rows[label]["so far"], rows["S001"]["status"]) == ("31", "missing")
    assert course.causes["x/a.ipynb"] == cause
    assert rows[label]["feedback"].startswith("unconfirmed/")

    course.write_manual_grades(f"{label},why,32", f"s001,,,,{claim}")
    rows = course.run_grading("S001")
    assert {student_id: row["total"] for student_id, row in rows.items()} == {"S001": "63"}
    assert course.causes == {}
    assert not (course.output_directory / "unconfirmed").exists()


def test_last_run_counts_until_file_is_claimed(course):
    course.submit_solution("z.ipynb", "s001", why="First proof.")
    course.submit_solution("a.ipynb", "S001", why="Second proof.", average="average = 0")
    course.submit_notebook("zz.ipynb", course.fill_notebook("s001"))
    row = course.run_grading()["s001"]
    assert (row["file"], row["so far"]) == ("a.ipynb", "30")
    assert row["feedback"] == "unconfirmed/s001.html"
    assert course.causes == {"z.ipynb": "repeated ID", "zz.ipynb": "repeated ID"}
    assert "a.ipynb" in course.notices[0].detail

    course.write_manual_grades("s001,,,,z.ipynb")
    assert course.run_grading()["s001"]["so far"] == "31"
    assert "First proof." in course.read_output("feedback/s001.html")
    assert "Second proof." not in course.read_output("feedback/s001.html")


def test_proof_added_without_rerun_counts(course):
    notebook = course.solve_notebook("s001", why="")
    course.submit_notebook("work.ipynb", notebook)
    notebook.cells[-2].source = "The proof."
    course.submit_notebook("work-1.ipynb", notebook)
    row = course.run_grading()["s001"]
    assert (row["file"], row["why"]) == ("work-1.ipynb", "to mark")


def test_blank_handout_run_later_does_not_count(course):
    course.submit_solution("work.ipynb", "s001")
    blank_notebook = fill_handout(build_handout(ASSIGNMENT), ASSIGNMENT, "s001", {})
    course.submit_notebook("work (1).ipynb", course.run_notebook(blank_notebook))
    assert course.run_grading()["s001"]["file"] == "work.ipynb"


def test_versions_with_equal_run_time_hold_only_differing_parts(course):
    notebook = course.solve_notebook("s001", why="A long proof with an error in it.")
    course.submit_notebook("first.ipynb", notebook)
    find_last_cell(notebook, "A long proof").source = "A short proof."
    course.submit_notebook("second.ipynb", notebook)
    row = course.run_grading()["s001"]
    assert (row["why"], row["so far"]) == ("versions differ", "31")
    versions = course.results.students[0].answers["why"].versions
    assert [version.file_name for version in versions] == ["first.ipynb", "second.ipynb"]

    course.write_manual_grades("s001,why,30")
    assert course.run_grading()["s001"]["total"] == "61"
    course.write_manual_grades("s001,,,,second.ipynb")
    assert course.run_grading()["s001"]["why"] == "to mark"


@pytest.mark.parametrize(
    ("first_name", "second_name", "image_name", "expected_second_grade"),
    [
        ("a_1_70_work.ipynb", "b_2_71_work.ipynb", "a_1_72_proof.jpg", "0"),
        ("all/A_1_file/work.ipynb", "all/B_2_file/work.ipynb", "all/A_1_file/proof.pdf", "0"),
        ("a.ipynb", "b.ipynb", "a proof.ipynb", "0"),
        ("s001_hw.ipynb", "hw_s002.ipynb", "hw_s001_proof.jpg", "separate file"),
        ("a.ipynb", "b.ipynb", "IMG_0001.jpg", "separate file"),
    ],
)
def test_blank_proof_is_held_if_separate_file_may_contain_it(
    course, first_name, second_name, image_name, expected_second_grade
):
    course.submit_solution(first_name, "s001", why="")
    course.submit_solution(second_name, "s002", why="")
    course.submit_file(image_name, b"an image")
    rows = course.run_grading()
    assert (rows["s001"]["why"], rows["s001"]["total"]) == ("separate file", "")
    assert rows["s002"]["why"] == expected_second_grade
    assert image_name not in course.read_output("feedback/s002.html")


def test_ids_and_file_names_select_no_path_and_start_no_formula(course):
    student_ids = ["../../up", "con", "=cmd|x", "a/b", "a:b", "<b>"]
    for index, student_id in enumerate(student_ids):
        course.submit_solution(f"={index}.ipynb", student_id)
    rows = course.run_grading().values()
    page_names = {path.name for path in (course.output_directory / "feedback").iterdir()}
    assert {f"feedback/{name}" for name in page_names} == {row["feedback"] for row in rows}
    assert len(page_names) == len(student_ids)
    assert "con.html" not in page_names
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
