"""Which column gets the grades, and what each platform's files say about lateness."""

import csv
from datetime import datetime

import pytest

from lsq_helpers.classroom.platforms.base import parse_max_points
from lsq_helpers.classroom.platforms.brightspace import Brightspace
from lsq_helpers.classroom.platforms.canvas import Canvas
from lsq_helpers.classroom.reports.console import describe_results
from lsq_helpers.cli import main
from tests.classroom.course import STORED_DIRECTORY

CANVAS_FILE_NAME = "leeann_7001_55_handout.ipynb"


def grade_for_canvas(course, columns, points, grades=",", **settings):
    course.write_manual_grades("s001,why,32")
    course.run_grading(
        f"Points Possible,,,,,{points}",
        f"Lee,Ann,7001,s001,A,{grades}",
        "Student,Test,7999,9f3a,A,,",
        roster_header=f"LastName,FirstName,ID,SIS Login ID,Section,{columns}",
        setting_changes=settings,
    )


def read_upload(course):
    return list(csv.reader(course.read_output("upload/grades.csv").splitlines()))


def test_column_option_selects_column_and_is_remembered(course):
    course.submit_solution(CANVAS_FILE_NAME, "s001")
    grade_for_canvas(course, "Lab (1),HW 1 (2)", "10,63")
    assert course.causes == {"upload/grades.csv": "not uploaded"}
    assert "'HW 1 (2)'" in course.notices[0].detail
    assert not (course.output_directory / "upload" / "grades.csv").exists()
    for settings in ({"column_name": "hw 1"}, {}):
        grade_for_canvas(course, "Lab (1),HW 1 (2)", "10,63", **settings)
        assert read_upload(course) == [
            ["LastName", "FirstName", "ID", "SIS Login ID", "Section", "HW 1 (2)"],
            ["Lee", "Ann", "7001", "s001", "A", "63"],
        ]


@pytest.mark.parametrize("column_name", ["HW", "HW 3"])
def test_ambiguous_or_unknown_column_raises_value_error(course, column_name):
    course.submit_solution(CANVAS_FILE_NAME, "s001")
    with pytest.raises(ValueError, match=rf"'{column_name}'.*--column.*'HW \(2\)'"):
        grade_for_canvas(course, "HW (1),HW (2)", "63,63", column_name=column_name)
    grade_for_canvas(course, "HW (1),HW (2)", "63,63", column_name="HW (2)")
    assert read_upload(course)[0][-1] == "HW (2)"


@pytest.mark.parametrize("file_name", [CANVAS_FILE_NAME, "renamed.ipynb"])
def test_reordered_canvas_export_is_uploaded_in_importers_order(course, file_name):
    course.submit_solution(file_name, "s001")
    course.write_manual_grades("s001,why,32")
    course.run_grading(
        's001,9,A,,"Lee, Ann",7001',
        ",10,,63,    Points Possible,",
        '9f3a,,A,,"Student, Test",7999',
        roster_header="SIS Login ID,Lab (1),Section,Stored homework (2),Student,ID",
    )
    assert course.causes == {}
    assert read_upload(course) == [
        ["Student", "ID", "SIS Login ID", "Section", "Stored homework (2)"],
        ["Lee, Ann", "7001", "s001", "A", "63"],
    ]


@pytest.mark.parametrize("file_name", [CANVAS_FILE_NAME, "renamed.ipynb"])
def test_canvas_export_with_renamed_column_is_reported_on_console(course, file_name):
    course.submit_solution(file_name, "s001")
    header = "Student,ID,SIS Login ID,Class,Stored homework (2)"
    course.run_grading("Points Possible,,,,63", '"Lee, Ann",7001,s001,A,', roster_header=header)
    lines = describe_results(course.results, course.output_directory)
    assert any("not uploaded" in line and "unedited" in line for line in lines)


def test_total_is_scaled_to_maximum_of_column(course):
    course.submit_solution(CANVAS_FILE_NAME, "s001", negative='negative = "Yes"')
    grade_for_canvas(course, "Lab (1),Stored homework (2)", '10,"100,00"')
    assert read_upload(course)[1][-1] == "74.6"  # 47 / 63


def test_student_excused_on_platform_is_not_overwritten(course):
    course.submit_solution(CANVAS_FILE_NAME, "s001")
    grade_for_canvas(course, "Lab (1),Stored homework (2)", "10,63", grades="9,EX")
    assert len(read_upload(course)) == 1
    assert course.results.students[0].is_excused


@pytest.mark.parametrize(
    ("header", "row", "expected_header"),
    [
        (
            'ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,"Zuletzt geändert '
            '(Bewertung)",Feedback als Kommentar',
            'Teilnehmer/in501,Jörg Lee,s001@x.de,Abgegeben - 2 Tage 3 Stunden zu spät,,"63,00",-,',
            "Zuletzt geändert (Bewertung)",
        ),
        (
            "Identifier,Full name,Email address,Status,Grade,Maximum Grade",
            "Participant 501,Jörg Lee,s001@x.de,Submitted for grading - 3 mins late,,63.00",
            "Last modified (grade)",
        ),
    ],
)
def test_moodle_worksheet_is_read_in_each_language(course, header, row, expected_header):
    course.submit_solution("Jörg Lee_501_assignsubmission_file_handout.ipynb", "s001")
    course.write_manual_grades("s001,why,32")
    gradebook_row = course.run_grading(row, roster_header=header)["s001"]
    assert [gradebook_row[name] for name in ("name", "total")] == ["Jörg Lee", "63"]
    assert gradebook_row["late work"] == "late"
    upload_header, cells = read_upload(course)
    assert (upload_header[-1], cells[0], cells[4]) == (expected_header, row.split(",")[0], "63")


@pytest.mark.parametrize(
    ("rows", "expected_total", "expected_text"),
    [
        ([], "31.5", "penalty of 31.5"),
        (["s001,,extension"], "63", "63 of 63."),
        (["s001,extension,"], "63", "63 of 63."),
        (["s001,,Excused"], "", "excused"),
    ],
)
def test_late_penalty_applies_unless_waived(course, rows, expected_total, expected_text):
    course.submit_solution("leeann_LATE_7001_55_handout.ipynb", "s001")
    course.write_manual_grades("s001,why,32", *rows)
    row = course.run_grading(setting_changes={"late_penalty_percent": 50})["s001"]
    assert row["total"] == expected_total
    assert expected_text in course.parse_page("feedback/s001.html").select_one(".total").text


def test_work_can_be_entered_as_late_and_total_stays_nonnegative(course):
    course.submit_solution("emailed.ipynb", "s001", why="")
    course.write_manual_grades("s001,,late")
    row = course.run_grading(setting_changes={"late_penalty_percent": 100})["s001"]
    assert (row["total"], row["so far"], row["late penalty"]) == ("0", "31", "63")


@pytest.mark.parametrize(
    ("file_name", "settings", "expected_subject"),
    [
        (
            "HW_s001_attempt_2027-01-29-10-00-00_a.ipynb",
            {"late_penalty_percent": 5},
            "--late-penalty",
        ),
        ("a.ipynb", {"due_time": datetime(2027, 1, 29)}, "--due"),
    ],
)
def test_late_option_that_cannot_apply_is_reported(course, file_name, settings, expected_subject):
    course.submit_solution(file_name, "s001")
    course.run_grading("s001", setting_changes=settings)
    assert course.causes[expected_subject] == "time not known"


@pytest.mark.parametrize(
    "option",
    [
        ("--late-penalty", "110"),
        ("--due", "31/01/2027"),
        ("--encoding", "klingon"),
        ("--encoding", "hex"),
    ],
)
def test_invalid_option_names_its_value(tmp_path, capsys, option):
    with pytest.raises(SystemExit):
        main(["grade", str(STORED_DIRECTORY), str(tmp_path), "--out", str(tmp_path), *option])
    assert f"{option[0]}: '{option[1]}'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("leeann_7001_55_hw_2_3_final.ipynb", ("7001", False)),
        ("lee_ann_LATE_7001_55_LATE_1_2_a.ipynb", ("7001", True)),
        ("7001_55_hw_2_3_final.ipynb", ("7001", False)),
        ("LATE_anon_aB3x9_55_handout.ipynb", ("anon_aB3x9", True)),
        ("download/leeann_7001_55_work.zip/kim_7002_56_handout.ipynb", ("7001", False)),
    ],
)
def test_canvas_submitter_is_not_taken_from_students_own_file_name(name, expected):
    origin = Canvas().parse_file_name(name)
    assert (origin.submitter, origin.is_late) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jan 8, 2027 905 PM", datetime(2027, 1, 8, 21, 5)),
        ("Jan 8, 2027 1205 AM", datetime(2027, 1, 8, 0, 5)),
        ("8 January 2027 21_05", datetime(2027, 1, 8, 21, 5)),
        ("8 januari 2027 2105", None),
    ],
)
def test_brightspace_submission_time(text, expected):
    origin = Brightspace().parse_file_name(f"12-34 - Mary-Jane Lee - {text} - a - b.ipynb")
    assert (origin.display_name, origin.submission_time) == ("Mary-Jane Lee", expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("17", 17),
        ("17,50", 17.5),
        ("17.125", 17.125),
        ("1,000", 1000),
        ("1,000.00", 1000),
        ("1.000,00", 1000),
        ("0.00", None),
        ("(read only)", None),
    ],
)
def test_parse_max_points(text, expected):
    assert parse_max_points(text) == expected


def test_blackboard_column_shown_as_percentage_is_not_filled_with_points(course):
    course.submit_solution("HW_s001_attempt_2027-01-29-10-00-00_a.ipynb", "s001")
    header = "Username,Lab [Total Pts: 5 Score] |1,Stored homework [Total Pts: 63 Percentage] |2"
    course.run_grading("s001,,", roster_header=header)
    assert course.causes == {"upload/grades.csv": "not uploaded"}
