"""A simulated class of 300 goes from each platform's download to its importer."""

import io
import zipfile
from datetime import timedelta
from typing import NamedTuple

import nbformat
import pytest

from lsq_helpers.classroom.example import open_shell
from lsq_helpers.cli import main
from tests.classroom.course import ASSIGNMENT, CORRECT_ANSWERS, STORED_DIRECTORY, Course, build_zip
from tests.classroom.platforms.fake_platforms import (
    DUE_TIME,
    FAKE_PLATFORMS,
    FakeBlackboard,
    FakeBrightspace,
    FakeCanvas,
    Person,
)
from tests.classroom.simulated_class import reissue_notebook

CLASS_SIZE = 300
MAX_POINTS = 63
PROOF_POINTS = 20
LATE_PENALTY = 6.3  # 10%
ON_TIME = DUE_TIME - timedelta(hours=3)
LATE = DUE_TIME + timedelta(hours=2)
FIRST_NAMES = ["Ann", "Zoë", "José María", "Li", "D'Arcy", "Søren", "Mary-Jane"]
LAST_NAMES = ["Lee", "van der Berg", "O'Neil", "Müller", "Nguyen"]
# The answers that differ from the correct ones, and the automatic points that remain.
ATTEMPTS = [
    ({}, 31),
    ({"average": "average = data.sum()"}, 30),
    ({"pair": "pair = (1, 2)", "negative": 'negative = "Yes"'}, 7),
]
SUBMISSION_SCENARIOS = [
    *("absent", "late", "mistyped ID", "blank ID", "email", "student number", "own ZIP"),
    *("absent classmate's ID", "classmate's file", "never run", "truncated", "photograph"),
    *("two attempts", "extension", "excused", *["ordinary"] * 15),
]


class SimulatedStudent(NamedTuple):
    person: Person
    scenario: str
    files: list  # of (name, content, time)
    expected_grade: float | None  # once the instructor has settled what can be settled


def create_person(number):
    """Names repeat, so each student has namesakes."""
    return Person(number, FIRST_NAMES[number % 7], LAST_NAMES[number % 5] + "son" * (number // 70))


def simulate_student(number, course, templates, classmates):
    person, scenario = (
        create_person(number),
        SUBMISSION_SCENARIOS[number % len(SUBMISSION_SCENARIOS)],
    )
    absent_classmate = create_person(number - number % len(SUBMISSION_SCENARIOS))
    typed_id = {
        "mistyped ID": person.login.replace("_", "-"),
        "blank ID": "",
        "email": person.email.upper(),
        "student number": person.student_number.lstrip("0"),
        "absent classmate's ID": absent_classmate.login,
    }.get(scenario, person.login)

    def solve(attempt_index):
        answers = CORRECT_ANSWERS | ATTEMPTS[attempt_index][0]
        return reissue_notebook(templates[attempt_index], ASSIGNMENT, typed_id, answers).encode()

    attempt_index = number // len(SUBMISSION_SCENARIOS) % len(ATTEMPTS)
    content = solve(attempt_index)
    grade = ATTEMPTS[attempt_index][1] + PROOF_POINTS
    files = [("handout.ipynb", content, LATE if scenario in ("late", "extension") else ON_TIME)]
    match scenario:
        case "absent" | "excused":
            files, grade = [], None
        case "late":
            grade -= LATE_PENALTY
        case "own ZIP":
            files = [("work.zip", build_zip({"handout.ipynb": content}), ON_TIME)]
        case "classmate's file":
            files, grade = classmates[number - 3].files, None
        case "never run":
            content = nbformat.writes(course.fill_notebook(typed_id)).encode()
            files, grade = [("handout.ipynb", content, ON_TIME)], None
        case "truncated":
            files, grade = [("handout.ipynb", content[:2000], ON_TIME)], None
        case "photograph":
            files.append(("IMG_0001.jpg", b"an image", ON_TIME))
        case "two attempts":
            earlier_content = solve((attempt_index + 1) % len(ATTEMPTS))
            files.insert(0, ("draft.ipynb", earlier_content, ON_TIME - timedelta(days=1)))
    return SimulatedStudent(person, scenario, files, grade)


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    directory = tmp_path_factory.mktemp("class")
    students = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(directory / "ipython"))
        with open_shell() as shell:
            course = Course(directory, shell)
            templates = [course.solve_notebook("s0", **answers) for answers, _ in ATTEMPTS]
            for number in range(CLASS_SIZE):
                students.append(simulate_student(number, course, templates, students))
    return students


def list_manual_rows(students, platform):
    """What the instructor enters after reading the first run's reports."""
    for student in students:
        login = student.person.login
        if student.scenario in ("extension", "excused"):
            yield f"{login},,{student.scenario},,"
        if student.expected_grade is not None:
            yield f"{login},why,{PROOF_POINTS},For {login}.,"
        # Brightspace names the submitter only by name, which a namesake shares.
        is_confirmed = isinstance(platform, FakeBrightspace) and student.expected_grade is not None
        if is_confirmed or student.scenario == "absent classmate's ID":
            yield f'{login},,,,"{platform.last_notebook_names[student.person]}"'


def read_feedback_text(content, display_name):
    """Open the file as its name tells the student's computer to."""
    if display_name.endswith(".zip"):
        return zipfile.ZipFile(io.BytesIO(content)).read("feedback.html").decode()
    if display_name.endswith(".ipynb"):
        notebook = nbformat.v4.reads(content.decode())
        nbformat.validate(notebook)
        return "\n".join(cell.source for cell in notebook.cells)
    assert display_name.endswith(".html")
    return content.decode()


@pytest.mark.slow
@pytest.mark.parametrize("platform_class", FAKE_PLATFORMS)
def test_class_of_300_gets_expected_grades_and_feedback(students, platform_class, tmp_path, capsys):
    platform = platform_class(
        [student.person for student in students], ASSIGNMENT.title, MAX_POINTS
    )
    for student in students:
        for name, content, time in student.files:
            if name != "draft.ipynb" or platform.keeps_earlier_attempts:
                platform.submit(student.person, name, content, time)
    (tmp_path / "submissions.zip").write_bytes(build_zip(platform.files))
    (tmp_path / "export.csv").write_bytes(platform.export_roster())
    output_directory = tmp_path / "marks"
    arguments = ["grade", STORED_DIRECTORY, tmp_path / "submissions.zip", "--out", output_directory]
    arguments = [*map(str, arguments), "--roster", str(tmp_path / "export.csv")]
    due_option = ["--due", f"{DUE_TIME:%Y-%m-%d %H:%M}"] if platform.keeps_earlier_attempts else []

    assert main([*arguments, "--late-penalty", "10", *due_option]) == 0
    grades_path = output_directory / "upload" / "grades.csv"
    assert platform.import_grades(grades_path.read_bytes()) == {}, "no proof has a grade yet"

    rows = ["student,part,mark,comment,submission", *list_manual_rows(students, platform)]
    (output_directory / "by-hand-ann.csv").write_text("\n".join(rows), encoding="utf-8")
    capsys.readouterr()
    assert main(arguments) == 0
    graded = [student for student in students if student.expected_grade is not None]
    expected = {
        (student.person.number, "homework"): f"{student.expected_grade:g}" for student in graded
    }
    if platform_class is FakeCanvas:
        excused = (student.person.number for student in students if student.scenario == "excused")
        expected |= {(number, "homework"): "EX" for number in excused}
    assert platform.import_grades(grades_path.read_bytes()) == expected

    printed = capsys.readouterr().out
    omitted_text = " ".join(line for line in printed.splitlines() if "No grade" in line)
    for student in students:
        is_omitted = student.expected_grade is None and student.scenario != "excused"
        assert (student.person.login in omitted_text) == is_omitted

    feedback_path = output_directory / "upload" / "feedback.zip"
    if platform_class is FakeBlackboard:
        assert not feedback_path.exists()
        return
    recipients = []
    with zipfile.ZipFile(feedback_path) as archive:
        for name in archive.namelist():
            person, display_name = platform.import_feedback(name)
            assert f"For {person.login}." in read_feedback_text(archive.read(name), display_name)
            recipients.append(person)
    assert sorted(recipients) == [student.person for student in graded]
