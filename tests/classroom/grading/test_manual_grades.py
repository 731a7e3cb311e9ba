"""Manual grades are read as spreadsheets save them, and none is dropped silently."""

import pytest

from tests.classroom.course import save_workbook

HEADER = "student,part,mark,comment,submission"


@pytest.fixture
def graded_course(course):
    course.submit_solution("a.ipynb", "s001")
    course.submit_solution("b.ipynb", "s002")
    course.run_grading()
    return course


def test_template_lists_pending_answers_and_is_never_rewritten(course):
    course.submit_solution("a.ipynb", "s001")
    course.submit_solution("b.ipynb", "s002", why="")
    rows = course.run_grading("s001", "s002", "s003")
    actual = [(row["why"], row["total"]) for row in rows.values()]
    assert actual == [("to mark", ""), ("0", "31"), ("missing", "")]
    path = course.output_directory / "by-hand.csv"
    assert path.read_text(encoding="utf-8-sig").splitlines() == [HEADER, "s001,why,,,"]

    text = "Student;Part;Mark;Comment\r\nS001;Why;2,5;Très bien\r\ns001;pair;0;\r\ns003;why;9;\r\n"
    path.write_bytes(text.encode("cp1252"))
    rows = course.run_grading("s001", "s002", "s003")
    assert (rows["s001"]["total"], rows["s003"]["so far"]) == ("25.5", "9")
    assert "Très bien" in course.read_output("feedback/s001.html")
    assert path.read_bytes() == text.encode("cp1252")


@pytest.mark.parametrize(
    ("text", "expected_points", "expected_comment"),
    [
        (f"{HEADER}\ns001,why,,,;4", "4", ""),
        (f"{HEADER};;\ns001,why,,,;2,5;Good, but", "2.5", "Good, but"),
        (f"{HEADER};;\ns001,why,,,;2;3 errors", "2", "3 errors"),
        (f"{HEADER};\ns001,why,3,,;\ns001,pair,,,;", "3", ""),
        ("student,part,mark,comments\ns001,why,4,Well argued", "4", "Well argued"),
        ("student;part;mark;comment\ns001;why;2;5 errors", "2", "5 errors"),
    ],
)
def test_csv_dialects_are_read(graded_course, text, expected_points, expected_comment):
    (graded_course.output_directory / "by-hand.csv").write_text(text, encoding="utf-8")
    row = graded_course.run_grading()["s001"]
    assert (row["why"], row["pair"], graded_course.causes) == (expected_points, "8", {})
    assert graded_course.results.students[0].answers["why"].grade.message == expected_comment


def test_every_sheet_and_column_is_read_or_reported(graded_course):
    save_workbook(
        graded_course.output_directory / "by-hand.xlsx",
        A=[["student", "part", "mark"], ["s001", "why", 1.5]],
        B=[["Part", "Student", "Mark", "Remarks"], ["why", "s002", 2, "Good"]],
        C=[["s002", "pair", 0]],
    )
    assert [row["why"] for row in graded_course.run_grading().values()] == ["1.5", "2"]
    assert graded_course.causes == {
        "by-hand.xlsx, sheet B": "column not used",
        "by-hand.xlsx, sheet C": "sheet not used",
    }


def test_every_by_hand_file_is_read_or_reported(graded_course):
    graded_course.write_manual_grades("s001,why,1,Good.", file_name="by-hand-ann.csv")
    graded_course.write_manual_grades(
        "s001,why,1,Short.", "s002,why,2", file_name="By-Hand (2).csv"
    )
    graded_course.write_manual_grades("s002,pair,0", file_name="by-hand.ods")
    assert [row["total"] for row in graded_course.run_grading().values()] == ["32", "33"]
    assert graded_course.causes == {"by-hand.ods": "file not used"}
    message = graded_course.results.students[0].answers["why"].grade.message
    assert sorted(message.split()) == ["Good.", "Short."]


def test_markers_who_disagree_are_reported_and_others_are_graded(graded_course):
    graded_course.write_manual_grades("s001,why,1", "s002,why,2", file_name="by-hand-ann.csv")
    graded_course.write_manual_grades("s001,why,3", file_name="by-hand-bo.csv")
    assert [row["why"] for row in graded_course.run_grading().values()] == ["markers disagree", "2"]
    (notice,) = graded_course.notices
    assert "1 in by-hand-ann.csv, line 2; 3 in by-hand-bo.csv, line 2" in notice.detail


def test_latest_saved_row_of_each_marker_counts_for_its_own_work(graded_course):
    work_hash = graded_course.results.students[0].answers["why"].work_hash
    rows = [
        f"s001,why,2.0,,,{work_hash},ann,2027-02-01T11:00:00Z",
        f"s001,why,1.0,,,{work_hash},ann,2027-02-01T10:00:00Z",
        f"s001,why,5.0,,,{work_hash},bo,2027-02-01T10:00:00Z",
        f"s001,why,,,,{work_hash},bo,2027-02-01T12:00:00Z",
        "s002,why,3.0,,,0123456789ab:,ann,2027-02-01T10:00:00Z",
        "s003,,,,a.ipynb,,ann,2027-02-01T10:00:00Z",
        ",,,,a.ipynb,,ann,2027-02-01T11:00:00Z",
    ]
    text = "\n".join([f"{HEADER},work,marker,saved", *rows])
    (graded_course.output_directory / "by-hand-saved.csv").write_text(text, encoding="utf-8")
    actual = {student_id: row["why"] for student_id, row in graded_course.run_grading().items()}
    assert actual == {"s001": "2", "s002": "changed"}


def test_uncalculated_formula_is_not_a_grade(graded_course):
    rows = [["student", "part", "mark"], ["s001", "why", "=1+0.5"]]
    save_workbook(graded_course.output_directory / "by-hand.xlsx", A=rows)
    with pytest.raises(ValueError, match=r"line 2.*=1\+0\.5"):
        graded_course.run_grading()


@pytest.mark.parametrize(
    ("rows", "pattern"),
    [
        (["s001,why,33"], "line 2.*'33'.*32"),
        (["s001,why,03-Apr"], "line 2.*'03-Apr'"),
        (["s001,why,2,5"], r"line 2.*2\.5"),
        (["s001,why,2,5 good,"], r"line 2.*2\.5"),
        (["s001;why;4"], "line 2.*'s001;why;4'"),
        (["s001,why,3,,;4"], "line 2.*semicolon"),
        (["s001,wyh,1"], "line 2.*'wyh'"),
        ([",why,1"], "line 2.*ID"),
        (["s001,why,1,good, but short"], "line 2.*quotation"),
        (['s001,why,1,"Good,', "s002,why,2,Late,"], "line 2.*unclosed"),
        (['s001,why,1,"Good,', "s002,,,,a.ipynb"], "line 2.*unclosed"),
        (["s002,,,,a.ipynb", "s003,,,,a.ipynb"], "line 3.*a.ipynb.*s002"),
    ],
)
def test_invalid_row_raises_and_leaves_gradebook_unchanged(graded_course, rows, pattern):
    expected = graded_course.read_output("gradebook.csv")
    graded_course.write_manual_grades(*rows)
    with pytest.raises(ValueError, match=pattern):
        graded_course.run_grading()
    assert graded_course.read_output("gradebook.csv") == expected
