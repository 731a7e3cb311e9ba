"""The platform's file name, and not the typed ID, says whose work a file is."""

import pytest

from tests.classroom.course import CORRECT_ANSWERS

CANVAS_HEADER = "Student,ID,SIS User ID,SIS Login ID,Section,Stored homework (9)"
CANVAS_ROWS = [
    "Points Possible,,,,,63",
    '"Lee, Ann",7001,s001,alee@x.edu,A,',
    '"Kim, Bo",7002,s002,bkim@x.edu,B,',
]
ANN_FILE_NAME = "leeann_7001_51_handout.ipynb"
BO_FILE_NAME = "kimbo_7002_52_handout.ipynb"


def grade_canvas_class(course):
    return course.run_grading(*CANVAS_ROWS, roster_header=CANVAS_HEADER)


def test_absent_classmate_gets_nothing_from_their_typed_id(course):
    course.submit_solution(BO_FILE_NAME, "s001", why="")
    rows = grade_canvas_class(course)
    assert (rows["s001"]["status"], rows["s001"]["feedback"]) == ("missing", "")
    assert (rows["s002"]["status"], rows["s002"]["total"]) == ("another's ID", "")
    assert not (course.output_directory / "feedback").exists()
    assert not (course.output_directory / "upload" / "feedback.zip").exists()


@pytest.mark.parametrize(
    ("rows", "expected_total"),
    [
        ([], ""),
        ([f"s002,,,,{BO_FILE_NAME}"], "31"),
        (["s002,,,,s001"], "31"),
        ([f"s002,{part_name},0" for part_name in CORRECT_ANSWERS], "0"),
    ],
)
def test_author_is_unaffected_by_copy_however_it_is_settled(course, rows, expected_total):
    notebook = course.solve_notebook("s001", why="")
    course.submit_notebook(ANN_FILE_NAME, notebook)
    course.submit_notebook(BO_FILE_NAME, notebook)
    grade_canvas_class(course)
    course.write_manual_grades(*rows)
    gradebook = grade_canvas_class(course)
    assert (gradebook["s001"]["status"], gradebook["s001"]["total"]) == ("complete", "31")
    assert gradebook["s002"]["total"] == expected_total
    assert course.causes == ({} if rows else {BO_FILE_NAME: "another's ID"})


def test_copy_of_file_with_mistyped_id_is_held(course):
    notebook = course.solve_notebook("so01", why="")
    course.submit_notebook(ANN_FILE_NAME, notebook)
    course.submit_notebook(BO_FILE_NAME, notebook)
    statuses = [row["status"] for row in grade_canvas_class(course).values()]
    assert statuses == ["complete", "another's ID"]


def test_submitter_who_is_not_on_roster_displaces_nobody(course):
    course.submit_solution("studenttest_7999_50_handout.ipynb", "s001", why="")
    rows = grade_canvas_class(course)
    assert rows["s001"]["status"] == "missing"
    assert course.causes["studenttest_7999_50_handout.ipynb"] == "unknown submitter"


def test_plain_roster_identifies_submitter_by_name(course):
    course.submit_solution(BO_FILE_NAME, "s001")
    rows = course.run_grading("s001,Ann Lee", "s002,Bo Kim", roster_header="ID,Name")
    assert [row["file"] for row in rows.values()] == ["", BO_FILE_NAME]


def grade_brightspace_namesakes(course):
    return course.run_grading(
        "#s001,Lee,Ann,,#",
        "#s002,Lee,Ann,,#",
        roster_header="Username,Last Name,First Name,Stored homework Points Grade,"
        "End-of-Line Indicator",
    )


@pytest.mark.parametrize(
    "typed_ids",
    [["s001", "s002"], ["s002", "s001"], ["s002"], ["s002", "s002"], ["s001", "so02"]],
    ids=["own", "swapped", "absent namesake's", "same", "mistyped"],
)
def test_namesakes_are_held_until_owner_is_entered(course, typed_ids):
    claims, expected_lines = [], []
    answer_sets = [({}, 31), ({"negative": 'negative = "Yes"'}, 15)]
    for number, typed_id in enumerate(typed_ids, start=1):
        name = f"70{number}-9 - Ann Lee - Jan 8, 2027 905 PM - handout.ipynb"
        answers, expected_total = answer_sets[number - 1]
        course.submit_solution(name, typed_id, why="", **answers)
        claims.append(f's00{number},,,,"{name}"')
        expected_lines.append(f"#s00{number},{expected_total},#")
    rows = grade_brightspace_namesakes(course)
    assert {row["total"] for row in rows.values()} == {""}
    assert all("shared name" in row["status"] for row in rows.values() if row["file"])
    assert course.read_output("upload/grades.csv").splitlines()[1:] == []
    assert not (course.output_directory / "upload" / "feedback.zip").exists()
    assert course.parse_page("held.html").select("input[name=owner]")

    course.write_manual_grades(*claims)
    grade_brightspace_namesakes(course)
    assert course.read_output("upload/grades.csv").splitlines()[1:] == expected_lines


def test_later_attempt_of_confirmed_namesake_is_held(course):
    names = [f"701-9 - Ann Lee - Jan {day}, 2027 905 PM - handout.ipynb" for day in (8, 9)]
    course.submit_solution(names[0], "s001", why="")
    course.submit_solution(names[1], "s001", why="", negative='negative = "Yes"')
    course.write_manual_grades(f's001,,,,"{names[0]}"')
    row = grade_brightspace_namesakes(course)["s001"]
    assert (row["status"], row["file"]) == ("shared name", names[1])
    course.write_manual_grades(*(f's001,,,,"{name}"' for name in names))
    assert grade_brightspace_namesakes(course)["s001"]["total"] == "15"


def test_unidentified_submitters_are_reported(course):
    course.submit_solution(BO_FILE_NAME, "s002")
    assert course.run_grading("s002")["s002"]["so far"] == "31"
    assert course.causes["Canvas"] == "submitters not checked"


def test_receipts_are_not_separate_files(course):
    prefix = "HW_s001_attempt_2027-01-29-10-00-00"
    course.submit_solution(f"{prefix}_handout.ipynb", "s001", why="")
    course.submit_file(f"{prefix}.txt", b"Name: Ann Lee (s001)")
    assert course.run_grading("s001")["s001"]["total"] == "31"
    assert course.causes[f"{prefix}.txt"] == "ignored"


@pytest.mark.parametrize("typed_id", ["8801", "alee", "Ann.Lee@x.edu", "ann.lee"])
def test_any_identifier_on_roster_row_matches(course, typed_id):
    course.submit_solution("a.ipynb", typed_id)
    course.submit_solution("b.ipynb", "8802")
    course.write_manual_grades("alee,why,32")
    roster_rows = ["8801,alee,ann.lee@x.edu", "8802,bkim,bo.kim@x.edu"]
    rows = course.run_grading(*roster_rows, roster_header="ID,Login,Email")
    assert (rows["8801"]["total"], course.causes) == ("63", {})


def test_near_miss_of_any_identifier_is_suggested(course):
    course.submit_solution("a.ipynb", "anlee")
    course.run_grading("8801,alee", "8802,bkim", roster_header="ID,Login")
    (notice,) = [notice for notice in course.notices if notice.cause == "unknown ID"]
    assert "8801" in notice.detail


def test_identifier_of_two_students_matches_neither(course):
    course.submit_solution("a.ipynb", "lee")
    course.submit_solution("b.ipynb", "s003")
    course.submit_solution("c.ipynb", "s004")
    rows = ["s001,lee@a.edu", "s002,lee@b.edu", "s003,c@a.edu", "s004,d@a.edu"]
    course.run_grading(*rows, roster_header="ID,Email")
    assert course.causes["a.ipynb"] == "unknown ID"


def test_dates_in_file_names_are_not_read_as_canvas_ids(course):
    course.submit_solution("annlee_2027_11_18.ipynb", "s001", why="")
    course.submit_solution("homework_2027_11_18.ipynb", "s002", why="")
    rows = course.run_grading("s001,Ann Lee", "s002,Bo Kim", roster_header="ID,Name")
    assert [row["total"] for row in rows.values()] == ["31", "31"]
    assert not (course.output_directory / "upload").exists()
